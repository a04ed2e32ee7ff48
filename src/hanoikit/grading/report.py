"""What is said about an answer."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from hanoikit.puzzle import Move, Position

Verdict = Literal["optimal", "suboptimal", "finished", "unfinished", "illegal", "unreadable"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The judgement of one answer. It is true when the answer solves the puzzle."""

    verdict: Verdict
    solved: bool = False
    fault: str | None = None
    reason: str
    length: int = 0
    optimum: int | None = None
    proven: bool = False
    first_illegal: int | None = None
    line: int | None = None
    position: Position | None = None
    remaining: int | None = None
    first_detour: int | None = None
    read_as: str | None = None

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        return f"<Report: {self.verdict}. {self.reason}>"


FIELDS = tuple(field.name for field in fields(Report))


class Finding(NamedTuple):
    """Something that went wrong, the pegs at that moment, and a shortest move from there."""

    sentence: str
    position: Position | None = None
    better: Move | None = None


class Marked(NamedTuple):
    """A report, with the findings that its reason is made of, the earliest first."""

    report: Report
    findings: list[Finding]
