"""What has come of a guess, with the facts that `doubts.py` asks about."""

import ast
import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from hanoikit.grading.replay import replay
from hanoikit.programs.code.languages import opens_something
from hanoikit.programs.code.syntax import covers, statements
from hanoikit.programs.contract import Contract, Gives
from hanoikit.programs.judging import channels
from hanoikit.programs.judging.case import Case, Trial, UntracedCase
from hanoikit.programs.judging.evidence import smallest_wrong, stop_against
from hanoikit.programs.judging.finding import Fault
from hanoikit.programs.judging.moves import Heard, reader_of
from hanoikit.programs.judging.pegs import without_disks
from hanoikit.programs.judging.traced import Size, TracedCase
from hanoikit.programs.running.landlock import has_landlock
from hanoikit.programs.running.recording import Cause, Refused, Skipped, Stop
from hanoikit.programs.running.tree import Call
from hanoikit.puzzle import Puzzle
from hanoikit.solving import solve

if TYPE_CHECKING:
    from hanoikit.programs.code.outline import Outline
    from hanoikit.programs.running.by_compiler import Build, NotBuilt

SomeCase = TypeVar("SomeCase", bound=Case)


class Open(Enum):
    """What a contract may leave open. A doubt about it applies only if it does."""

    HOW_IT_IS_RUN = auto()
    WHERE_ITS_MOVES_ARE = auto()
    HOW_THEY_ARE_WRITTEN = auto()
    ITS_PEGS = auto()


class Guess(NamedTuple):
    """A contract that is filled in, and what we knew when we filled it in."""

    contract: Contract
    was_right_as_written: bool = False  # For its own size, before we replaced that.
    is_our_call: bool = False
    takes_any_pegs: bool = False  # Whether our call's kind of peg should make no difference.
    passes_stacks: bool = False

    @property
    def is_call_stated(self) -> bool:
        return bool(self.contract.call) and not self.is_our_call

    def is_about(self, question: Open) -> bool:
        """Whether we have had to guess that."""
        contract = self.contract
        starter_shows_how = self.is_call_stated and contract.gives and "print(" in contract.starter
        needs_no_words = contract.gives == (Gives.STACKS,)
        stated = {
            Open.HOW_IT_IS_RUN: self.is_call_stated or contract.typed is not None,
            Open.WHERE_ITS_MOVES_ARE: contract.gives or contract.notation,
            Open.HOW_THEY_ARE_WRITTEN: contract.notation or needs_no_words or starter_shows_how,
            Open.ITS_PEGS: contract.names_its_pegs or contract.notation,
        }
        return not stated[question]


@dataclass(frozen=True)
class Unbuilt:
    """A program that its compiler has not built."""

    build: "Build"
    refusal: "NotBuilt"


@dataclass(frozen=True)
class AllRuns:
    guess: Guess
    case: Case

    @property
    def solves_twice(self) -> bool:
        """Whether one run is seen to hold two demonstrations."""
        case, disks = self.case, self.case.sample.disks
        if not isinstance(case, TracedCase):
            return False
        top_level = call = case.trial(disks).tree
        while case.function(call) not in case.code.recursive:
            found = [inner for inner in case.outermost(call) if _is_a_solution(case, inner)]
            if len(found) != 1:
                is_whole = any(case.size_in(inner).value == disks for inner in found)
                return bool(found) and (call is top_level or is_whole)
            (call,) = found
        return False


def returns_something_else(case: Case) -> bool:
    """Whether it shows a solution, and returns as many lines or items that are plainly none."""
    if not case.reader or not case.solved[1:] or case.sample.disks < 2:
        return False
    lines = [line for line in channels.returned_by_the_solver(case.sample).lines if line]
    moves = len(case.heard(case.sample.disks).moves)
    return len(lines) in (moves, moves + 1) and len(set(lines)) == 1 and "[" in lines[0]


def _is_a_solution(case: TracedCase, call: Call) -> bool:
    result = call.result if isinstance(call.result, list) else []
    returns_moves = len(result) > 6 and type(result[0]) is not int
    return len(call.moves()) > 1 or returns_moves or bool(case.passed(call.first_to_recur()))


