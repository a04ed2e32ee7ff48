"""Solving: one module an algorithm, and one Solution type for them all."""

from functools import partial
from importlib.util import find_spec

from hanoikit.puzzle import Puzzle, as_puzzle
from hanoikit.solving import plain_search
from hanoikit.solving.budget import DEFAULT_MEMORY, Budget, read_memory
from hanoikit.solving.frame_stewart import FrameStewart
from hanoikit.solving.solution import Moves, Solution
from hanoikit.solving.stretches import NO_MOVES, Stretch, listed
from hanoikit.solving.three_pegs import ThreePegs

__all__ = ["Moves", "Solution", "solve"]

# Seeded tasks are cut out of the plain search's solutions of up to so many disks. Never lower it.
FEW_DISKS = 10


def solve(
    puzzle: Puzzle | int, *, exact: bool = False, memory: int | str = DEFAULT_MEMORY
) -> Solution:
    """The solution of a puzzle, or of the classic puzzle with that many disks.

    With `exact`, a search takes the place of a solution that is only presumed shortest.
    A search that needs more than `memory` (bytes, or text such as "500MB") raises OutOfReach.

    >>> solve(64).length
    18446744073709551615
    """
    return solve_within(as_puzzle(puzzle), exact, Budget(read_memory(memory)))


def solve_within(puzzle: Puzzle, exact: bool, budget: Budget) -> Solution:
    root, proven = _plan(puzzle, exact, budget)
    return Solution(puzzle, root, proven, partial(solve, puzzle, exact=exact, memory=budget.memory))


def _plan(puzzle: Puzzle, exact: bool, budget: Budget) -> tuple[Stretch, bool]:
    """The solution's graph, and whether it is proven shortest."""
    pegs, allowed = puzzle.pegs, puzzle._allowed
    start, goal = list(puzzle.start.places), list(puzzle.goal.places)
    while start and start[-1] == goal[-1]:  # The largest disk is in place, and in nobody's way.
        del start[-1], goal[-1]
    disks = len(start)
    if disks == 0:
        return NO_MOVES, True
    if len(pegs) == 3:
        return ThreePegs(pegs, allowed, start, goal).root, True
    if puzzle.rules == "classic" and len(set(start)) == len(set(goal)) == 1:
        proven = len(pegs) == 4 or disks < len(pegs)
        # Only a whole tower is ever presumed: other positions are promised an exact solution.
        if proven or (disks == puzzle.disks and not exact):
            return FrameStewart(pegs, disks, start[0], goal[0]).root, proven
    if disks * (len(pegs) - 1).bit_length() > 64 or not find_spec("numpy"):  # The lab has none.
        return listed(plain_search.shortest(pegs, allowed, start, goal, budget)), True

    from hanoikit.solving import gates, search  # Here, because numpy is slow to import.

    shortest = gates.shortest if len(pegs) == 4 and disks > FEW_DISKS else search.shortest
    return listed(shortest(pegs, allowed, start, goal, budget)), True
