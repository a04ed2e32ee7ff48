"""Three pegs, any rules, any positions: one recurrence, and no search.

A journey takes the smallest so many disks from one end to another. An end is a tower on a peg, or
those disks as they stand at the START or at the GOAL. The largest of them goes to its peg either
directly or by the third peg, and each of its moves needs the others in a tower out of its way.
Those are journeys with one disk fewer.
"""

from functools import lru_cache, partial
from itertools import permutations, product

from hanoikit.notation.rules import Allowed
from hanoikit.solving.stretches import KEPT_PARTS, NO_MOVES, Stretch, single

START, GOAL = "<start>", "<goal>"  # No peg can have such a name.

Pair = tuple[str, str]
Route = tuple[list[Pair], list[Pair]]  # The smaller disks' journeys, and the moves between them.


class ThreePegs:
    def __init__(
        self, pegs: tuple[str, ...], allowed: Allowed, start: list[str], goal: list[str]
    ) -> None:
        self._allowed, self._start, self._goal = allowed, start, goal
        self._third = {(source, target): spare for source, target, spare in permutations(pegs)}
        self._part = lru_cache(KEPT_PARTS)(self._make_part)
        self._split = lru_cache(KEPT_PARTS)(self._make_split)

        first = start[0] if len(set(start)) == 1 else START
        last = goal[0] if len(set(goal)) == 1 else GOAL
        journeys = list(product({*pegs, first}, {*pegs, last}))
        self._lengths = [dict.fromkeys(journeys, 0)]  # By the number of disks.
        for disk in range(1, len(start) + 1):
            self._lengths.append({ends: self._best(disk, *ends)[0] for ends in journeys})
        self.root = self._part(len(start), first, last)

    def _best(self, disk: int, first: str, last: str) -> tuple[int, Route]:
        """The shortest route for a journey of the disks up to `disk`, and its length."""
        source = self._start[disk - 1] if first == START else first
        target = self._goal[disk - 1] if last == GOAL else last
        smaller = self._lengths[disk - 1]
        if source == target:
            return smaller[first, last], ([(first, last)], [])
        spare = self._third[source, target]
        routes = []
        if (source, target) in self._allowed:
            length = smaller[first, spare] + 1 + smaller[spare, last]
            routes.append((length, ([(first, spare), (spare, last)], [(source, target)])))
        if (source, spare) in self._allowed and (spare, target) in self._allowed:
            length = smaller[first, target] + smaller[target, source] + smaller[source, last] + 2
            journeys = [(first, target), (target, source), (source, last)]
            routes.append((length, (journeys, [(source, spare), (spare, target)])))
        return min(routes)

    def _make_part(self, disks: int, first: str, last: str) -> Stretch:
        length, tower = self._lengths[disks][first, last], range(1, disks + 1)
        if length == 0:
            return NO_MOVES
        while self._lengths[disks - 1][first, last] == length:  # The largest stays where it is.
            disks -= 1
        return Stretch(length, tower, last, partial(self._split, disks, first, last))

    def _make_split(self, disk: int, first: str, last: str) -> list[Stretch]:
        _, (journeys, moves) = self._best(disk, first, last)
        stretches = [self._part(disk - 1, *journeys[0])]
        for move, journey in zip(moves, journeys[1:], strict=True):
            stretches += single(disk, *move), self._part(disk - 1, *journey)
        return stretches
