"""Writing rows of results: for people, as records, or as a workbook."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, BinaryIO

import click

from hanoikit.cli.destination import extension_of, write_text
from hanoikit.cli.options import output_option, together
from hanoikit.grading.report import FIELDS
from hanoikit.output.tables import csv_line, json_line
from hanoikit.output.workbook import write_workbook
from hanoikit.words import printable

ROW_HEADER = "id", "verdict", "moves", "reason"

format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "jsonl", "csv"]),
    help="Text for people (the default), or one record per row. -o FILE.xlsx writes a workbook.",
)
result_options = together(
    format_option,
    click.option(
        "--any-pegs", is_flag=True, help="Take any three names, and either other peg as the goal."
    ),
    click.option("--strict", is_flag=True, help="Take only the <answer> format of `hanoi tasks`."),
    click.option("--notation", metavar="TEMPLATE", help='Take the lines like "{disk}{target}".'),
    click.option("--episode", is_flag=True, help="Take all of a chat's moves, legal or not."),
    click.option("--encoding", metavar="NAME", help="The encoding of the files, such as cp1251."),
    output_option,
)


def chosen_format(
    name: str | None, output: str | None, usual: str = "text", implied: Iterable[str] = ("xlsx",)
) -> str:
    """Some extensions imply their format, unless another one is asked for."""
    extension = extension_of(output)
    return name or (extension if extension in implied else usual)


def write_records(file: BinaryIO, records: Iterable[Mapping[str, Any]], format_name: str) -> None:
    """`records` may be gone through several times."""
    if format_name == "jsonl":
        write_text(file, map(json_line, records))
        return
    names = [*{name: None for record in records for name in record}] or ["id", *FIELDS]
    if format_name == "xlsx":
        write_workbook(file, {"hanoi": (names, records)})
        return
    lines: Iterable[str] = chain(
        [csv_line(names)], (csv_line(map(record.get, names)) for record in records)
    )
    if file.isatty():  # A file keeps every character, but a terminal would obey some.
        lines = ("\n".join(map(printable, line.split("\n"))) for line in lines)
    write_text(file, lines)


def row_cells(row: Mapping[str, Any]) -> tuple[object, ...]:
    return row["id"], row["verdict"], row["length"], row["reason"]
