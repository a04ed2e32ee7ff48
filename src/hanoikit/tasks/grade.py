"""Grading task records: each has its own puzzle, and an answer to it."""

import re
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.grading.checking import check
from hanoikit.grading.report import Report
from hanoikit.grading.verdict import unreadable
from hanoikit.notation.names import are_default, read_pegs
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Unreadable
from hanoikit.tasks.records import FIELDS, Record
from hanoikit.words import quoted

BROKEN = "broken_record"


Row = dict[str, Any]  # An id, a report's fields, and any others.


def row_of(name: object, report: Report, others: dict[str, Any] | None = None) -> Row:
    row = {"id": name} | vars(report)
    row["position"] = report.position and str(report.position)
    for field, value in (others or {}).items():
        while field in row:  # The user's own `length`, say, must not be lost.
            field = f"input_{field}"
        row[field] = value
    return row


def grade(record: Record, any_pegs: bool = False, strict: bool = False) -> Row:
    given = {name: value for name, value in record.fields.items() if not _is_blank(value)}
    own = {name: value for name, value in record.fields.items() if name not in FIELDS}
    name, disks = given.get("id", f"line {record.line}"), None
    try:
        if record.problem:
            raise HanoiError(record.problem)
        puzzle = puzzle_of(given)
        disks = puzzle.disks
        report = _report(puzzle, record.fields, any_pegs, strict)
    except HanoiError as error:
        broken = Unreadable(
            f"the record on line {record.line} is broken: {error}", BROKEN, record.line
        )
        report = unreadable(broken, None)
    return row_of(name, report, {"disks": disks, **own})


def puzzle_of(fields: dict[str, Any]) -> Puzzle:
    stated = {
        name: _as_meant(fields[name])
        for name in ("disks", "pegs", "rules", "start", "goal")
        if name in fields
    }
    if isinstance(stated.get("pegs"), str):  # A list, as a table tool writes it into a cell.
        stated["pegs"] = re.sub(r"""[][()"']""", "", stated["pegs"])
    if "pegs" in stated:
        pegs = read_pegs(stated["pegs"])
        if are_default(pegs):  # Records always spell out the default names.
            stated["pegs"] = len(pegs)
    return Puzzle(**stated)


def _report(puzzle: Puzzle, fields: dict[str, Any], any_pegs: bool, strict: bool) -> Report:
    if "answer" not in fields:
        raise HanoiError("it has no field named answer")
    answer = fields["answer"]
    if _is_blank(answer):
        return unreadable(Unreadable("the answer is empty", "no_moves"), puzzle)
    if not isinstance(answer, str | list):
        raise HanoiError(f"an answer is text or a list of moves, not {quoted(answer)}")
    return check(puzzle, answer, any_pegs=any_pegs, strict=strict)


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _as_meant(value: Any) -> Any:
    """Spreadsheets and data frames turn 3 into 3.0."""
    whole = (
        re.fullmatch(r"\s*(\d{1,9})[.,]0+\s*", str(value))
        if isinstance(value, str | float)
        else None
    )
    return int(whole[1]) if whole else value
