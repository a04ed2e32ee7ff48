"""A solution, and its slices, as lazy sequences of moves."""

import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, SupportsIndex, overload

from hanoikit.drawn import Drawn
from hanoikit.puzzle import Move, Position, Puzzle, position_of
from hanoikit.solving.stretches import Blocks, Stretch, cover
from hanoikit.words import brief, counted

BLOCK_MOVES = 4096


class Moves(Sequence[Move]):
    """Some of a solution's moves, worked out only when asked for. `length` is how many.

    >>> [move.disk for move in solve(64)[:7]]
    [1, 2, 1, 3, 1, 2, 1]
    """

    def __init__(self, solution: "Solution", indexes: range) -> None:
        self._solution = solution
        self._indexes = indexes
        self.length = (indexes[-1] - indexes[0]) // indexes.step + 1 if indexes else 0

    def __len__(self) -> int:
        if self.length > sys.maxsize:
            raise OverflowError(f"{counted(self.length, 'move')} overflow len(); use .length")
        return self.length

    def __bool__(self) -> bool:
        return self.length > 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> "Moves": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Move | Moves":
        if isinstance(index, slice):
            return Moves(self._solution, self._indexes[index])
        number = operator.index(index)
        if not -self.length <= number < self.length:
            raise IndexError(f"no index {brief(number)} in {counted(self.length, 'move')}")
        return next(self._solution._run(self._indexes[number], 1))

    def __iter__(self) -> Iterator[Move]:
        step = self._indexes.step
        if not self or abs(step) > BLOCK_MOVES:  # Far apart, so look each one up.
            return (self._solution[index] for index in self._indexes)
        first, last = self._indexes[0], self._indexes[-1]
        moves = self._solution._run(first, abs(last - first) + 1, backward=step < 0)
        return moves if abs(step) == 1 else islice(moves, 0, None, abs(step))

    def __reversed__(self) -> Iterator[Move]:
        return iter(self[::-1])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {counted(self.length, 'move')}>"


class Solution(Moves, Drawn):
    """The moves that solve `puzzle`. `proven` tells whether no shorter list can exist.

    >>> solution = solve(3)
    >>> print(solution[3], solution.position_after(4), sep="; ")
    Move disk 3 from A to C; /2,1/3
    """

    def __init__(
        self, puzzle: Puzzle, root: Stretch, proven: bool, remake: Callable[[], "Solution"]
    ) -> None:
        super().__init__(self, range(root.length))
        self.puzzle = puzzle
        self.proven = proven
        self._root = root
        self._remake = remake
        self._blocks: Blocks[tuple[Move, ...]] = Blocks(
            lambda move: (move,), lambda blocks: tuple(chain.from_iterable(blocks)), item_size=8
        )

    def position_after(self, moves: int) -> Position:
        """The position after that many moves: 0 gives the start, `length` the goal."""
        moves = operator.index(moves)
        if not 0 <= moves <= self.length:
            raise IndexError(f"no position after {brief(moves)} of {counted(self.length, 'move')}")
        if moves == self.length:
            return self.puzzle.goal
        places = list(self.puzzle.start.places)
        for stretch in cover(self._root, 0, moves, longest=moves):
            places[stretch.disks.start - 1 : stretch.disks.stop - 1] = [stretch.peg] * len(
                stretch.disks
            )
        return position_of(places, self.puzzle.pegs)

    @property
    def _key_moves(self) -> tuple[Move, ...]:
        """On three pegs, each move of a larger disk than any before it. Each clears the way."""
        moves: list[Move] = []
        stretch = self._root
        while len(self.puzzle.pegs) == 3 and stretch.length:
            stretch, key, *_ = stretch.split()
            moves += filter(None, [key.move])
        return tuple(reversed(moves))

    def _run(self, first: int, count: int, backward: bool = False) -> Iterator[Move]:
        """`count` moves in a row, from index `first`. No Python code runs between most of them."""
        skip = self.length - 1 - first if backward else first
        blocks = map(self._blocks.of, cover(self._root, skip, count, BLOCK_MOVES, backward))
        return chain.from_iterable(map(reversed, blocks) if backward else blocks)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()  # The puzzle is small, and the graph is too deep to pickle.
