"""The Tower of Hanoi, for people who learn it, teach it, mark answers to it or study it.

disk      a number: 1 is the smallest
peg       a name: A, B, C, ... unless you give others
move      one disk, from a source peg to a target peg
position  which peg every disk is on
tower     a position with all disks on one peg
rules     which peg may move to which
puzzle    pegs, rules, a start position and a goal position
solution  the shortest known list of moves from start to goal
"""

from hanoikit import methods
from hanoikit.board import Board
from hanoikit.errors import HanoiError, IllegalMove, OutOfReach
from hanoikit.puzzle import Move, Position, Puzzle
from hanoikit.solving import Moves, Solution, solve

__all__ = [
    "Board",
    "HanoiError",
    "IllegalMove",
    "Move",
    "Moves",
    "OutOfReach",
    "Position",
    "Puzzle",
    "Solution",
    "methods",
    "solve",
]
