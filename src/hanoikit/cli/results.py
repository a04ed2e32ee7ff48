"""What `check` and `grade` print."""

from collections.abc import Iterable

import click

from hanoikit.cli.options import output_option, together
from hanoikit.output.tables import csv_line, json_line, table
from hanoikit.tasks.grade import Row
from hanoikit.tasks.summary import Tally

format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "jsonl", "csv"]),
    default="text",
    help="For people (the default), or one record per row.",
)
result_options = together(
    format_option,
    click.option(
        "--any-pegs", is_flag=True, help="Take any three names, and either other peg as goal."
    ),
    click.option(
        "--strict",
        is_flag=True,
        help="Take only the format that the prompts ask for; guess nothing.",
    ),
    output_option,
)


def as_records(records: list[Row], format_name: str) -> Iterable[str]:
    if format_name == "jsonl":
        return map(json_line, records)
    names = [*dict.fromkeys(name for record in records for name in record)]
    return [csv_line(names), *(csv_line(map(record.get, names)) for record in records)]


def as_rows(records: list[Row]) -> str:
    rows = [(row["id"], row["verdict"], row["length"], row["reason"]) for row in records]
    return table([("id", "verdict", "moves", "reason"), *rows])


def as_summary(field: str, tallies: Iterable[tuple[str, Tally]]) -> str:
    header = field, "answers", "solved", "optimal", "unreadable", "median first illegal"
    rows = [
        (key, *counts, "-" if median is None else f"{median:.1f}".removesuffix(".0"))
        for key, (*counts, median) in tallies
    ]
    return table([header, *rows])
