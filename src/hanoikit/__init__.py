"""The Tower of Hanoi, for people who learn it, teach it, mark answers to it or study it.

disk      a number: 1 is the smallest
peg       a name: A, B, C, ... unless you give others
move      one disk, from a source peg to a target peg
position  which peg every disk is on
tower     a position with all disks on one peg
rules     which peg may move to which
puzzle    pegs, rules, a start position and a goal position
solution  the shortest known list of moves from start to goal
answer    what somebody wrote down, which may or may not solve the puzzle
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hanoikit import methods
from hanoikit.board import Board
from hanoikit.errors import HanoiError, IllegalMove, OutOfReach
from hanoikit.puzzle import Move, Position, Puzzle
from hanoikit.solving import Moves, Solution, solve

if TYPE_CHECKING:
    from hanoikit.grading.checking import check
    from hanoikit.grading.report import Report

__all__ = [
    "Board",
    "HanoiError",
    "IllegalMove",
    "Move",
    "Moves",
    "OutOfReach",
    "Position",
    "Puzzle",
    "Report",
    "Solution",
    "check",
    "methods",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # The reader is slow to import, and solving never needs it.
        if name in ("Report", "check"):
            return getattr(import_module("hanoikit.grading.checking"), name)
        raise AttributeError(f"module 'hanoikit' has no attribute {name!r}")
