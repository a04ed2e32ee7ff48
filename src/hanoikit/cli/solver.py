"""Solving for a command: with the notes that a person should see."""

from hanoikit.cli.console import note
from hanoikit.puzzle import Puzzle
from hanoikit.solving import Solution, solve


def solve_aloud(puzzle: Puzzle) -> Solution:
    return solve(puzzle)


def remark_on(solution: Solution) -> None:
    """Call this once nothing more can be refused, so that a refusal stays the only line."""
    if not solution:
        why = "the start is the goal" if solution.puzzle.disks else "there are no disks"
        note(f"no moves are needed: {why}")
