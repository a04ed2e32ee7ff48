"""One stack per peg, and what is legal."""

from hanoikit.drawn import Drawn
from hanoikit.errors import HanoiError, IllegalMove
from hanoikit.notation.names import Peg, find_peg
from hanoikit.puzzle import Move, Position, Puzzle, as_puzzle
from hanoikit.words import quoted


class Board(Drawn):
    """A puzzle being played. A move pops one stack and pushes another.

    >>> board = Board(2)
    >>> board.move("A", "B")
    Move(disk=1, source='A', target='B')
    >>> board.position["B"]
    (1,)
    """

    def __init__(self, puzzle: Puzzle | int) -> None:
        self.puzzle = as_puzzle(puzzle)
        self._stacks = {peg: list(self.puzzle.start[peg]) for peg in self.puzzle.pegs}
        self._allowed = self.puzzle._allowed
        self._history: list[Move] = []

    @property
    def position(self) -> Position:
        return Position(self.puzzle.pegs, tuple(map(tuple, self._stacks.values())))

    @property
    def solved(self) -> bool:
        return self.position == self.puzzle.goal

    def move(self, source: Peg, target: Peg, *, disk: int | None = None) -> Move:
        """Move the top disk of `source` to `target`, or raise IllegalMove and change nothing.

        If `disk` is given, it has to be that top disk.
        """
        source, target = self._peg(source), self._peg(target)
        giving, taking = self._stacks[source], self._stacks[target]
        if not giving:
            raise IllegalMove(f"peg {source} is empty, so it has no disk to move", "empty_peg")
        if source == target:
            raise IllegalMove(f"a disk must go to another peg, not back to {source}", "same_peg")
        if (source, target) not in self._allowed:
            open_pegs = [peg for peg in self.puzzle.pegs if (source, peg) in self._allowed]
            raise IllegalMove(
                f"the rules let a disk go from {source} only to {' or '.join(open_pegs)}, "
                f"not to {target}",
                "not_allowed",
            )
        if disk is not None and disk != giving[-1]:
            raise IllegalMove(
                f"the top disk of peg {source} is disk {giving[-1]}, not disk {quoted(disk)}",
                "wrong_disk",
            )
        if taking and taking[-1] < giving[-1]:
            raise IllegalMove(
                f"disk {giving[-1]} cannot go on the smaller disk {taking[-1]} on peg {target}",
                "larger_on_smaller",
            )
        taking.append(giving.pop())
        self._history.append(Move(taking[-1], source, target))
        return self._history[-1]

    def legal_moves(self) -> list[Move]:
        """The moves that are open now, in the order of the pegs."""
        tops = {peg: stack[-1] for peg, stack in self._stacks.items() if stack}
        return [
            Move(disk, source, target)
            for source, disk in tops.items()
            for target in self._stacks
            if (source, target) in self._allowed and disk < tops.get(target, disk + 1)
        ]

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self._history:
            raise HanoiError("there is no move to undo")
        move = self._history.pop()
        self._stacks[move.source].append(self._stacks[move.target].pop())
        return move

    def _peg(self, name: Peg) -> str:
        try:
            return find_peg(name, self.puzzle.pegs)
        except HanoiError as error:
            raise IllegalMove(str(error), "unknown_peg") from None

    def __repr__(self) -> str:
        return f"<Board at {self.position}>"
