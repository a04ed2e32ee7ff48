"""The points that each part earns, for one student and for a class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hanoikit.classroom.exercise import Exercise, Part
from hanoikit.programs import ProgramReport
from hanoikit.words import printable


class Marks(NamedTuple):
    """One student's."""

    student: str
    student_id: str | None
    results: list[tuple[Part, ProgramReport]]

    def points(self) -> dict[str, float | None]:
        """An untested part gets none, which is not the same as 0."""
        return {
            part.name: {"passed": part.points, "failed": 0}.get(report.verdict)
            for part, report in self.results
        }

    def row(self) -> dict[str, Any]:
        doubts: dict[str, list[str]] = {}
        for part, report in self.results:
            if report.verdict == "untested":
                doubts.setdefault(report.reason, []).append(part.name)
        return {
            "student": self.student,
            "student_id": self.student_id,
            **self.points(),
            "total": round(sum(filter(None, self.points().values())), 6),
            "to_check": " ".join(f"{', '.join(names)}: {why}" for why, names in doubts.items()),
        }

    def lessons(self) -> Iterator[str]:
        most = sum(part.points for part, _ in self.results)
        so_far = " so far" if None in self.points().values() else ""
        yield f"{printable(self.student)}: {self.row()['total']:g} of {most:g} points{so_far}\n"
        for (part, report), points in zip(self.results, self.points().values(), strict=True):
            earned = "not marked yet, worth" if points is None else f"{points:g} of"
            yield f"\n{printable(part.name)}: {earned} {part.points:g}\n{report}\n"


def summary(marks: Sequence[Marks], exercise: Exercise) -> list[tuple[object, ...]]:
    """How each part went, as the rows of a table."""
    rows: list[tuple[object, ...]] = [("part", "passed", "failed", "to check", "commonest faults")]
    for index, part in enumerate(exercise.parts):
        reports = [student.results[index][1] for student in marks]
        verdicts = Counter(report.verdict for report in reports)
        faults = Counter(report.fault for report in reports if report.verdict == "failed")
        commonest = ", ".join(f"{fault} ({count})" for fault, count in faults.most_common(3))
        rows.append(
            (part.name, verdicts["passed"], verdicts["failed"], verdicts["untested"], commonest)
        )
    return rows


def for_gradescope(marks: Marks) -> dict[str, object]:
    """It has no empty score, so an untested part gets 0, with the reason."""
    tests = [
        {
            "name": part.name,
            "score": part.points if report else 0,
            "max_score": part.points,
            "status": "passed" if report else "failed",
            "output": str(report),
        }
        for part, report in marks.results
    ]
    return {"tests": tests}
