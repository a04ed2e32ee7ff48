"""The workbook of marks. A hidden sheet keeps what was written, so that what was typed shows."""

from collections.abc import Sequence
from typing import Any, BinaryIO

from hanoikit.classroom.copies import fingerprint_of
from hanoikit.classroom.marks import Marks, column_for
from hanoikit.output.workbook import write_workbook

MARKS, REPORTS, AS_WRITTEN = "marks", "reports", "as written"


def write_marks(file: BinaryIO, marks: Sequence[Marks], tells_late: bool) -> None:
    rows = [_row(student, tells_late) for student in marks]
    reports = [
        {**_who(student), "part": part.name, **vars(report)}
        for student in marks
        for part, report in student.results
    ]
    as_written = [record for student in marks for record in _as_written(student)]
    sheets = {MARKS: rows, REPORTS: reports, AS_WRITTEN: as_written}
    write_workbook(
        file,
        {
            title: ([*{name: None for record in records for name in record}], records)
            for title, records in sheets.items()
        },
        hidden=[AS_WRITTEN],
    )


def _who(student: Marks) -> dict[str, Any]:
    return {"student": student.student, "student_id": student.student_id}


def _row(student: Marks, tells_late: bool) -> dict[str, Any]:
    parts, decision = student.points(), student.decision
    own = {
        column_for("comment", parts): decision.comment or None,
        column_for("decided", parts): ", ".join(decision.points) or None,
    }
    return {**student.row(tells_late), **own, **decision.others}


def _as_written(student: Marks) -> list[dict[str, Any]]:
    fingerprint = fingerprint_of(student.submission)
    return [
        {
            **_who(student),
            "part": part,
            "points": points,
            "is_decided": part in student.decision.points,
            "is_outdated": student.decision.is_outdated,
            "fingerprint": fingerprint,
            "listed_as": student.submission.listed_as,
            "to_check": student.to_check(),
        }
        for part, points in student.points().items()
    ]
