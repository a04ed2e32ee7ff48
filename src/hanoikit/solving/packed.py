"""Positions packed into integers, and moves made on whole arrays of them.

Each disk has a field of a few bits, which holds the index of its peg. Disk 1 has the lowest.
"""

from collections.abc import Container
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoikit.puzzle import Move

Positions = NDArray[np.unsignedinteger[Any]]


class Packing:
    """Positions of so many disks. Those that differ only by swapping `alike` pegs count as one."""

    def __init__(self, pegs: tuple[str, ...], disks: int, alike: list[str]) -> None:
        self.pegs = pegs
        self._alike = sorted(map(pegs.index, alike))
        self._bits = (len(pegs) - 1).bit_length()
        self._type = np.uint32 if self._bits * disks <= 32 else np.uint64
        # A 1 in every field.
        self._ones = self._type(sum(1 << self._bits * disk for disk in range(disks)))

    def pack(self, places: list[str]) -> Positions:
        fields = (self.pegs.index(peg) << self._bits * disk for disk, peg in enumerate(places))
        return np.array([sum(fields)], self._type)

    def move_between(self, before: Positions, after: Positions) -> Move:
        old, new = int(before[0]), int(after[0])
        disk = ((old ^ new).bit_length() - 1) // self._bits
        source, target = (
            (packed >> self._bits * disk) % (1 << self._bits) for packed in (old, new)
        )
        return Move(disk + 1, self.pegs[source], self.pegs[target])

    def neighbours(self, positions: Positions, allowed: list[tuple[int, int]]) -> Positions:
        """Every position that is one move from one of these."""
        stacks = [self._disks_on(peg, positions) for peg in range(len(self.pegs))]
        tops = [stack & -stack for stack in stacks]
        sizes = [top - 1 for top in tops]  # An empty peg's 0 wraps round: larger than any disk.
        return np.concatenate(
            [
                (positions ^ tops[source] * (source ^ target)).compress(
                    sizes[source] < sizes[target]
                )
                for source, target in allowed
            ]
        )

    def across(
        self, positions: Positions, pegs: tuple[int, int], allowed: Container[tuple[int, int]]
    ) -> Positions:
        """Each position after the one move between these two pegs, or as it is if there is none."""
        one, other = (stack & -stack for stack in (self._disks_on(peg, positions) for peg in pegs))
        is_allowed = np.where(one - 1 < other - 1, pegs in allowed, pegs[::-1] in allowed)
        moved: Positions = (np.minimum(one - 1, other - 1) + 1) * (pegs[0] ^ pegs[1])
        return positions ^ moved * is_allowed

    def canonical(self, positions: Positions) -> Positions:
        """The same positions, with the stacks on the alike pegs sorted."""
        if len(self._alike) < 2:
            return positions
        stacks = {peg: self._disks_on(peg, positions) for peg in self._alike}
        for peg, stack in stacks.items():
            positions = positions - stack * peg
        for one, other in combinations(self._alike, 2):
            pair = stacks[one], stacks[other]
            stacks[one], stacks[other] = np.maximum(*pair), np.minimum(*pair)
        for peg, stack in stacks.items():
            positions += stack * peg
        return positions

    def _disks_on(self, peg: int, positions: Positions) -> Positions:
        """A 1 in the field of each disk that is on the peg."""
        difference = positions ^ (self._ones * peg)
        elsewhere: NDArray[Any] = difference
        for shift in range(1, self._bits):
            elsewhere = elsewhere | difference >> shift
        stack: Positions = self._ones & ~elsewhere
        return stack


def distinct(positions: Positions) -> Positions:
    """Sorted, in place, and each once. Much faster than np.unique, which hashes."""
    positions.sort()
    first = np.ones(len(positions), bool)
    np.not_equal(positions[1:], positions[:-1], out=first[1:])
    return positions[first]


def among(positions: Positions, known: Positions) -> NDArray[np.bool_]:
    """Which of the positions are in the sorted array `known`."""
    found: NDArray[np.bool_] = known.take(known.searchsorted(positions), mode="clip") == positions
    return found
