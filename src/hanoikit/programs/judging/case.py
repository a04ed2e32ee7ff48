"""A case: one program's recordings under one contract, and the moves and the puzzle in them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple, Self

from hanoikit.grading.replay import replay
from hanoikit.grading.report import Report
from hanoikit.grading.verdict import report_on
from hanoikit.notation.names import folded
from hanoikit.programs.code.names import in_order
from hanoikit.programs.contract import Contract, Gives
from hanoikit.programs.judging.channels import STATED, Channel, on_lists, printed
from hanoikit.programs.judging.moves import Heard, Reader, choose_reader, reader_by
from hanoikit.programs.judging.pegs import Attempts, Ends, Setting, ends_told
from hanoikit.programs.running.program import UntracedProgram
from hanoikit.programs.running.recording import ListName, Recording
from hanoikit.programs.running.tree import Call, tree_of
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import Written

Passed = dict[str, str | int]  # The arguments that may be pegs, by the names of their parameters.


class Trial(NamedTuple):
    """One size, replayed."""

    puzzle: Puzzle
    moves: list[Written]
    report: Report
    tree: Call

    @property
    def right(self) -> int:
        """How many moves come before the first that is wrong."""
        wrong = self.report.first_detour, self.report.first_illegal, len(self.moves) + 1
        return min(filter(None, wrong)) - 1

    @property
    def has_a_wrong_move(self) -> bool:
        return self.right < len(self.moves)

    def position_after(self, count: int) -> Position:
        return replay(self.puzzle, self.moves[:count])[1]


@dataclass(frozen=True, eq=False)
class Case:
    """What holds for both kinds of program."""

    contract: Contract
    runs: dict[int, Recording]  # By their sizes.
    only: Channel | None = field(default=None, kw_only=True)  # If one has been chosen.

    # What each kind tells in its own way.

    @property
    def solver_name(self) -> str | None:
        raise NotImplementedError

    def is_recursive(self) -> bool | None:
        """Whether its solver calls itself, or None if that is not known."""
        raise NotImplementedError

    @property
    def given(self) -> Passed:
        """The pegs in the call that starts its solver."""
        raise NotImplementedError

    @property
    def first_given(self) -> Passed:
        """The pegs of the first call that has any: that call, or one inside it."""
        return self.given

    @property
    def _likely_channels(self) -> tuple[Channel, ...]:
        """Where its moves may appear, the likeliest place first."""
        return (printed,)

    def _peg_of_list(self, name: ListName) -> str | None:
        return None

    def _moves_and_tree(self, disks: int) -> tuple[list[Written], Call]:
        heard = self.heard(disks)
        return heard.moves, tree_of(self.runs[disks].events, heard.origins())

    # Its moves.

    @property
    def channels(self) -> "tuple[Channel, ...]":
        """Where its moves are looked for."""
        gives = self.contract.gives or (
            (Gives.PRINT, Gives.RETURN) if self.contract.notation else ()
        )
        stated = tuple(channel for place in gives for channel in STATED[place])
        return (self.only,) if self.only else stated or self._likely_channels

    @cached_property
    def samples(self) -> list[Recording]:
        """The runs, the most telling first: one of a few disks that has come to its end."""
        return sorted(
            self.runs.values(), key=lambda run: (not run.disks, bool(run.stop), abs(run.disks - 4))
        )

    @property
    def sample(self) -> Recording:
        return self.samples[0]

    @cached_property
    def given_names(self) -> list[str]:
        """The pegs that it is given, as the reader would meet them: "Peg A" is A."""
        if self.contract.names_its_pegs:
            return list(self.contract.letters)
        phrases = [re.findall(r"\w+", str(value)) for value in self.first_given.values()]
        common = set.intersection(*map(set, phrases)) if phrases else set()
        return [next((word for word in words if word not in common), "") for words in phrases]

    @cached_property
    def reader(self) -> Reader | None:
        """None if no channel has any move."""
        pegs = len(self.contract.letters)
        if notation := self.contract.notation:
            return reader_by(notation, self.channels, self.samples, self.given_names, pegs)
        return choose_reader(self.channels, self.samples, self.given_names, pegs)

    @cached_property
    def heard(self) -> Callable[[int], Heard]:
        """The moves for a number of disks."""
        contract = self.contract
        named = Puzzle(
            1, pegs=contract.letters if contract.names_its_pegs else len(contract.letters)
        )
        chosen = self.only or contract.gives or contract.notation
        channel = (
            max(self.channels, key=lambda one: bool(one(self.sample).answer)) if chosen else printed
        )
        reader = self.reader or Reader(channel, named, notation=contract.notation)
        return cache(lambda disks: reader(self.runs[disks]))

    @property
    def shows_positions(self) -> bool:
        return self.heard(self.sample.disks).answer.is_positions

    @property
    def names_its_pegs(self) -> bool:
        """Positions and lists have only places."""
        return bool(
            self.reader and self.reader.channel is not on_lists and not self.shows_positions
        )

    # Its puzzle.

    @cached_property
    def pegs(self) -> list[str]:
        """Its own names for them, in the contract's order."""
        letters = self.contract.letters
        own = self.reader.named.pegs if self.reader else letters
        stated = [folded(letter) for letter in letters]
        if self.contract.names_its_pegs and set(map(folded, own)) == set(stated):
            return sorted(own, key=lambda peg: stated.index(folded(peg)))
        return in_order(own)

    def pegs_of(self, passed: Passed, by_index: bool = True) -> dict[str, str]:
        """The peg that each of these arguments stands for."""
        pegs = {name: self._peg_of(value, by_index) for name, value in passed.items()}
        return {name: peg for name, peg in pegs.items() if peg}

    def _peg_of(self, value: str | int, by_index: bool) -> str | None:
        named = {folded(peg): peg for peg in self.pegs}
        if isinstance(value, ListName) and (peg := self._peg_of_list(value)):
            return peg
        if isinstance(value, str):
            return next(filter(None, map(named.get, re.findall(r"\w+", folded(value)))), None)
        numbers = {given for given in self.first_given.values() if type(given) is int}
        if set(map(str, numbers)) <= named.keys():
            return named.get(str(value)) if numbers else None
        indexed = dict(enumerate(self.pegs, 0 if 0 in numbers else 1))
        return indexed.get(value) if by_index else None

    @cached_property
    def setting(self) -> Setting:
        """The contract binds, and so do names that tell roles. The rest suits the program."""
        inner = self.pegs_of(self.first_given)
        opening = self.heard(self.sample.disks).pegs[:1]
        likely = ends_told(inner) or [*inner.values(), *opening, self.pegs[0]][:1]
        return self._attempts.best_setting(self._ends_told, likely, self.sample.disks)

    @property
    def _ends_told(self) -> Ends | None:
        """By the names of its pegs, by those of its parameters, or by a call with two pegs."""
        if self.shows_positions:  # They have no names.
            return None
        call, own = self.contract.call, self.pegs_of(self.given, by_index=False)
        are_names_idle = call and not call.binds_pegs and self.given
        by_pegs = None if are_names_idle else ends_told({peg: peg for peg in self.pegs})
        by_call = None
        if call and call.binds_pegs and len(own) == len(self.given) == 2:
            source, target = own.values()
            by_call = source, target
        return (call and call.ends) or by_pegs or ends_told(own) or by_call

    @cached_property
    def _attempts(self) -> Attempts:
        moves = {disks: self.heard(disks).moves for disks in self.runs if disks}
        return Attempts(self.contract, self.pegs, moves or {0: []})

    def puzzle(self, disks: int, ends: Ends | None = None) -> Puzzle:
        return self.contract.puzzle(disks, self.pegs, *(ends or self.setting.ends))

    # How it has done.

    @cached_property
    def solved(self) -> list[int]:
        """The sizes whose moves are right, but for 0, which shows nothing of how it works."""
        return [
            disks for disks in self.runs if disks and self._attempts.solves(self.setting, disks)
        ]

    def is_right(self, disks: int) -> bool:
        """For 0 disks, a line such as "No moves from A to C" is no move, unless it is stated."""
        if disks:
            return disks in self.solved
        heard = self.heard(0)
        says_none = re.search(r"(?i)\b(?:no|nothing|0 moves)\b", str(heard.testimony.answer))
        return not heard.moves or bool(says_none and not self.contract.notation)

    def taken_as(self, disks: int, run: Recording) -> Self:
        """The case of this run alone, as if it were one of so many disks."""
        contract = self.contract._replace(sizes=[disks])
        return replace(self, contract=contract, runs={disks: run._replace(disks=disks)})

    @cached_property
    def trial(self) -> Callable[[int], Trial]:
        return cache(self._trial)

    def _trial(self, disks: int) -> Trial:
        moves, tree = self._moves_and_tree(disks)
        moves, puzzle = self.setting.renumbered(moves, disks), self.puzzle(disks)
        answer = replace(
            self.heard(disks).answer,
            moves=lambda: iter(moves),
            length=len(moves),
            line_of=lambda number: None,
            cut_at=None,
            resumes=False,
        )
        return Trial(puzzle, moves, report_on(puzzle, answer), tree)


@dataclass(frozen=True, eq=False)
class UntracedCase(Case):
    """Only its output is seen. The rest comes from its outline, if it has one."""

    program: UntracedProgram

    @classmethod
    def of(cls, program: UntracedProgram, contract: Contract) -> "UntracedCase":
        return cls(contract, {run.disks: run for run in program.record(contract)}, program)

    @property
    def solver_name(self) -> str | None:
        outline = self.program.outline
        return outline.solver.name if outline and outline.solver else None

    def is_recursive(self) -> bool | None:
        if not self.program.outline:
            return None
        from hanoikit.programs.code.other_recursion import is_recursive  # It needs tree-sitter.

        return is_recursive(self.program.outline)

    @property
    def given(self) -> Passed:
        return self.program.outline.given_pegs if self.program.outline else {}
