"""Moves and pegs as text."""
