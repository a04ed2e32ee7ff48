"""The points and comments that a teacher has typed into a workbook of marks.

Whatever is typed is kept, or else the workbook is refused, so that it is never written over.
"""

import io
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from hanoikit.classroom.copies import fingerprint_of
from hanoikit.classroom.exercise import COLUMNS, Exercise
from hanoikit.classroom.marks import (
    Decision,
    Marks,
    by_reason,
    column_for,
    points_for,
    without_a_hand_in,
)
from hanoikit.classroom.submissions import Submission
from hanoikit.classroom.workbook import AS_WRITTEN, MARKS, REPORTS
from hanoikit.errors import HanoiError
from hanoikit.output.tables import as_text
from hanoikit.programs import ProgramReport
from hanoikit.tasks.workbooks import sheets_in
from hanoikit.words import quoted

Row = dict[str, Any]
Key = tuple[str, str]

OF_A_REPORT = {"student", "student_id", "part", *(field.name for field in fields(ProgramReport))}
NO_FILES = "This run has no files of this student's."


class Written(NamedTuple):
    """What an earlier run has put into one student's row."""

    student: str = ""
    points: Mapping[str, float | None] = {}
    to_check: str = ""
    decided: frozenset[str] = frozenset()
    is_outdated: bool = False
    fingerprint: str = ""
    listed_as: str = ""


def decisions_in(path: Path, exercise: Exercise | None) -> dict[Key, Decision]:
    """Nothing if there is no such file yet. Without an exercise, any part will do."""
    _refuse_if_open(path)
    if not path.is_file() or not (content := path.read_bytes()):
        return {}
    try:
        sheets = _sheets_of_marks(content)
        if AS_WRITTEN in sheets:
            written = _as_recorded(sheets[AS_WRITTEN])
        else:
            written = _as_reported(sheets[REPORTS], sheets[MARKS], exercise)
        decisions = _decisions(sheets[MARKS], written)
        if exercise:
            _refuse_other_parts(decisions.values(), exercise)
        return decisions
    except (HanoiError, KeyError) as error:
        cause = f"it has lost its column {error}" if isinstance(error, KeyError) else error
        raise HanoiError(
            f"{str(path)!r} is left as it is, because {cause}; mend that, or write to another file"
        ) from None


def refuse_other_owners(decisions: Mapping[Key, Decision], students: Sequence[Submission]) -> None:
    """In another download, an id may be somebody else's."""
    for student in students:
        decision = decisions.get(_key(student.student, student.student_id), Decision())
        if decision.listed_as and student.listed_as not in ("", decision.listed_as):
            raise HanoiError(
                f"the workbook has decisions for {quoted(decision.listed_as)}, whose id is now "
                f"that of {quoted(student.listed_as)}; write to another file"
            )


def with_decisions(
    marks: Sequence[Marks], decisions: Mapping[Key, Decision], exercise: Exercise
) -> list[Marks]:
    """A student who has decisions keeps a row, even if this run has no files of theirs."""
    refuse_other_owners(decisions, [row.submission for row in marks])
    rows = {_key(row.student, row.student_id): row for row in marks}
    for key, decision in decisions.items():
        if key not in rows:
            absent = Submission(
                decision.student, decision.student_id, [], listed_as=decision.listed_as
            )
            rows[key] = without_a_hand_in(absent, exercise)._replace(remarks=(NO_FILES,))
        rows[key] = _decided(rows[key], decision)
    return list(rows.values())


def _decided(marks: Marks, decision: Decision) -> Marks:
    has_changed = decision.fingerprint not in ("", fingerprint_of(marks.submission))
    is_about_the_files = bool(decision.points or decision.comment)
    is_outdated = is_about_the_files and (decision.is_outdated or has_changed)
    return marks._replace(decision=decision._replace(is_outdated=is_outdated))


def _key(student: object, student_id: object) -> Key:
    """A site's sheet and its download write names differently, but not ids."""
    return ("id", as_text(student_id)) if as_text(student_id) else ("name", as_text(student))


def _key_of(row: Row) -> Key:
    return _key(row["student"], row["student_id"])


def _refuse_if_open(path: Path) -> None:
    for program, name in ("Excel", f"~${path.name}"), ("LibreOffice", f".~lock.{path.name}#"):
        if path.with_name(name).exists():
            raise HanoiError(
                f"{str(path)!r} is still open in {program}; save and close it first, "
                f"or delete {name!r} if it is not"
            )


def _sheets_of_marks(content: bytes) -> dict[str, list[Row]]:
    sheets = {title: list(_records(rows)) for title, _, rows in sheets_in(content)}
    if not {MARKS, REPORTS} <= sheets.keys():
        raise HanoiError(f"without the sheets {MARKS} and {REPORTS} we cannot tell what was typed")
    if others := sheets.keys() - {MARKS, REPORTS, AS_WRITTEN}:
        raise HanoiError(f"its sheet {quoted(min(others))} would be lost")
    if others := {name for report in sheets[REPORTS] for name in report} - OF_A_REPORT:
        raise HanoiError(f"the column {quoted(min(others))} of its {REPORTS} would be lost")
    if any("comments" in name.lower() for name in ZipFile(io.BytesIO(content)).namelist()):
        raise HanoiError("the notes on its cells would be lost, unlike those in the comment column")
    return sheets


def _records(rows: Iterator[tuple[int, list[Any]]]) -> Iterator[Row]:
    header = [as_text(cell) for cell in next(rows, (0, []))[1]]
    for number, cells in rows:
        row: Row = dict.fromkeys(filter(None, header))
        for index, cell in enumerate(cells):
            heading = header[index] if index < len(header) else ""
            if as_text(cell).strip():
                if not heading or header.count(heading) > 1:
                    raise HanoiError(f"row {number} has a cell in a column with no name of its own")
                row[heading] = cell
        yield row


