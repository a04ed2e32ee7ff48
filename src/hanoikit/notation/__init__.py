"""Reading the values that state a puzzle, into plain tuples."""