@dataclass(frozen=True)
class WrongRun(Generic[SomeCase]):
    """The run for the smallest size that has gone wrong, in either kind of program."""

    guess: Guess
    case: SomeCase
    disks: int

    @property
    def stop(self) -> Stop | None:
        return self.case.runs[self.disks].stop

    @property
    def trial(self) -> Trial:
        return self.case.trial(self.disks)

    @cached_property
    def has_a_stop_against_it(self) -> bool:
        return bool(stop_against(self.case, self.disks))

    @property
    def stop_after_right_moves(self) -> Stop | None:
        """Its stop, unless a wrong move has come before, which is evidence enough."""
        return None if self.trial.has_a_wrong_move else self.stop

    @property
    def first_stop(self) -> Stop | None:
        """That of the first statement that was skipped, or else its own."""
        skipped = self.case.runs[self.disks].of_kind(Skipped)
        return skipped[0].stop._replace(line=skipped[0].line) if skipped else self.stop

    @property
    def read_size(self) -> int:
        """The size whose output tells why no moves were read: this, or else the sample."""
        return self.disks if self.case.reader else self.case.sample.disks

    @property
    def read(self) -> Heard:
        return self.case.heard(self.read_size)

    @property
    def read_to_its_end(self) -> bool:
        return not self.has_a_stop_against_it and not self.case.runs[self.read_size].stop

    @property
    def is_unreadable(self) -> bool:
        """Whether the reader refuses its output, and not only because no move has come yet."""
        refusal = self.read.refusal
        if not refusal or self.has_a_stop_against_it:
            return False
        if not self.guess.is_about(Open.WHERE_ITS_MOVES_ARE) and not self._may_hold_moves:
            return False
        is_silent = refusal.fault in (Fault.NO_MOVES, Fault.ONLY_STACKS)
        return not is_silent or not (self.case.reader or self.case.runs[self.read_size].stop)

    @property
    def _may_hold_moves(self) -> bool:
        """Whether it shows enough pairs of its pegs, or enough positions, to be a solution."""
        lines, pegs = list(filter(None, self.read.testimony.lines)), self.case.given_names
        needed = solve(self.case.puzzle(self.read_size)).length
        if len(pegs) < 2:  # Then all that we can tell is whether its lines differ.
            return len(set(lines)) > 1 or needed == 1

        def pairs_in(line: str) -> int:
            words = [word for word in re.findall(r"\w+", line) if word in pegs]
            glued = sum(map(line.count, pegs))
            return glued // 2 if len(lines) == 1 else int(2 in (len(words), glued))

        positions = {line for line in lines if "[" in line and "'" not in line}
        return max(sum(map(pairs_in, lines)), len(positions)) >= needed

    @cached_property
    def larger_count_of_pegs(self) -> int | None:
        """How many pegs its moves make sense with, if that is more than the contract has."""
        case, run = self.case, self.case.sample
        if not case.reader or run.disks in case.solved:
            return None
        for count in len(case.pegs) + 1, len(case.pegs) + 2:
            reader, heard = reader_of(case.reader.channel, run, case.given_names, count)
            pegs, moves = reader.named.pegs, without_disks(heard.moves)
            if set(heard.pegs) == set(pegs):
                legal, end = replay(Puzzle(run.disks, pegs=pegs, start=moves[0][1]), moves)
                if len(set(case.given_names)) == count or (legal == len(moves) and end.tower):
                    return count
        return None

    @property
    def refusals(self) -> list[Refused]:
        return self.case.runs[self.disks].of_kind(Refused)

    @property
    def may_be_refused_unseen(self) -> bool:
        """Whether it is confined, cannot be watched, and has code that opens something."""
        is_trusted = self.case.contract.is_trusted
        if not isinstance(self.case, UntracedCase) or is_trusted or not has_landlock():
            return False
        program = self.case.program
        is_denied = self.stop is not None and self.stop.is_denied
        return is_denied or opens_something(
            program.outline.text if program.outline else program.lines.text
        )

    @property
    def has_worked_before(self) -> bool:
        """Whether this is the first size to go wrong after one that was right, or the only one."""
        return len(self.case.runs) == 1 or self.disks > min(self.case.runs)

    @property
    def optimum(self) -> int:
        return self.trial.report.optimum or 0

    @property
    def sizes_that_work(self) -> set[int]:
        return {size for size in self.case.solved if not self.case.runs[size].stop}

    @property
    def counts_of_moves(self) -> list[int]:
        return [len(self.case.heard(size).moves) for size in self.case.runs]

    @property
    def offsets(self) -> set[int]:
        """By how much the number that was seen to arrive at its solver differs from ours."""
        return set()


