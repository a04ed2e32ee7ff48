"""What `check` and `grade` print."""

from collections.abc import Iterable
from typing import Any

import click

from hanoikit.cli.options import output_option, together
from hanoikit.grading.report import FIELDS
from hanoikit.output.tables import csv_line, json_line, table
from hanoikit.tasks.grade import Result, Tally

result_options = together(
    click.option(
        "--format",
        "format_name",
        type=click.Choice(["text", "jsonl", "csv"]),
        default="text",
        help="For people (the default), or one record an answer.",
    ),
    click.option(
        "--any-pegs", is_flag=True, help="Take any three names, and either other peg as goal."
    ),
    output_option,
)


def as_records(results: list[Result], format_name: str) -> Iterable[str]:
    records = list(map(_record, results))
    if format_name == "jsonl":
        return map(json_line, records)
    names = [*dict.fromkeys(["id", *FIELDS, *(name for record in records for name in record)])]
    return [csv_line(names), *(csv_line(map(record.get, names)) for record in records)]


def as_rows(results: list[Result]) -> str:
    rows = [(name, report.verdict, report.length, report.reason) for name, report, _ in results]
    return table([("id", "verdict", "moves", "reason"), *rows])


def as_summary(field: str, tallies: Iterable[tuple[str, Tally]]) -> str:
    header = field, "answers", "solved", "optimal", "unreadable", "median first illegal"
    rows = [
        (key, *counts, "-" if median is None else f"{median:.1f}".removesuffix(".0"))
        for key, (*counts, median) in tallies
    ]
    return table([header, *rows])


def _record(result: Result) -> dict[str, Any]:
    record = {"id": result.id} | {name: getattr(result.report, name) for name in FIELDS}
    record["position"] = record["position"] and str(record["position"])
    for name, value in result.fields.items():
        while name in record:  # The user's own `length`, say, must not be lost.
            name = f"input_{name}"
        record[name] = value
    return record
