"""Grading task records: each has its own puzzle, and an answer to it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.grading.checking import mark, unreadable
from hanoikit.grading.report import Report
from hanoikit.notation.names import are_default, read_pegs
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Unreadable
from hanoikit.tasks.records import FIELDS, Record
from hanoikit.words import quoted

BROKEN = "broken_record"


class Result(NamedTuple):
    id: object
    report: Report
    fields: dict[str, Any]  # The number of disks, and the user's own fields.


def grade(record: Record, any_pegs: bool = False) -> Result:
    given = {name: value for name, value in record.fields.items() if not _is_blank(value)}
    own = {name: value for name, value in record.fields.items() if name not in FIELDS}
    name, disks = given.get("id", f"line {record.line}"), None
    try:
        if record.problem:
            raise HanoiError(record.problem)
        puzzle = puzzle_of(given)
        disks = puzzle.disks
        report = _report(puzzle, record.fields, any_pegs)
    except HanoiError as error:
        broken = Unreadable(
            f"the record on line {record.line} is broken: {error}", BROKEN, record.line
        )
        report = unreadable(broken, None).report
    return Result(name, report, {"disks": disks, **own})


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


def _report(puzzle: Puzzle, fields: dict[str, Any], any_pegs: bool) -> Report:
    if "answer" not in fields:
        raise HanoiError("it has no field named answer")
    answer = fields["answer"]
    if _is_blank(answer):
        return unreadable(Unreadable("the answer is empty", "no_moves"), puzzle).report
    if not isinstance(answer, str | list):
        raise HanoiError(f"an answer is text or a list of moves, not {quoted(answer)}")
    return mark(puzzle, answer, any_pegs).report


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


class Tally(NamedTuple):
    answers: int
    solved: int
    optimal: int
    unreadable: int
    median_first_illegal: float | None


def tally(reports: list[Report]) -> Tally:
    verdicts = [report.verdict for report in reports]
    firsts = [report.first_illegal for report in reports if report.first_illegal]
    return Tally(
        len(reports),
        sum(report.solved for report in reports),
        verdicts.count("optimal"),
        verdicts.count("unreadable"),
        median(firsts) if firsts else None,
    )


def tally_by(keyed: Iterable[tuple[str, Report]]) -> dict[str, Tally]:
    """A tally for each key, in natural order: 9 comes before 10."""
    groups = defaultdict(list)
    for key, report in keyed:
        groups[key].append(report)
    in_order = sorted(groups, key=lambda key: re.sub(r"\d+", lambda run: run[0].zfill(20), key))
    return {key: tally(groups[key]) for key in in_order}
