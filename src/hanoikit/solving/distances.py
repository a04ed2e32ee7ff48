"""How far a position is from the goal, where that can be told without a long search."""

from functools import lru_cache
from typing import NamedTuple

from hanoikit.errors import OutOfReach
from hanoikit.notation.rules import Allowed
from hanoikit.puzzle import Move, Position, Puzzle
from hanoikit.solving import solve
from hanoikit.solving.neighbours import Places, neighbours

FEW_POSITIONS = 20_000
OPTIMUM_MEMORY = 100_000_000  # Up to ten seconds, once for each puzzle.
# A few times for each answer, so under a second. Only the search by gates gets far in that time.
REMAINING_MEMORY, REMAINING_MEMORY_OF_FOUR_PEGS = 4_000_000, 40_000_000


class Way(NamedTuple):
    length: int
    first_move: Move | None
    proven: bool
    key_moves: tuple[Move, ...] = ()


def optimum(puzzle: Puzzle) -> Way | None:
    return _way(puzzle.start, puzzle.goal, puzzle.rules, False, OPTIMUM_MEMORY)


def way_from(position: Position, puzzle: Puzzle) -> Way | None:
    """A way that is certain to be shortest."""
    if position == puzzle.start and (way := optimum(puzzle)) and way.proven:
        return way
    pegs = len(puzzle.pegs)
    if pegs > 3 and pegs**puzzle.disks <= FEW_POSITIONS and puzzle.goal.tower:
        return all_ways(puzzle.goal.places, puzzle._allowed).get(position.places)
    memory = REMAINING_MEMORY_OF_FOUR_PEGS if pegs == 4 else REMAINING_MEMORY
    return _way(position, puzzle.goal, puzzle.rules, True, memory)


@lru_cache(maxsize=32)
def all_ways(goal: Places, allowed: Allowed) -> dict[Places, Way]:
    """A small puzzle is searched once, from its goal, since many answers will ask about it."""
    ways, queue = {goal: Way(0, None, True)}, [goal]
    backward = sorted((target, source) for source, target in allowed)
    for places in queue:
        for (target, source), earlier in neighbours(places, backward):
            if earlier not in ways:
                move = Move(places.index(target) + 1, source, target)
                larger = [it for it in ways[places].key_moves if it.disk > move.disk]
                ways[earlier] = Way(ways[places].length + 1, move, True, (move, *larger))
                queue.append(earlier)
    return ways


@lru_cache(maxsize=4096)
def _way(start: Position, goal: Position, rules: str, exact: bool, memory: int) -> Way | None:
    try:
        solution = solve(Puzzle(start=start, goal=goal, rules=rules), exact=exact, memory=memory)
    except OutOfReach:
        return None
    return Way(
        solution.length, solution[0] if solution else None, solution.proven, solution._key_moves
    )
