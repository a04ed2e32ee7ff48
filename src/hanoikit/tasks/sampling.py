"""Drawing distinct pairs of a start and a goal, at any distance or at an exact one."""

from collections.abc import Iterator
from itertools import permutations, starmap

from hanoikit.errors import HanoiError
from hanoikit.puzzle import Puzzle, position_of
from hanoikit.solving import solve
from hanoikit.solving.neighbours import Places, neighbours
from hanoikit.tasks.dice import Dice
from hanoikit.words import brief, counted

MAX_MISSES = 100
MAX_VISITS = 3_000_000  # A few seconds of listing.
MAX_SEARCHED_BITS = 20  # With more than three pegs, only so much of a position is stirred.

Pair = tuple[Places, Places]


class Sampler:
    """Puzzles like `model`, but with a random start, a random goal, or both."""

    def __init__(self, model: Puzzle, fixed_start: bool, fixed_goal: bool, dice: Dice) -> None:
        self._model, self._dice = model, dice
        self._start = model.start.places if fixed_start else None
        self._goal = model.goal.places if fixed_goal else None
        self._positions: int = len(model.pegs) ** model.disks

    def puzzles(self, count: int, distance: int | None, left_out: set[Puzzle]) -> list[Puzzle]:
        what = f"{counted(self._model.disks, 'disk')}"
        if self._start is not None and self._goal is not None:
            fits = distance is None or solve(self._model, exact=True).length == distance
            source, total = iter([(self._start, self._goal)] if fits else []), None
        elif distance is None:
            source, total = self._any_pairs(), self._count_pairs()
        else:
            source, total = self._pairs_apart(distance), None
        if distance is not None:
            what += f" and a distance of {brief(distance)}"
        found: dict[Puzzle, None] = {}
        if total is None or count <= total:
            for puzzle in starmap(self._puzzle, source):
                if puzzle not in left_out:
                    found[puzzle] = None
                if len(found) == count:
                    return list(found)
            total = len(found)
        raise HanoiError(
            f"asked for {counted(count, 'task')} with {what}, but only {total:,} can be made"
            f"{' that are not excluded' if left_out else ''}; "
            f"{'lower --count' if total else 'ask for other puzzles'}"
        )

    def _count_pairs(self) -> int:
        return (self._positions - 1) * (self._positions if self._is_free() else 1)

    def _is_free(self) -> bool:
        return self._start is None and self._goal is None

    def _any_pairs(self) -> Iterator[Pair]:
        free = self._is_free()
        for number in self._dice.shuffled(self._positions ** (2 if free else 1)):
            high, low = divmod(number, self._positions)
            start = self._numbered(high if free else low) if self._start is None else self._start
            goal = self._numbered(low) if self._goal is None else self._goal
            if start != goal:
                yield start, goal

    def _pairs_apart(self, distance: int) -> Iterator[Pair]:
        """Draw while that finds new pairs. Then list them all, to be sure that none is left."""
        if distance > self._farthest():
            return
        seen: set[Pair] = set()
        misses = 0
        while misses < MAX_MISSES:
            pair = self._stretch(distance, lopsided=misses % 2 == 1)
            misses = misses + 1 if pair is None or pair in seen else 0
            if pair is not None:
                seen.add(pair)
                yield pair
        yield from self._all_apart(distance, len(seen))

    def _farthest(self) -> int:
        """A distance that no two positions exceed."""
        pegs, disks = self._model.pegs, self._model.disks
        if len(pegs) > 3:
            return self._positions - 1  # A shortest way visits no position twice.
        # On three pegs, none are farther apart than the two farthest towers.
        towers = permutations([(peg,) * disks for peg in pegs], 2)
        return max(solve(self._puzzle(*pair)).length for pair in towers)

    def _stretch(self, distance: int, lopsided: bool) -> Pair | None:
        """Any stretch of a shortest way is a shortest way. So cut one out of a longer solution."""
        pegs, disks = self._model.pegs, self._model.disks
        anchor = self._start or self._goal or self._random(disks, lopsided)
        stirred = disks if len(pegs) == 3 else MAX_SEARCHED_BITS // (len(pegs) - 1).bit_length()
        other = self._random(min(disks, stirred), lopsided) + anchor[stirred:]
        ends = (anchor, other) if self._goal is None else (other, anchor)
        solution = solve(self._puzzle(*ends), exact=True)
        if (slack := solution.length - distance) < 0:
            return None
        skip = self._dice.below(slack + 1) if self._is_free() else slack if self._goal else 0
        start, goal = (solution.position_after(k).places for k in (skip, skip + distance))
        return start, goal

    def _all_apart(self, distance: int, found: int) -> Iterator[Pair]:
        """Breadth-first search, from each position that can be the fixed or the first end."""
        backward = self._goal is not None
        allowed = sorted(move[::-1] if backward else move for move in self._model._allowed)
        fixed = self._start or self._goal
        anchors = [fixed] if fixed else map(self._numbered, self._dice.shuffled(self._positions))
        visits = 0
        for anchor in anchors:
            seen, ring = {anchor}, [anchor]
            for _ in range(distance):
                near = (near for places in ring for _, near in neighbours(places, allowed))
                ring = []
                for places in near:
                    visits += 1 + len(places) // 16
                    if visits > MAX_VISITS:
                        raise HanoiError(
                            f"drawing found only {counted(found, 'task')} at a distance of "
                            f"{brief(distance)}, and {self._model.disks:,} disks have too many "
                            "positions to list them all; lower --distance or --count"
                        )
                    if places not in seen:
                        seen.add(places)
                        ring.append(places)
                if not ring:
                    break
            for index in self._dice.shuffled(len(ring)):
                yield (ring[index], anchor) if backward else (anchor, ring[index])

    def _random(self, disks: int, lopsided: bool) -> Places:
        """Positions on only one or two pegs are the ones that lie farthest apart."""
        pegs = self._model.pegs
        if lopsided:
            pegs = tuple(self._dice.choice(pegs) for _ in range(1 + self._dice.below(2)))
        return tuple(self._dice.choice(pegs) for _ in range(disks))

    def _numbered(self, number: int) -> Places:
        places = []
        for _ in range(self._model.disks):
            number, digit = divmod(number, len(self._model.pegs))
            places.append(self._model.pegs[digit])
        return tuple(places)

    def _puzzle(self, start: Places, goal: Places) -> Puzzle:
        pegs, rules = self._model.pegs, self._model.rules
        return Puzzle(start=position_of(start, pegs), goal=position_of(goal, pegs), rules=rules)
