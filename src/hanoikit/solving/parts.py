"""A solution is a small graph, not a list.

A part is one move, or a sequence of smaller parts. Equal parts are one object, so the
18,446,744,073,709,551,615 moves of 64 disks take a few hundred parts.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from hanoikit.puzzle import Move

Block = TypeVar("Block", bytes, tuple[Move, ...])


class Part:
    """A stretch of `length` moves, which leaves the `disks` on `peg`."""

    __slots__ = ("disks", "length", "peg")
    length: int
    disks: range
    peg: str

    def split(self) -> Sequence["Part"]:
        """The smaller parts that it is made of, in order."""
        raise NotImplementedError


class Single(Part):
    """One move."""

    __slots__ = ("move",)

    def __init__(self, disk: int, source: str, target: str) -> None:
        self.move = Move(disk, source, target)
        self.length, self.disks, self.peg = 1, range(disk, disk + 1), target


class Series(Part):
    """Parts, one after another. One that ends the solution need not say where its disks land."""

    __slots__ = ("_parts",)

    def __init__(self, parts: Sequence[Part], disks: range = range(0), peg: str = "") -> None:
        self._parts, self.disks, self.peg = parts, disks, peg
        self.length = sum([part.length for part in parts])

    def split(self) -> Sequence[Part]:
        return self._parts


NO_MOVES = Series(())


def cover(
    root: Part, skip: int, count: int, longest: int, backward: bool = False
) -> Iterator[Part]:
    """Skip some moves, then yield whole parts, none over `longest`, until `count` are covered."""
    pending = [root]
    while count:
        part = pending.pop()
        if part.length <= skip:
            skip -= part.length
        elif skip == 0 and part.length <= longest and part.length <= count:
            count -= part.length
            yield part
        else:
            pending += part.split() if backward else reversed(part.split())


class Blocks(Generic[Block]):
    """Short parts written out, as moves or as bytes, and kept to be used again."""

    BUDGET = 1 << 24  # Bytes, roughly. A full cache starts afresh.
    ENTRY_SIZE = 400

    def __init__(
        self,
        single: Callable[[Move], Block],
        join: Callable[[Iterable[Block]], Block],
        item_size: int,
    ) -> None:
        self._single: Callable[[Move], Block] = single
        self._join: Callable[[Iterable[Block]], Block] = join
        self._item_size = item_size
        self._kept: dict[Part, Block] = {}
        self._size = 0

    def of(self, part: Part) -> Block:
        block = self._kept.get(part)
        if block is None:
            # A short part is a shallow one, so this recursion stays far from Python's limit.
            if isinstance(part, Single):
                block = self._single(part.move)
            else:
                block = self._join(map(self.of, part.split()))
            if self._size > self.BUDGET:
                self._kept, self._size = {}, 0
            self._kept[part] = block
            self._size += len(block) * self._item_size + self.ENTRY_SIZE
        return block
