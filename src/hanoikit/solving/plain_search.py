"""A short search from both ends, for more disks than fit in 64 bits.

A position has one integer per peg, with a bit for each disk on it.
"""

from collections.abc import Iterator
from itertools import pairwise

from hanoikit.errors import OutOfReach
from hanoikit.notation.rules import Allowed
from hanoikit.puzzle import Move
from hanoikit.solving.budget import Budget
from hanoikit.words import counted

MAX_BYTES = 50_000_000  # Filling so much takes about a second.

Bits = tuple[int, ...]
Parents = dict[Bits, Bits | None]


def shortest(
    pegs: tuple[str, ...], allowed: Allowed, start: list[str], goal: list[str], budget: Budget
) -> list[Move]:
    forward = sorted((pegs.index(source), pegs.index(target)) for source, target in allowed)
    directions = forward, [(target, source) for source, target in forward]
    fronts = [[_packed(places, pegs)] for places in (start, goal)]
    parents: list[Parents] = [{front[0]: None} for front in fronts]
    position_size = 200 + 8 * len(pegs) + len(start) // 4
    room, lower_bound = min(MAX_BYTES, budget.memory) // position_size, 1
    while True:
        side = 0 if len(fronts[0]) <= len(fronts[1]) else 1
        seen, front = parents[side], []
        for position in fronts[side]:
            for near in _neighbours(position, directions[side]):
                if near not in seen:
                    seen[near] = position
                    front.append(near)
                    if near in parents[1 - side]:
                        path = _trail(near, parents[0])[:0:-1] + _trail(near, parents[1])
                        return list(_moves(path, pegs))
            if len(parents[0]) + len(parents[1]) > room:
                raise _refusal(len(start), len(pegs), lower_bound, budget)
        fronts[side] = front
        lower_bound += 1


def _packed(places: list[str], pegs: tuple[str, ...]) -> Bits:
    return tuple(sum(1 << bit for bit, place in enumerate(places) if place == peg) for peg in pegs)


def _neighbours(position: Bits, allowed: list[tuple[int, int]]) -> Iterator[Bits]:
    tops = [stack & -stack for stack in position]
    for source, target in allowed:
        top = tops[source]
        if top and (top < tops[target] or not tops[target]):
            stacks = list(position)
            stacks[source] -= top
            stacks[target] += top
            yield tuple(stacks)


def _trail(position: Bits, parents: Parents) -> list[Bits]:
    trail = [position]
    while parent := parents[trail[-1]]:
        trail.append(parent)
    return trail


def _moves(path: list[Bits], pegs: tuple[str, ...]) -> Iterator[Move]:
    for before, after in pairwise(path):
        gains = [new - old for old, new in zip(before, after, strict=True)]
        top = max(gains)
        yield Move(top.bit_length(), pegs[gains.index(-top)], pegs[gains.index(top)])


def _refusal(disks: int, pegs: int, lower_bound: int, budget: Budget) -> OutOfReach:
    if budget.memory < MAX_BYTES:
        return budget.exceeded(lower_bound)
    return OutOfReach(
        f"{disks:,} disks to move on {pegs} pegs are too many to search, unless they are near "
        f"the goal; a solution has at least {counted(lower_bound, 'move')}; try fewer disks",
        lower_bound,
    )
