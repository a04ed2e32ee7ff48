"""Seeing it work: traces, pictures, the lesson page and the game."""
