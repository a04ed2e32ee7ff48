"""A solution is a small graph, not a list.

A part is one move, or a sequence of smaller parts. Equal parts are one object, so the
18,446,744,073,709,551,615 moves of 64 disks take a few hundred parts.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hanoikit.puzzle import Move

KEPT_PARTS = 1 << 14  # How many a solution remembers. The others are made again when needed.

Block = TypeVar("Block", bytes, tuple[Move, ...])


@dataclass(eq=False, slots=True)
class Part:
    """A stretch of `length` moves. `split()` makes the smaller parts that it consists of.

    It leaves its `disks` in a tower on `peg`. A part that ends at the goal need not: nothing comes
    after it, so nobody asks.
    """

    length: int
    disks: range
    peg: str
    split: Callable[[], Sequence["Part"]]
    move: Move | None = None


def single(disk: int, source: str, target: str) -> Part:
    return Part(1, range(disk, disk + 1), target, tuple, Move(disk, source, target))


def listed(moves: Iterable[Move]) -> Part:
    """A whole solution, from its moves."""
    parts = [single(*move) for move in moves]
    return Part(len(parts), range(0), "", lambda: parts)


NO_MOVES = listed([])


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
        write: Callable[[Move], Block],
        join: Callable[[Iterable[Block]], Block],
        item_size: int,
    ) -> None:
        self._write: Callable[[Move], Block] = write
        self._join: Callable[[Iterable[Block]], Block] = join
        self._item_size = item_size
        self._kept: dict[Part, Block] = {}
        self._size = 0

    def of(self, part: Part) -> Block:
        block = self._kept.get(part)
        if block is None:
            # A short part is a shallow one, so this recursion stays far from Python's limit.
            block = self._write(part.move) if part.move else self._join(map(self.of, part.split()))
            if self._size > self.BUDGET:
                self._kept, self._size = {}, 0
            self._kept[part] = block
            self._size += len(block) * self._item_size + self.ENTRY_SIZE
        return block