@dataclass(frozen=True)
class OutlinedRun(WrongRun[UntracedCase]):
    """Only the moves show which size has come to the solver, and how often."""

    outline: "Outline"


@dataclass(frozen=True)
class TracedRun(WrongRun[TracedCase]):
    @property
    def entry(self) -> Call | None:
        return self.case.entry_at(self.disks)

    @property
    def has_skipped(self) -> bool:
        return bool(self.case.runs[self.disks].of_kind(Skipped))

    @property
    def left_out(self) -> list[ast.stmt]:
        """The statements at the top level that have not run to their end, because of us."""
        case = self.case
        lines = {event.line for event in case.runs[self.disks].of_kind(Skipped)}
        skipped = [node for node in statements(case.code.module) if node.lineno in lines]
        solving = case.program.solving(case.contract).values() if case.contract.call else ()
        return [*skipped, *solving]

    @property
    def is_right_to_another_goal(self) -> bool:
        return smallest_wrong(self.case.taken_as(self.disks, self.case.runs[self.disks])) is None

    def recursion_begins(self, disks: int) -> bool:
        functions = map(self.case.function, self.case.calls(disks).all_calls())
        recursive = self.case.code.recursive
        return any(
            function and function in recursive and len(function.parameters) > 1
            for function in functions
        )

    @cached_property
    def is_turned_away(self) -> bool:
        """Whether it makes no move because it does not want to, as with a range check or a menu."""
        entry, stop, code = self.entry, self.stop, self.case.code
        solver = self.case.function(entry) if entry else None
        if self.case.heard(self.disks).moves or (solver and not code.repeats(solver.node)):
            return False
        if self._stops_on_purpose:
            return bool(entry and not entry.calls) or not self.recursion_begins(self.disks)
        ends_quietly = not stop or stop.is_an_exit or stop.cause is Cause.NO_MORE_INPUT
        return ends_quietly and not self.recursion_begins(self.disks)

    @property
    def _stops_on_purpose(self) -> bool:
        checks = (
            node for node in self.case.code.parents if isinstance(node, ast.Raise | ast.Assert)
        )
        return any(self.stop and covers(check, self.stop.line) for check in checks)

    @property
    def _has_source(self) -> bool:
        """A lambda has none, and nor has a function that was typed at Python's prompt."""
        return bool(self.case.code.lines.numbered)

    @property
    def missing_name(self) -> str:
        stop = self.stop_after_right_moves
        return stop.missing_name if stop else ""

    @property
    def unexplained_stop(self) -> Stop | None:
        """A stop, where no smaller size has worked and nothing shows the fault to be its own."""
        has_worked = any(size < self.disks for size in self.case.solved)
        size_is_text = self.entry and self.case.size_in(self.entry).value == str(self.disks)
        is_explained = self.missing_name or has_worked or size_is_text or not self._has_source
        return None if is_explained else self.stop_after_right_moves

    @cached_property
    def arrived(self) -> dict[int, Size]:
        """For each of our sizes, the size that was seen to arrive at its solver."""
        entries = {disks: self.case.entry_at(disks) for disks in self.case.runs}
        return {
            disks: self.case.size_in(entry.first_to_recur() or entry)
            for disks, entry in entries.items()
            if entry
        }

    @property
    def size_parameter(self) -> str | None:
        return self.arrived[max(self.arrived)].parameter if self.arrived else None

    @property
    def offsets(self) -> set[int]:
        numbers = {disks: str(size.value) for disks, size in self.arrived.items()}
        return {
            int(number) - disks
            for disks, number in numbers.items()
            if re.fullmatch(r"-?\d{1,9}", number)
        }
