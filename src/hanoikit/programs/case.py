"""The runs of a program in one way: which call is the solver's, its puzzle, and its moves."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import permutations, product
from typing import Any, NamedTuple

from hanoikit.grading.replay import replay
from hanoikit.grading.report import Report
from hanoikit.grading.verdict import report_on
from hanoikit.notation.names import folded
from hanoikit.programs import witnesses
from hanoikit.programs.asked import Asked
from hanoikit.programs.moves import Heard, Reader, choose_reader, in_order, reader_of
from hanoikit.programs.recording import Recording
from hanoikit.programs.source import Function, Source, role_of
from hanoikit.programs.tree import Call, Made, share_out, tree_of
from hanoikit.programs.ways import Way
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import Written
from hanoikit.solving.distances import optimum

NUMBERINGS = (1, 0), (1, 1), (-1, 1), (-1, 0)  # From 1, from 0, and both of those from the largest.


class Setting(NamedTuple):
    """What may be left to the program, but has to be the same at every size."""

    start: str
    goal: str
    numbering: tuple[int, int] = NUMBERINGS[0]

    def renumbered(self, moves: list[Written], disks: int) -> list[Written]:
        sign, offset = self.numbering
        offset += disks if sign < 0 else 0
        return [(it if it is None else sign * it + offset, one, two) for it, one, two in moves]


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

    def position_after(self, count: int) -> Position:
        return replay(self.puzzle, self.moves[:count])[1]


def is_shortest(puzzle: Puzzle, moves: Sequence[Written]) -> bool:
    way = optimum(puzzle)
    is_short = way is not None and len(moves) <= way.length
    return is_short and replay(puzzle, moves) == (len(moves), puzzle.goal)


@dataclass(frozen=True, eq=False)
class Case:
    source: Source
    asked: Asked
    way: Way
    runs: dict[int, Recording]

    @cached_property
    def samples(self) -> list[Recording]:
        """All shows best in a run of a few disks that has come to its end."""
        return sorted(self.runs.values(), key=lambda run: (bool(run.stop), abs(run.disks - 4)))

    @cached_property
    def calls(self) -> Callable[[int], Call]:
        """The tree of a size, without its moves."""
        return cache(lambda disks: tree_of(self.runs[disks].events, {}))

    def function(self, call: Call) -> Function | None:
        return self.source.functions.get(call.function)

    def outermost(self, call: Call) -> Iterator[Call]:
        """The calls in this one that may be a solver's."""
        for inner in call.calls:
            is_one = self.function(inner) in self._solvers
            yield from [inner] if is_one else self.outermost(inner)

    @cached_property
    def _solvers(self) -> list[Function]:
        return [*self.source.possible_solvers, *filter(None, [self.way.solver])]

    def entry_at(self, disks: int) -> Call | None:
        return self.entry(self.calls(disks))

    def entry(self, tree: Call) -> Call | None:
        """The call of the solver that we, the user or the program's top level made."""
        if self.way.call:
            return max(tree.calls[::-1], key=self._weight, default=None)
        return next((it for it in self.outermost(tree) if it.function == self._solver), None)

    @cached_property
    def _solver(self) -> int | None:
        """A function that is called at every move is a helper."""
        found = [list(self.outermost(self.calls(run.disks))) for run in self.samples]
        calls = max(found, key=bool, default=[])
        often = Counter(call.function for call in calls)
        calls = [call for call in calls if often[call.function] < 7 or call.first_to_recur()]
        return max(calls, key=self._weight).function if calls else None

    def _weight(self, call: Call) -> tuple[bool, bool, bool, int]:
        function = self.function(call)
        reached = self.source.reached_from(function.node) if function else []
        recurs = any(it in self.source.recursive and len(it.parameters) > 2 for it in reached)
        return call.name != "__init__", recurs, len(call.arguments) > 2, len(call.calls)

    def size_in(self, call: Call) -> tuple[str | None, Any]:
        """The name of the call's number of disks, and its value."""
        function = self.function(call)
        name = self.source.size_of(function) if function else None
        value = call.arguments.get(name or "")
        return (None, None) if isinstance(value, str) and not value.isdecimal() else (name, value)

    def passed(self, call: Call | None) -> dict[str, str | int]:
        """The arguments that may be pegs."""
        if call is None:
            return {}
        function, size = self.function(call), self.size_in(call)[0]
        return {
            name: value
            for name, value in call.arguments.items()
            if type(value) in (int, str) and name != size and str(value)[:1] not in "< "
            if not (function and "counter" in self.source.uses(function, name))
        }

    @cached_property
    def givens(self) -> list[dict[str, str | int]]:
        """The pegs of the solver's call, and those of the first call that has any."""
        if self.source.outline:
            return [self.source.outline.given] * 2
        tree = self.calls(self.samples[0].disks)
        entry = self.entry(tree)
        inner = (self.passed(call) for call in (entry.all_calls() if entry else ()))
        own = self.passed(entry)
        return [own, next((it for it in (own, *inner) if len(it) > 1), {})]

    @cached_property
    def names(self) -> list[str]:
        """The pegs that it is given, as the reader would meet them: "Peg A" is A."""
        words = [re.findall(r"\w+", str(value)) for value in self.givens[1].values()]
        common = set.intersection(*map(set, words)) if words else set()
        return [next((it for it in some if it not in common), "") for some in words]

    @cached_property
    def reader(self) -> Reader | None:
        order = witnesses.OF_A_CALL if self.way.call else witnesses.OF_A_SCRIPT
        is_given_lists = any(str(it)[0] == "[" for it in self.givens[1].values())
        if is_given_lists and "[" in witnesses.printed(self.samples[0]).answer:  # Those, no doubt.
            order = witnesses.on_lists, *order
        return choose_reader(order, self.samples, self.names, len(self.asked.letters))

    @cached_property
    def heard(self) -> Callable[[int], Heard]:
        reader = self.reader or Reader(witnesses.printed, Puzzle(1, pegs=len(self.asked.letters)))
        return cache(lambda disks: reader(self.runs[disks]))

    @cached_property
    def pegs(self) -> list[str]:
        return in_order(self.reader.named.pegs if self.reader else self.asked.letters)

    def pegs_of(self, passed: dict[str, str | int], by_index: bool = True) -> dict[str, str]:
        """The peg that each of these arguments stands for."""
        named = {folded(peg): peg for peg in self.pegs}
        numbers = {it for it in self.givens[1].values() if type(it) is int}
        are_indexes = not {*map(str, numbers)} <= named.keys()
        indexed = dict(enumerate(self.pegs, 0 not in numbers)) if by_index else {}

        def peg(value: str | int) -> str | None:
            if type(value) is int:
                return indexed.get(value) if are_indexes else numbers and named.get(str(value))  # type: ignore[return-value]
            if str(value)[0] == "[" and (lists := self._agreeing(witnesses.on_lists)):
                return (named | lists[1]).get(folded(str(value)[1:-1]))
            return next(filter(None, map(named.get, re.findall(r"\w+", folded(value)))), None)

        return {name: found for name, value in passed.items() if (found := peg(value))}

    def ends_told(self, passed: dict[str, str]) -> dict[str, str]:
        """The source and the target, by the names of parameters that leave no doubt."""
        roles = [role_of(name) for name in passed]
        told = dict(zip(roles, passed.values(), strict=True))
        is_clear = roles.count("source") == roles.count("target") == 1
        return {role: told[role] for role in ("source", "target")} if is_clear else {}

    @cached_property
    def setting(self) -> Setting:
        """What is asked binds, and so do names that tell roles. The rest suits the program."""
        pegs, asked = self.pegs, self.asked
        own, inner = self.pegs_of(self.givens[0], by_index=False), self.pegs_of(self.givens[1])
        is_unnamed = self.way.solver and self.givens[0]  # Names that it was seen to get.
        told = ({} if is_unnamed else self.ends_told({it: it for it in pegs})) or self.ends_told(
            own
        )
        if not told and asked.call and len(own) == len(self.givens[0]) == 2:
            told = dict(zip(("source", "target"), own.values(), strict=True))
        told = {} if self.heard(self.samples[0].disks).is_positions else told  # They have no names.
        letters = dict(zip(asked.letters, pegs, strict=True))
        start, goal = letters.get(asked.start or ""), letters.get(asked.goal or "")
        ends = [
            it for it in permutations(pegs, 2) if start in (None, it[0]) and goal in (None, it[1])
        ]
        for index, role in enumerate(told):
            ends = [it for it in ends if it[index] == told[role]] or ends
        sample, least = (self.heard(it).moves for it in (self.samples[0].disks, min(self.runs)))
        opening = [move[1] for move in sample[:1]]
        reached = [
            move[2] for move in least[-1:] + sample[len(sample) // 2 :][:1]
        ]  # By the largest.
        likely = [*self.ends_told(inner).values()] or [*inner.values(), *opening, pegs[0]][:1]

        def merit(setting: Setting) -> tuple[int, ...]:
            solved = [self._solves(setting, disks) for disks in self.runs]
            is_likely = setting.start == likely[0], setting.goal in likely[1:]
            score = sum(solved) if any(solved[1:]) else 0  # One disk alone proves little.
            rest = score, setting.goal in reached, pegs.index(setting.goal), solved[0]
            return all(solved), *is_likely, *rest

        return max((Setting(*it, way) for it, way in product(ends, NUMBERINGS)), key=merit)

    def _solves(self, setting: Setting, disks: int) -> bool:
        moves = self.heard(disks).moves
        if not moves or (moves[0][1], moves[-1][2]) != setting[:2]:
            return False
        if moves[0][0] is None and setting.numbering != NUMBERINGS[0]:
            return False
        puzzle = self.asked.puzzle(disks, self.pegs, setting.start, setting.goal)
        return is_shortest(puzzle, setting.renumbered(moves, disks))

    @cached_property
    def solved(self) -> list[int]:
        """The sizes whose moves are right."""
        return [disks for disks in self.runs if self._solves(self.setting, disks)]

    def is_right_for(self, disks: int, run: Recording) -> bool:
        """Whether this run alone, taken as one of so many disks, solves the puzzle."""
        return bool(replace(self, runs={disks: run._replace(disks=disks)}).solved)

    @cached_property
    def trial(self) -> Callable[[int], Trial]:
        return cache(self._trial)

    def _trial(self, disks: int) -> Trial:
        run, heard = self.runs[disks], self.heard(disks)
        moves, tree = heard.moves, self.tree(heard, run)
        if self._timing:
            reader, renamed = self._timing
            earlier = reader(run)
            if run.stop and len(earlier.moves) > len(moves):
                named = [[renamed.get(folded(peg), peg) for peg in it[1:]] for it in earlier.moves]
                moves = [(None, source, target) for source, target in named]
            tree = self.tree(earlier, run) if len(earlier.moves) == len(moves) else tree
        moves = self.setting.renumbered(moves, disks)
        puzzle = self.asked.puzzle(disks, self.pegs, *self.setting[:2])
        answer = replace(heard.answer, moves=lambda: iter(moves), length=len(moves), cut_at=None)
        answer = replace(answer, line_of=lambda number: None, resumes=False)
        return Trial(puzzle, moves, report_on(puzzle, answer), tree)

    @cached_property
    def _timing(self) -> tuple[Reader, dict[str, str]] | None:
        """Moves that are printed at the end were made earlier. Another witness may show where."""
        sample = self.samples[0]

        def detail(heard: Heard) -> int:
            entry = self.entry(self.tree(heard, sample))
            calls = (entry, *entry.all_calls()) if entry else ()
            return sum(Made in map(type, call.steps) for call in calls)

        own = self.reader and self.reader.witness
        others = (self._agreeing(it) for it in witnesses.OF_A_CALL if own and it is not own)
        best = max(filter(None, others), key=lambda it: detail(it[0](sample)), default=None)
        return best if best and detail(best[0](sample)) > detail(self.heard(sample.disks)) else None

    @cached_property
    def _agreeing(self) -> Callable[[witnesses.Witness], tuple[Reader, dict[str, str]] | None]:
        """A witness that has the same moves, and the peg that each of its names stands for."""

        @cache
        def agreeing(witness: witnesses.Witness) -> tuple[Reader, dict[str, str]] | None:
            if not witness(sample := self.samples[0]).answer:
                return None
            reader, heard = reader_of(witness, sample, self.names, len(self.pegs))
            ours, theirs = (
                [peg for move in it.moves for peg in move[1:]]
                for it in (self.heard(sample.disks), heard)
            )
            renamed = dict(zip(map(folded, theirs), ours, strict=False))
            is_same = ours and [renamed.get(folded(peg)) for peg in theirs] == ours
            return (reader, renamed) if is_same else None

        return agreeing

    def tree(self, heard: Heard, run: Recording) -> Call:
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
                names = [one.id for one in ast.walk(node) if isinstance(one, ast.Name)]
                if len(names) > 1 and node.lineno <= end and not self.source.reached_from(node):
                    lines.append(node.lineno)
        return max(lines, default=end)
