"""What is said about a program."""

from dataclasses import dataclass, fields
from textwrap import indent
from typing import Literal, NamedTuple

from hanoikit.output.views import picture
from hanoikit.puzzle import Position
from hanoikit.words import printable


class Lesson(NamedTuple):
    """The parts of a reason, and what is shown with them."""

    summary: str
    words: str = ""
    code: str = ""  # The blamed line.
    position: Position | None = None
    to_watch: str = ""  # A command.


class _HasLesson:
    """Keeps the lesson in a slot, so that it is no field."""

    __slots__ = ("_lesson",)
    _lesson: Lesson


@dataclass(frozen=True, kw_only=True, repr=False)
class ProgramReport(_HasLesson):
    """The result of testing one program. It is true when it passed, and prints as a lesson."""

    id: str
    verdict: Literal["passed", "failed", "untested"]
    fault: str | None = None
    disks: int | None = None
    line: int | None = None
    called_as: str | None = None
    reason: str

    def __bool__(self) -> bool:
        return self.verdict == "passed"

    def __repr__(self) -> str:
        """Short, because pytest shows no more than 240 characters of it."""
        summary, words, code, *_ = self._lesson
        where = f"Line {self.line}, {code}:" if code else ""
        return printable(f"<{self.verdict}: {' '.join(filter(None, (summary, where, words)))}>")

    def __str__(self) -> str:
        summary, words, code, position, to_watch = self._lesson
        lines = [f"{self.verdict}: {summary}", *[f"{self.called_as}."] * bool(self.called_as)]
        if code:
            lines += "", f"  {self.id}, line {self.line}:  {code}", ""
        lines += [words] * bool(words)
        text = "".join(f"{printable(line)}\n" for line in lines)
        text += indent(picture(position), "    ") if position else ""
        return (text + printable(to_watch and f"To watch it: {to_watch}")).rstrip("\n")

    def __getstate__(self) -> tuple[dict[str, object], Lesson]:
        return vars(self), self._lesson

    def __setstate__(self, state: tuple[dict[str, object], Lesson]) -> None:
        vars(self).update(state[0])
        self._teaching(state[1])

    def __post_init__(self) -> None:
        self._teaching(Lesson(self.reason))

    def _teaching(self, lesson: Lesson) -> "ProgramReport":
        object.__setattr__(self, "_lesson", lesson)
        return self


FIELDS = tuple(field.name for field in fields(ProgramReport))
