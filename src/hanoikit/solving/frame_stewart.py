"""Four or more pegs, tower to tower: the method of Frame and Stewart.

Park some of the smallest disks on a spare peg. Move the others without that peg. Then bring the
parked ones onto them. All that has to be found is how many to park.
"""

from functools import lru_cache, partial

from hanoikit.solving.stretches import KEPT_PARTS, Stretch, single


class FrameStewart:
    def __init__(self, pegs: tuple[str, ...], disks: int, source: str, target: str) -> None:
        self._part = lru_cache(KEPT_PARTS)(self._make_part)
        self._split = lru_cache(KEPT_PARTS)(self._make_split)

        # Both by the number of spare pegs, and then of disks.
        self._lengths = {1: [(1 << count) - 1 for count in range(disks + 1)]}
        self._parked = {1: [count - 1 for count in range(disks + 1)]}
        for spares in range(2, len(pegs) - 1):
            self._fill(spares, disks)
        spare_pegs = tuple(peg for peg in pegs if peg not in (source, target))
        self.root = self._part(range(1, disks + 1), source, target, spare_pegs)

    def _fill(self, spares: int, disks: int) -> None:
        lengths, parked, without = [0, 1, 3], [0, 0, 1], self._lengths[spares - 1]
        for count in range(3, disks + 1):
            # The new disk joins either the parked ones or the others, whichever costs less.
            length, best = min(
                (2 * lengths[some] + without[count - some], some)
                for some in (parked[-1], parked[-1] + 1)
            )
            lengths.append(length)
            parked.append(best)
        self._lengths[spares], self._parked[spares] = lengths, parked

    def _make_part(
        self, disks: range, source: str, target: str, spares: tuple[str, ...]
    ) -> Stretch:
        if len(disks) == 1:
            return single(disks[0], source, target)
        length = self._lengths[len(spares)][len(disks)]
        return Stretch(length, disks, target, partial(self._split, disks, source, target, spares))

    def _make_split(
        self, disks: range, source: str, target: str, spares: tuple[str, ...]
    ) -> list[Stretch]:
        parked = self._parked[len(spares)][len(disks)]
        parking, *others = spares

        def tower(disks: range, source: str, target: str, *spares: str) -> Stretch:
            # In order, and no more than can be of use, so that more stretches are the same stretch.
            return self._part(disks, source, target, tuple(sorted(spares)[: len(disks) - 1]))

        return [
            tower(disks[:parked], source, parking, target, *others),
            tower(disks[parked:], source, target, *others),
            tower(disks[:parked], parking, target, source, *others),
        ]