def _as_recorded(records: list[Row]) -> dict[Key, Written]:
    return {
        key: Written(
            as_text(own[0]["student"]),
            {as_text(record["part"]): record["points"] for record in own},
            as_text(own[0]["to_check"]),
            frozenset(as_text(record["part"]) for record in own if record["is_decided"]),
            bool(own[0]["is_outdated"]),
            as_text(own[0]["fingerprint"]),
            as_text(own[0]["listed_as"]),
        )
        for key, own in _by_student(records).items()
    }


def _as_reported(
    reports: list[Row], rows: list[Row], exercise: Exercise | None
) -> dict[Key, Written]:
    """The first workbooks have only the verdicts, and not what a pass was worth at the time."""
    parts = {part.name: part for part in exercise.parts} if exercise else {}
    if lost := {as_text(report["part"]) for report in reports} - parts.keys():
        raise HanoiError(f"we cannot tell what its part {quoted(min(lost))} was worth")
    written = {}
    for key, own in _by_student(reports).items():
        points = {one["part"]: points_for(one["verdict"], parts[one["part"]]) for one in own}
        untested = {one["part"]: one["reason"] for one in own if points[one["part"]] is None}
        written[key] = Written(as_text(own[0]["student"]), points, by_reason(untested))
    for name, part in parts.items():
        passers = [row for row in rows if written.get(_key_of(row), Written()).points.get(name)]
        is_worth_the_same = any(
            row[name] == part.points or _is_total(row["total"], written[_key_of(row)].points)
            for row in passers
        )
        if passers and not is_worth_the_same:
            raise HanoiError(f"we cannot tell whether its points for {quoted(name)} were typed")
    return written


def _by_student(records: list[Row]) -> dict[Key, list[Row]]:
    found = defaultdict(list)
    for record in records:
        found[_key_of(record)].append(record)
    return found


def _decisions(rows: list[Row], written: Mapping[Key, Written]) -> dict[Key, Decision]:
    parts = {name for student in written.values() for name in student.points}
    decisions = {}
    for key, (row, *namesakes) in _by_student(rows).items():
        if not key[1]:
            raise HanoiError("it has a row with no student")
        if namesakes:
            raise HanoiError(f"it has several rows for {quoted(row['student'])}")
        if key in written:
            _refuse_stray_words(row, written[key], parts)
        decision = _decision(row, written.get(key, Written()), parts)
        if decision.points or decision.comment or decision.others:
            decisions[key] = decision
    return decisions


def _refuse_stray_words(row: Row, written: Written, parts: set[str]) -> None:
    """These cells are made anew. A name that has changed may have been sorted away from its id."""
    if as_text(row["student"]) != written.student:
        raise HanoiError(f"the id of {quoted(written.student)} stands beside another name")
    has_other_doubts = as_text(row.get("to_check")).split() not in ([], written.to_check.split())
    decided = as_text(row.get(column_for("decided", parts)))
    names_other_parts = not set(re.findall(r"\w+", decided)) <= set(
        re.findall(r"\w+", " ".join(parts))
    )
    if has_other_doubts or names_other_parts:
        raise HanoiError(
            f"your words about {quoted(written.student)} are not in the comment column"
        )


def _refuse_other_parts(decisions: Iterable[Decision], exercise: Exercise) -> None:
    parts = {part.name for part in exercise.parts}
    for decision in decisions:
        if gone := decision.points.keys() - parts:
            raise HanoiError(f"it has decisions for {quoted(min(gone))}, which is no longer a part")
        if taken := decision.others.keys() & parts:
            raise HanoiError(f"its column {quoted(min(taken))} now has the name of a part")


def _decision(row: Row, written: Written, parts: set[str]) -> Decision:
    """An emptied cell takes a decision back."""
    cells = {name: _points_in(row, name) for name in row if name in parts}
    if row["total"] is not None and not any(
        _is_total(row["total"], points) for points in (cells, written.points)
    ):
        raise HanoiError(f"the total of {quoted(row['student'])} is typed, and not a part's points")
    points = {
        name: cell
        for name, cell in cells.items()
        if cell is not None and (name in written.decided or cell != written.points.get(name))
    }
    comment, *ours = (column_for(name, parts) for name in ("comment", "decided", "late"))
    known = {*COLUMNS, *parts, comment, *ours}
    return Decision(
        as_text(row["student"]),
        as_text(row["student_id"]) or None,
        points,
        as_text(row.get(comment)),
        {name: cell for name, cell in row.items() if name not in known and cell is not None},
        written.is_outdated and bool(row.get("to_check")),
        written.fingerprint,
        written.listed_as,
    )


def _points_in(row: Row, part: str) -> float | None:
    if row[part] is None:
        return None
    try:
        points = float(as_text(row[part]).replace(",", "."))
    except ValueError:
        points = math.nan
    if not 0 <= points < math.inf:
        raise HanoiError(
            f"{quoted(row['student'])} has {quoted(row[part])} for {quoted(part)}, "
            "which is no number of points"
        )
    return int(points) if points.is_integer() else points


def _is_total(total: object, points: Mapping[str, float | None]) -> bool:
    is_a_formula = isinstance(total, str) and total.startswith("=")
    added = sum(filter(None, points.values()))
    return is_a_formula or (isinstance(total, int | float) and abs(total - added) < 1e-5)
