"""Playing an answer's moves, many times faster than a Board can."""

from collections.abc import Iterable
from itertools import islice

from hanoikit.notation.names import MAX_DISKS
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import Answer, Written

FLOOR = MAX_DISKS + 1  # Under every stack, so that none is ever empty.


def replay(puzzle: Puzzle, moves: Iterable[Written]) -> tuple[int, Position]:
    """How many moves come before the first illegal one, and where they lead."""
    stacks = {peg: [FLOOR, *puzzle.start[peg]] for peg in puzzle.pegs}
    routes: dict[str, dict[str, tuple[list[int], list[int]]]] = {peg: {} for peg in puzzle.pegs}
    for source, target in puzzle._allowed:
        routes[source][target] = stacks[source], stacks[target]
    legal = 0
    try:
        for disk, source, target in moves:
            giving, taking = routes[source][target]
            top = giving[-1]
            if top >= taking[-1] or (disk != top and disk is not None):
                break
            taking.append(giving.pop())
            legal += 1
    except KeyError:  # No such peg, or no such route.
        pass
    return legal, Position(puzzle.pegs, tuple(tuple(stack[1:]) for stack in stacks.values()))


def position_after(puzzle: Puzzle, answer: Answer, count: int) -> Position:
    return replay(puzzle, islice(answer.moves(), count))[1]


def first_arrival(puzzle: Puzzle, answer: Answer, legal: int) -> int | None:
    """After how many moves the answer first stands at the goal."""
    stacks = {peg: list(puzzle.start[peg]) for peg in puzzle.pegs}
    goals = puzzle.goal.places
    misplaced = sum(peg != goal for peg, goal in zip(puzzle.start.places, goals, strict=True))
    for count, (_, source, target) in enumerate(islice(answer.moves(), legal)):
        if not misplaced:
            return count
        disk = stacks[source].pop()
        stacks[target].append(disk)
        misplaced += (source == goals[disk - 1]) - (target == goals[disk - 1])
    return None if misplaced else legal
