"""The case of a traced program: which call is the solver's, and which calls make the moves."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from hanoikit.notation.names import folded
from hanoikit.programs.code.python import Function, PythonCode
from hanoikit.programs.code.uses import Use
from hanoikit.programs.contract import Contract
from hanoikit.programs.judging import channels
from hanoikit.programs.judging.case import Case, Passed
from hanoikit.programs.judging.moves import Heard, Reader, reader_of
from hanoikit.programs.running.program import FEW_DISKS, TracedProgram
from hanoikit.programs.running.recording import Cause, ListName, Opaque, Raised, Recording
from hanoikit.programs.running.tree import Call, Made, share_out, tree_of
from hanoikit.reading.answer import Written

OFTEN = 7  # So many calls in a run, with no recursion, are those of a helper that makes each move.


class Size(NamedTuple):
    """A call's number of disks. The value is as it was passed, so it may be the text "3"."""

    parameter: str | None
    value: Any


class Echo(NamedTuple):
    """Another channel that has the same moves."""

    reader: Reader
    pegs: dict[str, str]  # The peg that each of its names stands for.


@dataclass(frozen=True, eq=False)
class TracedCase(Case):
    program: TracedProgram
    with_other_pegs: Recording | None = None

    @classmethod
    def of(cls, program: TracedProgram, contract: Contract) -> "TracedCase":
        """A large size that uses up its steps gets all its time, unless it has gone wrong."""
        for is_patient in False, True:
            runs, with_other_pegs = program.record(contract, is_patient)
            case = cls(contract, runs, program, with_other_pegs)
            if not case._may_only_be_slow():
                break
        return case._with_caught_errors()

    def _may_only_be_slow(self) -> bool:
        *smaller, last = self.runs
        stop = self.runs[last].stop
        if not stop or stop.cause is not Cause.STEPS or last <= FEW_DISKS:
            return False
        return all(map(self.is_right, smaller)) and not self.trial(last).has_a_wrong_move

    def _with_caught_errors(self) -> "TracedCase":
        """An error that ends the solver is a crash, even if the top level catches it."""
        caught = {
            disks: run._replace(stop=errors[-1].stop)
            for disks, run in self.runs.items()
            if not run.stop and (errors := run.of_kind(Raised)) and disks not in self.solved
            if (entry := self.entry_at(disks)) and entry.returned_at is None
        }
        return replace(self, runs=self.runs | caught) if caught else self

    @property
    def code(self) -> PythonCode:
        return self.program.code

    # Which call is the solver's.

    @cached_property
    def calls(self) -> Callable[[int], Call]:
        """The tree of a size, without its moves."""
        return cache(lambda disks: tree_of(self.runs[disks].events, {}))

    def function(self, call: Call) -> Function | None:
        return self.code.functions.get(call.function)

    def outermost(self, call: Call) -> Iterator[Call]:
        """The calls in this one that may be a solver's."""
        for inner in call.calls:
            is_one = self.function(inner) in self._solvers
            yield from [inner] if is_one else self.outermost(inner)

    @cached_property
    def _solvers(self) -> list[Function]:
        return [*self.code.possible_solvers, *filter(None, [self.program.solver_of(self.contract)])]

    def entry(self, tree: Call) -> Call | None:
        """The call that starts the solver, whether the contract or the top level has made it."""
        if self.contract.call:
            return max(tree.calls[::-1], key=self._likeness_to_a_solver, default=None)
        return next((call for call in self.outermost(tree) if call.function == self._solver), None)

    def entry_at(self, disks: int) -> Call | None:
        return self.entry(self.calls(disks))

    @cached_property
    def _solver(self) -> int | None:
        """The first line of the function that the top level uses as its solver."""
        found = [list(self.outermost(self.calls(run.disks))) for run in self.samples]
        calls = max(found, key=bool, default=[])
        times = Counter(call.function for call in calls)
        calls = [call for call in calls if times[call.function] < OFTEN or call.first_to_recur()]
        return max(calls, key=self._likeness_to_a_solver).function if calls else None

    def _likeness_to_a_solver(self, call: Call) -> tuple[bool, bool, bool, int]:
        function = self.function(call)
        reached = self.code.reached_from(function.node) if function else []
        recurs = any(
            callee in self.code.recursive and len(callee.parameters) > 2 for callee in reached
        )
        return call.name != "__init__", recurs, len(call.arguments) > 2, len(call.calls)

    @property
    def solver_name(self) -> str | None:
        entry = self.entry_at(self.sample.disks)
        return entry.name if entry else None

    @property
    def shown_size(self) -> int:
        """The size by which a fault is shown that every size has."""
        return (self.with_other_pegs or self.sample).disks

    @property
    def solver_line(self) -> int | None:
        entry = self.entry_at(self.shown_size)
        return entry.function if entry and entry.function in self.code.lines.numbered else None

    def is_recursive(self) -> bool | None:
        """Whether its moves come from calls that nest deeper as the disks grow."""
        if not self.solved:  # Then its moves tell little, so any call within itself counts.
            trees = (self.entry(tree) or tree for tree in map(self.calls, self.runs))
            return any(tree.first_to_recur() for tree in trees)
        sizes = [disks for disks in self.runs if disks]
        larger = self.sample.disks if self.sample.disks > sizes[0] else sizes[-1]
        least, most = (self._depth(self.trial(disks).tree) for disks in (sizes[0], larger))
        return most > 1 and (most > least or most > 2 or larger == sizes[0])

    def _depth(self, tree: Call) -> int:
        """How often one function is open at once, where a move is made or handled."""
        entry = self.entry(tree) or tree
        deepest, nesting = 0, Counter([entry.function])
        for act, is_left in entry.walk():
            if isinstance(act, Call):
                nesting[act.function] += -1 if is_left else 1
            is_deeper = max(nesting.values()) > deepest
            if is_deeper and (
                isinstance(act, Made) or (isinstance(act, Call) and self._handles_moves(act))
            ):
                deepest = max(nesting.values())
        return deepest

    def _handles_moves(self, call: Call) -> bool:
        """Whether it is given pegs, or returns what may be moves. power(n) does neither."""
        result = call.result
        items = [result] if type(result) is str else result if isinstance(result, list) else []
        return any(item and type(item) is not int for item in items) or len(self.passed(call)) > 1

    # What a call is given.

    def size_in(self, call: Call) -> Size:
        function = self.function(call)
        parameter = self.code.size_of(function) if function else None
        value = call.arguments.get(parameter or "")
        is_no_number = isinstance(value, str) and not value.isdecimal()
        return Size(None, None) if is_no_number else Size(parameter, value)

    def passed(self, call: Call | None) -> Passed:
        """The arguments that may be pegs."""
        if call is None:
            return {}
        function, size = self.function(call), self.size_in(call).parameter
        return {
            name: value
            for name, value in call.arguments.items()
            if name != size and _may_be_a_peg(value)
            if not (function and Use.COUNTED_UP in self.code.uses(function, name))
        }

    @cached_property
    def given(self) -> Passed:
        return self.passed(self.entry_at(self.sample.disks))

    @cached_property
    def first_given(self) -> Passed:
        entry = self.entry_at(self.sample.disks)
        calls = (entry, *entry.all_calls()) if entry else ()
        return next((passed for passed in map(self.passed, calls) if len(passed) > 1), {})

    # Where its moves appear, and where they are made.

    @property
    def _likely_channels(self) -> tuple[channels.Channel, ...]:
        usual = channels.OF_A_CALL if self.contract.call else channels.OF_A_SCRIPT
        is_given_lists = any(isinstance(value, ListName) for value in self.first_given.values())
        prints_lists = is_given_lists and "[" in channels.printed(self.sample).answer
        return (channels.on_lists, *usual) if prints_lists else usual

    def _peg_of_list(self, name: ListName) -> str | None:
        echo = self._echo_in(channels.on_lists)
        return echo.pegs.get(folded(name.name)) if echo else None

    def _moves_and_tree(self, disks: int) -> tuple[list[Written], Call]:
        run, heard = self.runs[disks], self.heard(disks)
        if not (echo := self._earlier_echo):
            return heard.moves, self._tree(heard, run)
        moves, earlier = heard.moves, echo.reader(run)
        if run.stop and len(earlier.moves) > len(moves):
            moves = [
                (None, echo.pegs.get(folded(source), source), echo.pegs.get(folded(target), target))
                for _, source, target in earlier.moves
            ]
        return moves, self._tree(earlier if len(earlier.moves) == len(moves) else heard, run)

    @cached_property
    def _earlier_echo(self) -> Echo | None:
        """Moves that are printed at the end were made earlier. Another channel may show where."""
        if not self.reader:
            return None

        def calls_that_move(reader: Reader) -> int:
            heard = self.heard(self.sample.disks) if reader is self.reader else reader(self.sample)
            entry = self.entry(self._tree(heard, self.sample))
            calls = (entry, *entry.all_calls()) if entry else ()
            return sum(Made in map(type, call.acts) for call in calls)

        others = (channel for channel in channels.OF_A_CALL if channel is not self.reader.channel)
        echoes = filter(None, map(self._echo_in, others))
        best = max(echoes, key=lambda echo: calls_that_move(echo.reader), default=None)
        return (
            best if best and calls_that_move(best.reader) > calls_that_move(self.reader) else None
        )

    @cached_property
    def _echo_in(self) -> Callable[[channels.Channel], Echo | None]:
        @cache
        def echo_in(channel: channels.Channel) -> Echo | None:
            if not channel(self.sample).answer:
                return None
            reader, heard = reader_of(channel, self.sample, self.given_names, len(self.pegs))
            ours, theirs = self.heard(self.sample.disks).pegs, list(map(folded, heard.pegs))
            pegs = dict(zip(theirs, ours, strict=False))
            return Echo(reader, pegs) if ours and list(map(pegs.get, theirs)) == ours else None

        return echo_in

    def _tree(self, heard: Heard, run: Recording) -> Call:
        tree, answer = tree_of(run.events, heard.origins()), heard.testimony.answer
        if isinstance(answer, list) and not heard.testimony.events and heard.moves:
            giver = next((call for call in tree.all_calls() if call.result == answer), None)
            if giver and len(answer) == len(heard.moves):
                share_out(giver, 0, self._move_line)
        return tree

    def _move_line(self, call: Call) -> int:
        """Where a function that returns its moves builds one: the last such line that has run."""
        function, end, lines = self.function(call), call.returned_at or 0, []
        for node in ast.walk(function.node) if function else ():
            if isinstance(node, ast.Tuple | ast.List | ast.JoinedStr | ast.Dict | ast.Call):
                names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
                if len(names) > 1 and node.lineno <= end and not self.code.reached_from(node):
                    lines.append(node.lineno)
        return max(lines, default=end)


def _may_be_a_peg(value: object) -> bool:
    """A text that is empty, or begins with a space, is there to indent its output."""
    if isinstance(value, str):
        return not isinstance(value, Opaque) and value[:1] not in ("", " ")
    return type(value) is int
