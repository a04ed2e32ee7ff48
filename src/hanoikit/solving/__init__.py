"""Solving: one module an algorithm, and one Solution type for them all."""

from functools import partial

from hanoikit.errors import HanoiError
from hanoikit.puzzle import Puzzle, as_puzzle
from hanoikit.solving import three_pegs
from hanoikit.solving.solution import Moves, Solution

__all__ = ["Moves", "Solution", "solve"]


def solve(puzzle: Puzzle | int) -> Solution:
    """The solution of a puzzle, or of the classic puzzle with that many disks."""
    puzzle = as_puzzle(puzzle)
    if len(puzzle.pegs) != 3:
        raise HanoiError("only puzzles with three pegs can be solved")
    return Solution(puzzle, three_pegs.plan(puzzle), True, partial(solve, puzzle))
