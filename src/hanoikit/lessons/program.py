"""A learner's own program at work: its fault, and what comes of it."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from hanoikit.board import Board
from hanoikit.errors import HanoiError
from hanoikit.lessons.narrators import Recursive
from hanoikit.lessons.story import Mark, Story, legal_moves
from hanoikit.lessons.trace import Step, Trace
from hanoikit.programs.asked import Asked, ask
from hanoikit.programs.judge import Finding, blame_at
from hanoikit.programs.languages import language_of
from hanoikit.programs.lesson import place_of, report_of
from hanoikit.programs.slips import Blame
from hanoikit.programs.testing import examine_file, source_in
from hanoikit.programs.tree import Assigned, Call, Made
from hanoikit.puzzle import Move
from hanoikit.reading.answer import Answer
from hanoikit.words import counted, printable

EXTRA_DEPTH = 5  # Of a recursion that never ends, so many more calls are shown than it needs.
EXTRA_MOVES, MAX_STEPS = 20, 20_000  # Of a program that has gone wrong.


def watching(asked: Asked, disks: int) -> Asked:
    """The usual sizes are tested too, so that the finding is the same at whatever size it shows."""
    return asked._replace(sizes=ask([*asked.sizes, disks]).sizes, watched=disks)


def of_file(path: Path, disks: int, asked: Asked, with_state: bool = False) -> "ProgramTrace":
    if language_of(path):
        raise HanoiError(f"cannot show {str(path)!r}: only Python can be watched; use hanoi test")
    try:
        finding = examine_file(path, source_in(path, asked, str(path)), watching(asked, disks))
    except SyntaxError as error:
        raise HanoiError(f"cannot run {str(path)!r}: line {error.lineno}: {error.msg}") from None
    if finding.verdict == "untested":
        raise HanoiError(f"cannot show {str(path)!r}: {report_of(finding, '').reason}")
    return ProgramTrace(path.name, finding, disks, with_state)


class ProgramTrace(Trace):
    narrator: Recursive

    def __init__(self, name: str, finding: Finding, disks: int, with_state: bool = False) -> None:
        assert finding.case
        case = self._case = finding.case
        disks = min(disks, max(case.runs))  # After a size that never ends, no larger one is run.
        self.trial, self.fault = case.trial(disks), finding.fault
        super().__init__(printable(name), self.trial.puzzle, Recursive(), with_state)
        self.narrator.LEGEND, self.blame = "", finding.blame if finding.fault else None
        if self.blame and finding.disks not in (None, disks):
            here = blame_at(case, disks) if disks not in case.solved else None
            words = f"With {counted(finding.disks or 0, 'disk')}: {self.blame.words}"
            elsewhere = self.blame._replace(
                words=words, moves=None, step=self._step_on(self.blame.line)
            )
            self.blame = here if here and here.line == self.blame.line else elsewhere
        shown = min(legal_moves(self.trial.report), (self.trial.report.optimum or 0) + EXTRA_MOVES)
        board = Board(self.puzzle)
        self.legal = [board.move(*move[1:]) for move in self.trial.moves[:shown]]
        self._variables: list[dict[str, str]] = [{}]  # Of each open call, in a loop.
        self._is_loop = not finding.recursive
        for call in self.trial.tree.all_calls():
            call.label = self._label(call)
        if self._is_loop:
            self.narrator.STATE = "Calls and variables"

    def _step_on(self, line: int | None) -> Call | Made | None:
        steps = (step for step, _ in self.trial.tree.walk() if not isinstance(step, Assigned))
        return next((step for step in steps if step.line == line), None)

    @property
    def blamed(self) -> Call | None:
        """The call that is wrong, or in which the wrong move is made."""
        step = self.blame and self.blame.step
        holders = (call for call in self.trial.tree.all_calls() if step in call.steps)
        return step if isinstance(step, Call) else next(holders, None)

    def _label(self, call: Call) -> str:
        """A peg goes by the name that it has on the stage."""
        pegs = self._case.pegs_of(self._case.passed(call))
        shown = (
            pegs.get(name) or (name if str(value)[:1] in "[<" else str(value))
            for name, value in call.arguments.items()
            if name in pegs or name not in ("self", "cls")
        )
        return printable(f"{call.name}({', '.join(shown)})")

    def source(self) -> dict[int, str]:
        text = self._case.source.text.rstrip().expandtabs(4)
        return dict(enumerate(map(printable, text.split("\n")), 1))

    def steps(self) -> Iterator[Step]:
        blame, narrator, is_told = self.blame, self.narrator, False
        for step, is_left in islice(self.trial.tree.walk(), MAX_STEPS if blame else None):
            if isinstance(step, Made):
                if blame and step == blame.step and step.number < len(self.legal):
                    is_told = True
                    yield self._mistake(blame)
                yield from self._moves_up_to(step.number + 1, step.line)
                if step.number >= len(self.legal):
                    break
            elif isinstance(step, Assigned):
                if self._is_loop:
                    self._variables[-1] |= step.variables
                    yield self._step("; ".join(_in_words(step.variables)), step.line)
            elif is_left:
                if step.returned_at is None and self._case.runs[self.puzzle.disks].stop:
                    break
                self._variables.pop()
                yield from (self._step(*told) for told in narrator.leave(step.returned_at or 0))
            else:
                if narrator.depth > 2 * self.puzzle.disks + EXTRA_DEPTH and blame:
                    break
                self._variables.append({})
                yield from (self._step(*told) for told in narrator.enter(step))
                if blame and step is blame.step and step.line == blame.line:
                    is_told = True
                    yield self._mistake(blame)
        if not self.trial.tree.moves():  # It is not known where they were made.
            yield from self._moves_up_to(len(self.legal), 0)
        if blame:
            cause = f"That comes from {self._place}." if is_told and self._outcome else blame.words
            words = " ".join(filter(None, (self._outcome, cause)))
            yield self._step(f"fault: {printable(words)}", blame.line or 0)._replace(is_fault=True)

    def _mistake(self, blame: Blame) -> Step:
        told = self._step(f"mistake: {printable(blame.words)}", blame.line or 0)
        return told._replace(is_fault=True)

    def _moves_up_to(self, count: int, line: int) -> Iterator[Step]:
        return (self._moved(move, line) for move in self.legal[self._moves : count])

    @property
    def _place(self) -> str:
        line = self.blame and self.blame.line
        return place_of(self._case.source, line)[1] if line else "an earlier step"

    @property
    def _outcome(self) -> str:
        """What the mistake leads to."""
        report, stop = self.trial.report, self._case.runs[self.puzzle.disks].stop
        if stop and stop.fault == "crashed" and not report.first_illegal:
            is_blamed = self.blame and self.blame.line == stop.line
            return "" if is_blamed else f"Line {stop.line} crashes: {stop}."
        is_told = report.first_illegal or (report.verdict != "optimal" and not stop)
        return report._evidence.remarks[-1].sentence if is_told and self.trial.moves else ""

    def _step(self, text: str, line: int, move: Move | None = None) -> Step:
        step = super()._step(text, line, move)
        return step._replace(state=(*step.state, *_in_words(self._variables[-1])))

    def lines(self) -> Iterator[str]:
        blamed = self.blame and self.blame.line
        for number, text in self.source().items():
            yield f"{'>' if number == blamed else ' '}{number:4}  {text}".rstrip() + "\n"
        yield "\n"
        yield from super().lines()

    def _written(self, step: Step) -> str:
        where = f"line {step.line}" if step.line else ""
        return f"{'>' if step.is_fault else ' '} {where:9}{super()._written(step)}"

    def story(self) -> Story:
        legal, puzzle, blame, report = self.legal, self.puzzle, self.blame, self.trial.report
        where = f"{self._place.capitalize()}: " if blame and blame.line else ""
        marks = []
        if report.first_illegal == len(legal) + 1:
            _, source, target = self.trial.moves[len(legal)]
            marks.append(Mark(len(legal) + 1, source, target, printable(self._outcome), True))
        return Story(
            puzzle,
            range(len(legal)),
            max(len(legal) + len(marks), report.optimum or 0),
            puzzle.start,
            Answer(lambda: iter(legal), len(legal), ""),
            verdict=f"{self.name}: {'failed' if blame else 'passed'}",
            ending=printable(where + blame.words) if blame else "",
            is_fault=bool(blame),
            marks=tuple(marks),
        )


def _in_words(variables: dict[str, str]) -> list[str]:
    return [printable(f"{name} = {text}") for name, text in variables.items()]
