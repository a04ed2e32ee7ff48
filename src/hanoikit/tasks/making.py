"""A puzzle as a task record, with its optimum and a prompt."""

from typing import Any

from hanoikit.puzzle import (
    Position,
    Puzzle,
)
from hanoikit.solving import solve
from hanoikit.words import counted


def task(name: str, puzzle: Puzzle) -> dict[str, Any]:
    return {
        "id": name,
        "disks": puzzle.disks,
        "pegs": list(puzzle.pegs),
        "rules": puzzle.rules,
        "start": puzzle.start._stated,
        "goal": puzzle.goal._stated,
        "optimum": solve(puzzle).length,
        "prompt": prompt(puzzle),
    }


def prompt(puzzle: Puzzle) -> str:
    rules = "Move one disk at a time, from the top of one peg to the top of another. "
    rules += "Never put a disk on a smaller one."
    if puzzle.rules != "classic":
        rules += f" A disk may move only in these directions: {puzzle._allowed_in_words}."
    return (
        f"Solve this Tower of Hanoi puzzle in as few moves as you can. It has "
        f"{counted(puzzle.disks, 'disk')}, numbered by size from 1, the smallest, and the pegs "
        f"{', '.join(puzzle.pegs)}. Each peg's disks are listed from the bottom up.\n\n"
        f"Start:\n{_stacks(puzzle.start)}\n\nGoal:\n{_stacks(puzzle.goal)}\n\n{rules}\n\n"
        "Write out every move between <answer> and </answer>, one a line, in this format:\n"
        "Move disk <number> from <peg> to <peg>"
    )


def _stacks(position: Position) -> str:
    return "\n".join(f"Peg {peg}: {list(position[peg])}" for peg in position)
