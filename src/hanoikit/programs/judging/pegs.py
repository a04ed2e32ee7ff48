"""From which peg to which a program has to move its tower, and how it numbers its disks."""

from collections.abc import Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

from hanoikit.grading.replay import replay
from hanoikit.programs.code.names import ENDS, role_of
from hanoikit.programs.contract import Contract
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Written
from hanoikit.solving.distances import optimum

Ends = tuple[str, str]  # A source and a target.


class Numbering(NamedTuple):
    is_from_the_largest: bool
    first: int

    def disk(self, number: int, disks: int) -> int:
        """Our number for the disk that a program calls `number`."""
        rank = number - self.first
        return disks - rank if self.is_from_the_largest else rank + 1


USUAL = Numbering(False, 1)
NUMBERINGS = USUAL, Numbering(False, 0), Numbering(True, 1), Numbering(True, 0)


class Setting(NamedTuple):
    """What may be left to the program, but has to be the same at every size."""

    start: str
    goal: str
    numbering: Numbering = USUAL

    @property
    def ends(self) -> Ends:
        return self.start, self.goal

    def renumbered(self, moves: list[Written], disks: int) -> list[Written]:
        return [
            (None if number is None else self.numbering.disk(number, disks), source, target)
            for number, source, target in moves
        ]


def is_shortest(puzzle: Puzzle, moves: Sequence[Written]) -> bool:
    way = optimum(puzzle)
    is_short = way is not None and len(moves) <= way.length
    return is_short and replay(puzzle, moves) == (len(moves), puzzle.goal)


def without_disks(moves: Sequence[Written]) -> list[Written]:
    return [(None, source, target) for _, source, target in moves]


def ends_of(moves: Sequence[Written]) -> Ends:
    """Where the first move begins, and where the last one ends."""
    return moves[0][1], moves[-1][2]


def ends_told(pegs: Mapping[str, str]) -> Ends | None:
    """The source and the target, if the names that the pegs are passed under leave no doubt."""
    roles = [role_of(name) for name in pegs]
    if any(roles.count(role) != 1 for role in ENDS):
        return None
    source, target = (list(pegs.values())[roles.index(role)] for role in ENDS)
    return source, target


class Attempts(NamedTuple):
    """A program's moves for each size, between pegs of its own naming."""

    contract: Contract
    pegs: list[str]
    moves: Mapping[int, list[Written]]

    def solves(self, setting: Setting, disks: int) -> bool:
        moves = self.moves[disks]
        if self.contract.notation and setting.numbering != USUAL:
            return False
        if not moves or ends_of(moves) != setting.ends:
            return False
        if moves[0][0] is None and setting.numbering != USUAL:
            return False
        puzzle = self.contract.puzzle(disks, self.pegs, *setting.ends)
        return is_shortest(puzzle, setting.renumbered(moves, disks))

    def best_setting(self, told: Ends | None, likely: Sequence[str], sample: int) -> Setting:
        """The setting that suits the program best, of those that the contract and `told` allow.

        `likely` has the start that it seems to mean, and perhaps the goal.
        """
        least, typical = self.moves[min(self.moves)], self.moves[sample]
        by_the_largest = [target for *_, target in least[-1:] + typical[len(typical) // 2 :][:1]]

        def merit(setting: Setting) -> tuple[int, ...]:
            solved = [self.solves(setting, disks) for disks in self.moves]
            return (
                all(solved),
                setting.start == likely[0],
                setting.goal in likely[1:],
                sum(solved) if any(solved[1:]) else 0,  # One disk alone proves little.
                setting.goal in by_the_largest,
                self.pegs.index(setting.goal),
                solved[0],
            )

        choices = product(self._allowed_ends(told), NUMBERINGS)
        return max((Setting(*ends, numbering) for ends, numbering in choices), key=merit)

    def _allowed_ends(self, told: Ends | None) -> list[Ends]:
        """The contract binds first, and then what is told, as far as the two agree."""
        name = dict(zip(self.contract.letters, self.pegs, strict=True))
        start, goal = name.get(self.contract.start or ""), name.get(self.contract.goal or "")
        if self.contract.names_its_pegs and not (start or told or self.contract.call):
            start = self.pegs[1] if goal == self.pegs[0] else self.pegs[0]
        allowed = [
            (source, target)
            for source, target in permutations(self.pegs, 2)
            if start in (None, source) and goal in (None, target)
        ]
        for index, peg in enumerate(told or ()):
            allowed = [ends for ends in allowed if ends[index] == peg] or allowed
        return allowed
