"""Three pegs: the recursion, filled in as a table, disk by disk."""

from itertools import permutations

from hanoikit.puzzle import Puzzle, tower_peg
from hanoikit.solving.parts import NO_MOVES, Part, Series, Single


def plan(puzzle: Puzzle) -> Part:
    start, goal = tower_peg(puzzle.start), tower_peg(puzzle.goal)
    if start is None or goal is None or start == goal:
        return NO_MOVES
    towers: dict[tuple[str, str], Part] = dict.fromkeys(permutations(puzzle.pegs, 2), NO_MOVES)
    for disk in range(1, puzzle.disks + 1):
        towers = {
            (source, target): Series(
                (towers[source, spare], Single(disk, source, target), towers[spare, target]),
                range(1, disk + 1),
                target,
            )
            for source, spare, target in permutations(puzzle.pegs)
        }
    return towers[start, goal]
