"""A solution is a small graph, not a list.

A stretch is one move, or a sequence of smaller stretches. Equal stretches are one object, so the
18,446,744,073,709,551,615 moves of 64 disks take a few hundred stretches.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hanoikit.puzzle import Move

KEPT_PARTS = 1 << 14  # How many a solution remembers. The others are made again when needed.

Block = TypeVar("Block", bytes, tuple[Move, ...])


@dataclass(eq=False, slots=True)
class Stretch:
    """A row of `length` moves. `split()` makes the smaller stretches that it consists of.

    It leaves its `disks` in a tower on `peg`. A stretch that ends at the goal need not: nothing
    comes after it, so nobody asks.
    """

    length: int
    disks: range
    peg: str
    split: Callable[[], Sequence["Stretch"]]
    move: Move | None = None


def single(disk: int, source: str, target: str) -> Stretch:
    return Stretch(1, range(disk, disk + 1), target, tuple, Move(disk, source, target))


def listed(moves: Iterable[Move]) -> Stretch:
    """A whole solution, from its moves."""
    stretches = [single(*move) for move in moves]
    return Stretch(len(stretches), range(0), "", lambda: stretches)


NO_MOVES = listed([])


def cover(
    root: Stretch, skip: int, count: int, longest: int, backward: bool = False
) -> Iterator[Stretch]:
    """Skip some moves, then cover `count` with whole stretches, none of them over `longest`."""
    pending = [root]
    while count:
        stretch = pending.pop()
        if stretch.length <= skip:
            skip -= stretch.length
        elif skip == 0 and stretch.length <= longest and stretch.length <= count:
            count -= stretch.length
            yield stretch
        else:
            pending += stretch.split() if backward else reversed(stretch.split())


class Blocks(Generic[Block]):
    """Short stretches written out, as moves or as bytes, and kept to be used again."""

    BUDGET = 1 << 24  # Bytes, roughly. A full cache starts afresh.
    ENTRY_SIZE = 400

    def __init__(
        self,
        write: Callable[[Move], Block],
        join: Callable[[Iterable[Block]], Block],
        item_size: int,
    ) -> None:
        self._write: Callable[[Move], Block] = write
        self._join: Callable[[Iterable[Block]], Block] = join
        self._item_size = item_size
        self._kept: dict[Stretch, Block] = {}
        self._size = 0

    def of(self, stretch: Stretch) -> Block:
        block = self._kept.get(stretch)
        if block is None:
            # A short stretch is a shallow one, so this recursion stays far from Python's limit.
            block = (
                self._write(stretch.move)
                if stretch.move
                else self._join(map(self.of, stretch.split()))
            )
            if self._size > self.BUDGET:
                self._kept, self._size = {}, 0
            self._kept[stretch] = block
            self._size += len(block) * self._item_size + self.ENTRY_SIZE
        return block
