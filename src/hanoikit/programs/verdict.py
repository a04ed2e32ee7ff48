"""From the runs of a program to its report. A correct program is never failed."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial

from hanoikit.grading.replay import replay
from hanoikit.grading.report import Report
from hanoikit.grading.verdict import report_on
from hanoikit.programs import moves
from hanoikit.programs.answers import Answers
from hanoikit.programs.blame import Blame, Inquiry
from hanoikit.programs.plan import ASKS, TOWER, Plan
from hanoikit.programs.report import Lesson, ProgramReport
from hanoikit.programs.run import Run, Stop
from hanoikit.programs.source import SIZE_NAMES
from hanoikit.reading.answer import Answer, Unreadable
from hanoikit.words import command_line, counted

EXAMPLE_CALL = "hanoi(n, 'A', 'B', 'C')"
# Errors that a wrong guess of ours can cause, in a program that has a call of its own.
MISMATCHES = "IndexError", "KeyError", "ValueError", "AssertionError"
MISSING = "ModuleNotFoundError", "ImportError", "FileNotFoundError", "EOFError"


@dataclass(frozen=True)
class Test:
    name: str
    plan: Plan | None
    answers: Answers
    timeout: float
    call: str | None  # As the user gave it.
    is_file: bool

    @cached_property
    def report(self) -> ProgramReport:
        answers = self.answers
        if not self.plan:
            return self._untested(
                "cannot_call", "No function was found that takes a number of disks."
            )
        stopped = next((run for run in answers.runs.values() if run.stop), None)
        if stopped and stopped.stop and self.may_be_our_fault(stopped):
            return self._untested("cannot_call", self.blame(stopped.disks).words)
        if not answers.channel:
            return self._failed(stopped.disks) if stopped else self._without_moves()
        wrong = [disks for disks in answers.runs if self.fault(disks)]
        if not wrong:
            summary = f"It is right for {_sizes(list(answers.runs))}."
            return ProgramReport(
                id=self.name,
                verdict="passed",
                called_as=self.called_as(max(answers.runs)),
                reason=summary,
            )
        if doubt := self._doubt(wrong):
            return self._untested(*doubt)
        return self._failed(wrong[0])

    def may_be_our_fault(self, run: Run) -> bool:
        """Whether a run may have stopped because of how we called it, or where."""
        plan, stop = self.plan, run.stop
        if not plan or not stop:
            return False
        if plan.windows or stop.error in MISSING:
            return True
        if stop.fault != "crashed" or not stop.error or run.disks != min(self.answers.runs):
            return False
        if plan.asks:
            is_asking = (
                ASKS.search(self.answers.source.line(stop.line)) and stop.error in MISMATCHES
            )
            return bool(is_asking) or stop.error == "SystemExit"
        if plan.fixed:
            return not plan.is_sure and stop.error in MISMATCHES
        return (
            not stop.line
            or self._needs_its_driver(stop)
            or not (plan.is_sure or stop.error in ("NameError", "UnboundLocalError"))
        )

    def _needs_its_driver(self, stop: Stop) -> bool:
        """Whether it misses a variable that only the code which we left out would set."""
        missing = re.match(r"name '(\w+)'", stop.message)
        stored = (
            node
            for node in ast.walk(self.answers.source.module)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        return bool(missing and any(node.id == missing[1] for node in stored))

    def fault(self, disks: int) -> str | None:
        answers, stop = self.answers, self.answers.runs[disks].stop
        if stop:
            return stop.fault
        if not answers.setting.is_solved_by(answers.moves(disks).written, disks):
            return self.checked(disks).fault or "not_shortest"
        return "wrong_count" if self._counts.get(disks, 2**disks - 1) != 2**disks - 1 else None

    def checked(self, disks: int) -> Report:
        written, answer = self.answers.written(disks), self.answers.moves(disks).answer
        renumbered = Answer(lambda: iter(written), len(written), answer.read_as, flaw=answer.flaw)
        return report_on(self.answers.puzzle(disks), renumbered)

    @cached_property
    def _counts(self) -> dict[int, int]:
        """What it returns, if that is a number that changes, less any that it began at."""
        counts, begun, call = {}, set(), None
        for disks, run in self.answers.runs.items():
            call = self.answers.solver_call(run)
            result = run.result if self.plan and self.plan.call else call.result if call else None
            if isinstance(result, list) and len(result) == 2 and list in map(type, result):
                result = next((part for part in result if type(part) is int), None)
            if type(result) is int:
                counts[disks] = result
            if call:
                known = {*self.answers.passed(call), self.answers.size_of(call)[0]}
                others = (value for name, value in call.arguments.items() if name not in known)
                begun |= {value for value in others if type(value) is int}
        is_constant = len(set(counts.values())) == 1 and (len(counts) > 1 or 0 in counts.values())
        if is_constant and not (call and self.answers.source.adds_up(call.name)):
            return {}  # Such as "return 0", for success.
        return {disks: count - max(begun, default=0) for disks, count in counts.items()}

    def _doubt(self, wrong: list[int]) -> tuple[str, str] | None:
        """Why wrong moves may come from our reading or our call, and not from the program."""
        answers, disks = self.answers, wrong[0]
        read, sizes = answers.moves(disks), list(answers.runs)
        if answers.runs[disks].stop:
            return None
        if read.refusal and read.refusal.fault not in ("no_moves", "only_stacks"):
            return _cannot_read(read.refusal, disks)
        if self.fault(disks) == "not_one_move":
            return "only_stacks", "It prints positions, but not one after each move."
        calls = [answers.solver_call(run) for run in answers.runs.values()]
        given = [answers.size_of(call) if call else (None, None) for call in calls]
        is_deaf = (
            len({tuple(answers.written(size)) for size in sizes}) == 1
            and len(set(map(str, given))) == 1
        )
        fixed = self.plan.fixed or 0 if self.plan else 0
        is_tied = fixed > 2 and set(sizes) - set(wrong) == {fixed}
        if self.plan and not self.plan.call and len(sizes) > 1 and (is_deaf or is_tied):
            return "cannot_call", "It does not seem to take the number of disks from us."
        name, _ = given[0]
        may_be_an_index = name and name != "k" and not SIZE_NAMES.search(name.lower())
        is_one_more = all(len(answers.written(size)) == 2 ** (size + 1) - 1 for size in sizes)
        if is_one_more and may_be_an_index and not self.call:
            return "cannot_call", f"It moves one disk more than {name}, which may count from 0."
        return None

    def _without_moves(self) -> ProgramReport:
        run = max(self.answers.runs.values(), key=lambda run: -abs(run.disks - 3))
        refusal = self.answers.read(run.disks, moves.printed).refusal
        if refusal:
            return self._untested(*_cannot_read(refusal, run.disks))
        return self._untested("no_moves", "It ends without printing, returning or making any move.")

    def _untested(self, fault: str, words: str) -> ProgramReport:
        call = (self.plan and self.plan.call) or EXAMPLE_CALL
        if self.answers.source.module.body and not self.call:
            words += f' If it has to be called in another way, adapt the option --call "{call}".'
        summary = "No way was found to test it."
        called_as = self.called_as(min(self.answers.runs), with_pegs=False) if self.plan else None
        report = ProgramReport(
            id=self.name,
            verdict="untested",
            fault=fault,
            called_as=called_as,
            reason=f"{summary} {words}",
        )
        return report._with_lesson(Lesson(summary, words))

    def blame(self, disks: int) -> Blame:
        inquiry, stop = self.inquiry(disks), self.answers.runs[disks].stop
        if stop:
            return inquiry.of_stop(stop, self.timeout)
        if self.fault(disks) != "wrong_count":
            return inquiry.of_wrong_moves()
        words = f"Its moves are right, but it returns {self._counts[disks]} as their number."
        return Blame(inquiry.outer.returned_at if inquiry.outer else None, words)

    @cached_property
    def inquiry(self) -> Callable[[int], Inquiry]:
        return cache(partial(Inquiry, self.answers))

    def _failed(self, disks: int) -> ProgramReport:
        blame = self.blame(disks)
        right = [size for size in self.answers.runs if size < disks and not self.fault(size)]
        summary = (
            f"It is right for {_sizes(right)}, and wrong for {disks}."
            if right
            else f"It is wrong for {counted(disks, 'disk')}."
        )
        position, to_watch = None, ""
        if blame.moves is not None and self.answers.channel:
            position = replay(
                self.answers.puzzle(disks), self.answers.written(disks)[: blame.moves]
            )[1]
        if self.is_file and self.answers.source.module.body:
            command = ["hanoi", "trace", str(disks), "--program", self.name]
            to_watch = command_line([*command, "--call", self.call] if self.call else command)
        if right and self.fault(disks) == "wrong_peg":
            blame = blame._replace(words=f"{blame.words} The goal is the same peg at every size.")
        where = f"Line {blame.line}: " if blame.line else ""
        return ProgramReport(
            id=self.name,
            verdict="failed",
            fault=self.fault(disks),
            disks=disks,
            line=blame.line,
            called_as=self.called_as(disks),
            reason=f"{summary} {where}{blame.words}",
        )._with_lesson(
            Lesson(
                summary,
                blame.words,
                self.answers.source.line(blame.line or 0)[:200],
                position,
                to_watch,
            )
        )

    def called_as(self, disks: int, with_pegs: bool = True) -> str:
        plan = self.plan
        assert plan
        if plan.call:
            call = plan.call.replace(TOWER.format("n"), str(list(range(disks, 0, -1))))
            how = "Called as " + re.sub(r"""(?<![\w.'"])n(?![\w='"])""", str(disks), call)
        else:
            how = (
                f"Run with {disks} in place of its own {plan.fixed}"
                if plan.fixed
                else f"Run with {disks} as its input"
            )
        if not (with_pegs and self.answers.channel):
            return how
        source, _, target, _ = self.answers.setting
        return f"{how}: {counted(disks, 'disk')} from {source} to {target}"


def _cannot_read(refusal: Unreadable, disks: int) -> tuple[str, str]:
    return refusal.fault, f"Its output for {counted(disks, 'disk')} cannot be read: {refusal}."


def _sizes(sizes: list[int]) -> str:
    if len(sizes) > 2 and sizes == list(range(sizes[0], sizes[-1] + 1)):
        return f"{sizes[0]} to {sizes[-1]} disks"
    return " and ".join([*map(str, sizes[:-1]), counted(sizes[-1], "disk")])
