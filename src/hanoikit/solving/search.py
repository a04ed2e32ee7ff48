"""Four or more pegs, any positions or rules: breadth-first search from both ends, with numpy."""

from collections.abc import Callable, Iterator

import numpy as np

from hanoikit.notation.rules import Allowed
from hanoikit.puzzle import Move
from hanoikit.solving.budget import Budget, out_of_memory
from hanoikit.solving.packed import Packing, Positions, among, distinct

MAX_BATCH = 1 << 15  # Positions expanded at a time: few enough to stay in the processor's cache.


class Wave:
    """What one end has reached. Layer k is a sorted array of the positions k moves away."""

    def __init__(self, packing: Packing, places: list[str], allowed: list[tuple[int, int]]) -> None:
        self._packing, self._allowed = packing, allowed
        self._reversed = [(target, source) for source, target in allowed]
        self._one_way = set(allowed) != set(self._reversed)
        self.layers = [packing.canonical(packing.pack(places))]
        self._earlier = self.layers[0]  # Where a move from the last layer may lead back to.
        self._layers_size = 0

    @property
    def size(self) -> int:
        """Bytes held. Under one-way rules there is a merged copy, and a third while it grows."""
        return self._layers_size * (3 if self._one_way else 1)

    def grow(self, batch: int, spend: Callable[[int], None]) -> None:
        """Add a layer. `spend` hears how many more bytes that is about to take."""
        last, pieces, size = self.layers[-1], [], 0
        for positions in _batches(last, batch):
            near = distinct(self._near(positions, self._allowed))
            near = near.compress(~among(near, last))
            pieces.append(near.compress(~among(near, self._earlier)))
            size += pieces[-1].nbytes
            spend(3 * size)  # The pieces, joined and then thinned out.
        joined = np.concatenate(pieces)
        pieces.clear()
        self.layers.append(distinct(joined))
        self._layers_size += self.layers[-1].nbytes
        if self._one_way:
            self._earlier = np.concatenate([self._earlier, last])
            self._earlier.sort(kind="stable")  # Which merges two sorted runs in one pass.
        else:
            self._earlier = last

    def trail(self, position: Positions) -> Iterator[Positions]:
        """The way back to this end from a position in the last layer, which is left out."""
        for layer in reversed(self.layers[:-1]):
            near = self._near(position, self._reversed)
            position = near[among(near, layer)][:1]
            yield position

    def _near(self, positions: Positions, allowed: list[tuple[int, int]]) -> Positions:
        return self._packing.canonical(self._packing.neighbours(positions, allowed))


def shortest(
    pegs: tuple[str, ...], allowed: Allowed, start: list[str], goal: list[str], budget: Budget
) -> list[Move]:
    # Under classic rules, the pegs that are empty at the goal are interchangeable.
    classic = len(allowed) == len(pegs) * (len(pegs) - 1)
    if classic and len(set(start)) < len(set(goal)):  # There are more of them the other way round.
        backward = shortest(pegs, allowed, goal, start, budget)
        return [Move(disk, target, source) for disk, source, target in reversed(backward)]
    packing = Packing(pegs, len(start), [peg for peg in pegs if classic and peg not in goal])
    forward = sorted((pegs.index(source), pegs.index(target)) for source, target in allowed)
    outward = Wave(packing, start, forward)
    inward = Wave(packing, goal, [(target, source) for source, target in forward])
    middle = _meet(outward, inward, budget, scratch=8 * len(allowed) * (len(pegs) + 4))
    path = [*reversed(list(outward.trail(middle))), middle, *inward.trail(middle)]

    # The path has the alike pegs in any order. Walk it with the real ones.
    moves, position = [], packing.pack(start)
    for step in path[1:]:
        near = packing.neighbours(position, forward)
        after = near[packing.canonical(near) == step][:1]
        moves.append(packing.move_between(position, after))
        position = after
    return moves


def _meet(outward: Wave, inward: Wave, budget: Budget, scratch: int) -> Positions:
    """Grow the waves until they touch. Expanding a position takes `scratch` bytes."""
    batch = max(1, min(MAX_BATCH, budget.memory // 8 // scratch))

    def lower_bound() -> int:
        return len(outward.layers) + len(inward.layers) - 1

    def spend(more: int) -> None:
        used = outward.size + inward.size + more + batch * scratch
        if used > budget.memory:
            raise budget.exceeded(lower_bound())
        budget.progress(lower_bound(), used)

    while True:
        smaller, larger = sorted((outward, inward), key=lambda wave: len(wave.layers[-1]))
        for positions in _batches(smaller.layers[-1], batch):
            shared = positions[among(positions, larger.layers[-1])]
            if len(shared):
                return shared[:1]
        try:
            smaller.grow(batch, spend)
        except MemoryError:
            raise out_of_memory(lower_bound()) from None


def _batches(positions: Positions, size: int) -> Iterator[Positions]:
    return (positions[first : first + size] for first in range(0, len(positions), size))
