"""From the moves of an answer to a Report."""
