"""A solution as text: its moves in a format, with the pegs in a view."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from hanoikit.errors import HanoiError
from hanoikit.output.formats import Format
from hanoikit.output.views import View
from hanoikit.puzzle import Move, position_of
from hanoikit.solving import Solution, by_method
from hanoikit.solving.stretches import Blocks, cover

BLOCK_BYTES = 60_000  # A little under what a pipe of the usual size takes in one write.

Chunk = tuple[bytes, int]  # Some text, and how many moves it stands for.


@dataclass(frozen=True)
class Listing:
    """The moves at `indexes`, with the pegs at the "ends", after "each" move, or not at all."""

    solution: Solution
    indexes: range
    format: Format
    view: View
    show: str | None = None
    method: str | None = None

    def __post_init__(self) -> None:
        if self.show and self.format.name in ("csv", "jsonl"):
            raise HanoiError(
                f"the pegs would spoil {self.format.name}; leave out --show, or use another format"
            )

    @property
    def count(self) -> int:
        """How many moves are listed."""
        return self.indexes.stop - self.indexes.start

    def lines(self) -> int:
        """How many lines the text has."""
        line = self.format.line(Move(1, "A", "B"), 1)
        pegs = self._pegs_after(0) if self.show else b""
        return (
            self.format.header.count(b"\n")
            + self.count * line.count(b"\n")
            + self._times_shown() * pegs.count(b"\n")
        )

    def least_bytes(self) -> int:
        """A size that the text is sure to reach."""
        pegs = self.solution.puzzle.pegs
        line = min(len(self.format.line(Move(1, peg, peg), 1)) for peg in pegs)
        # No position takes less than a quarter of the text of another.
        shown = len(self._pegs_after(0)) // 4 if self.show else 0
        return self.count * line + self._times_shown() * shown

    def chunks(self) -> Iterator[Chunk]:
        """The text, piece by piece. Any refusal comes now, before the first piece."""
        if self.method is None:
            return self._framed(self._fast_body())
        printed = not self.format.silent or self.show == "each"
        moves = by_method.run(self.method, self.solution.puzzle, self.indexes, printed)
        if self.show == "each":
            return self._framed(self._with_pegs(moves))
        return self._framed(self._numbered(self._blocks_of(moves)))

    def _framed(self, body: Iterable[Chunk]) -> Iterator[Chunk]:
        yield self.format.header, 0
        if self.show:
            yield self._pegs_after(self.indexes.start), 0
        yield from body
        if self.show == "ends":
            yield self._pegs_after(self.indexes.stop), 0

    def _fast_body(self) -> Iterable[Chunk]:
        if self.show == "each":
            return self._with_pegs(self.solution[self.indexes.start : self.indexes.stop])
        return () if self.format.silent else self._numbered(self._cached_blocks())

    def _numbered(self, blocks: Iterable[Chunk]) -> Iterator[Chunk]:
        number = self.indexes.start + 1
        for block, count in blocks:
            yield self.format.fill(block, number, count), count
            number += count

    def _with_pegs(self, moves: Iterable[Move]) -> Iterator[Chunk]:
        places = list(self.solution.position_after(self.indexes.start).places)
        for number, move in enumerate(moves, self.indexes.start + 1):
            places[move.disk - 1] = move.target
            pegs = self.view(position_of(places, self.solution.puzzle.pegs))
            yield self.format.line(move, number) + pegs.encode(), 1

    def _blocks_of(self, moves: Iterator[Move]) -> Iterator[Chunk]:
        blank, size = lru_cache(maxsize=1024)(self.format.blank), self._moves_in_a_block()
        while lines := list(map(blank, islice(moves, size))):
            yield b"".join(lines), len(lines)

    def _cached_blocks(self) -> Iterator[Chunk]:
        """The fast path: short stretches of the solution are written once, and replayed."""
        blocks, size = Blocks(self.format.blank, b"".join, item_size=1), self._moves_in_a_block()
        batch: list[bytes] = []
        count = 0
        for stretch in cover(self.solution._root, self.indexes.start, self.count, size):
            if count + stretch.length > size:
                yield b"".join(batch), count
                batch, count = [], 0
            batch.append(blocks.of(stretch))
            count += stretch.length
        yield b"".join(batch), count

    def _moves_in_a_block(self) -> int:
        peg = max(self.solution.puzzle.pegs, key=len)
        line = self.format.line(Move(10, peg, peg), self.indexes.start + 1)
        return max(1, BLOCK_BYTES // max(1, len(line)))

    def _times_shown(self) -> int:
        return {None: 0, "ends": 2, "each": self.count + 1}[self.show]

    def _pegs_after(self, moves: int) -> bytes:
        return self.view(self.solution.position_after(moves)).encode()
