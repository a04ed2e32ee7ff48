"""A learner's own program at work, up to its fault."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from hanoikit.lessons.narrators import Recursive
from hanoikit.lessons.story import Story
from hanoikit.lessons.trace import Step, Trace
from hanoikit.methods import binary
from hanoikit.programs.answers import agrees
from hanoikit.programs.testing import test_at
from hanoikit.programs.tree import Made
from hanoikit.puzzle import Move
from hanoikit.reading.answer import Answer
from hanoikit.words import printable

EXTRA_DEPTH = 5  # Of a recursion that never ends, so many more calls are shown than it needs.
MAX_STEPS = 20_000


class ProgramTrace(Trace):
    narrator: Recursive

    def __init__(self, path: Path, disks: int, call: str | None, with_state: bool = False) -> None:
        test = test_at(path, disks, call)
        inquiry = test.inquiry(disks)
        super().__init__(printable(path.name), test.answers.puzzle(disks), Recursive(), with_state)
        self.narrator.LEGEND = ""
        self.tree, self.written, self._lines = inquiry.tree, inquiry.written, inquiry.source.lines
        self.fault = test.fault(disks)
        self.blame = test.blame(disks) if self.fault else None
        pairs = zip(self.written, binary(*inquiry.job), strict=False)
        agreed = [right for _, right in takewhile(lambda pair: agrees(*pair), pairs)]
        self.right: list[Move] = agreed[: self.blame.moves] if self.blame else agreed

    def source(self) -> dict[int, str]:
        text = "\n".join(self._lines).rstrip().expandtabs(4)
        return dict(enumerate(map(printable, text.split("\n")), 1))

    def steps(self) -> Iterator[Step]:
        blame, narrator = self.blame, self.narrator
        for count, (step, is_left) in enumerate(self.tree.walk()):
            is_endless = (
                self.fault == "endless_recursion"
                and narrator.depth > self.puzzle.disks + EXTRA_DEPTH
            )
            if is_endless or (blame and count > MAX_STEPS):
                break
            if isinstance(step, Made):
                if step.number >= len(self.right):
                    break
                yield self._moved(self.right[step.number], step.line)
            elif is_left and (step.returned_at is None or (blame and step is blame.call)):
                break
            else:
                told = narrator.leave(step.returned_at or 0) if is_left else narrator.enter(step)
                yield from (self._step(*sentence) for sentence in told)
                if blame and blame.is_call and step is blame.call:
                    break
        if not self.tree.moves():  # It is not known where they were made.
            yield from (self._moved(move, 0) for move in self.right)
        if blame:
            yield self._step(f"fault: {printable(blame.words)}", blame.line or 0)._replace(
                is_fault=True
            )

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
        right, puzzle, blame = self.right, self.puzzle, self.blame
        verdict = f"{self.name}: {'failed' if blame else 'passed'}"
        answer = Answer(lambda: iter(right), len(right), "")
        where = f"Line {blame.line}: " if blame and blame.line else ""
        ending = printable(where + blame.words) if blame else ""
        total = 2**puzzle.disks - 1
        return Story(
            puzzle, range(len(right)), total, puzzle.start, answer, verdict, ending, bool(blame)
        )
