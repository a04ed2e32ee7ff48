"""What is said about an answer."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from hanoikit.drawn import Drawn
from hanoikit.puzzle import Move, Position, Puzzle
from hanoikit.reading.answer import Answer, Explanation

Verdict = Literal["optimal", "suboptimal", "finished", "unfinished", "illegal", "unreadable"]


class Remark(NamedTuple):
    """Something that went wrong, the pegs at that moment, and a shortest move from there."""

    sentence: str
    position: Position | None = None
    better: Move | None = None
    move: int | None = None  # The number of the move that it is about.


class Evidence(NamedTuple):
    """What a report rests on, for lessons and pictures. The earliest remark comes first."""

    remarks: list[Remark]
    explain: Explanation
    puzzle: Puzzle | None = None
    answer: Answer | None = None


class _HasEvidence(Drawn):
    """Keeps the evidence in a slot, so that it is no field and stays out of pickles."""

    __slots__ = ("_evidence",)
    _evidence: Evidence


@dataclass(frozen=True, kw_only=True, repr=False)
class Report(_HasEvidence):
    """The result of checking one answer. It is true when the answer solves the puzzle.

    >>> report = check(2, "A -> B")
    >>> bool(report), report.verdict, report.remaining
    (False, 'unfinished', 2)
    """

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

    def __getstate__(self) -> dict[str, object]:
        return vars(self)

    def _based_on(self, evidence: Evidence) -> "Report":
        object.__setattr__(self, "_evidence", evidence)
        return self


@dataclass(frozen=True, kw_only=True, repr=False)
class EpisodeReport(Report):
    """With `episode=True`, a report has two more fields."""

    illegal_moves: int | None = None
    good_moves: int | None = None


FIELDS = tuple(field.name for field in fields(Report))
