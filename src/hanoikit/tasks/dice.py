"""Random choices that depend on the seed alone. Python's `random` may change between versions."""

from collections.abc import Iterator, Sequence
from hashlib import shake_256
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    def __init__(self, seed: str) -> None:
        self._seed, self._throws = seed, 0

    def below(self, limit: int) -> int:
        self._throws += 1
        size = limit.bit_length() // 8 + 9  # With 64 bits to spare, no remainder is favoured.
        noise = shake_256(f"{self._seed}/{self._throws}".encode()).digest(size)
        return int.from_bytes(noise) % limit

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, count: int) -> Iterator[int]:
        """Each number below `count`, once. A Fisher-Yates shuffle that stores only its swaps."""
        swapped: dict[int, int] = {}
        for place in range(count):
            pick = place + self.below(count - place)
            yield swapped.get(pick, pick)
            swapped[pick] = swapped.pop(place, place)
