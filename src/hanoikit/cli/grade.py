"""hanoi grade"""

import sys
from pathlib import Path

import click

from hanoikit.cli.console import note, standard_input, status_line
from hanoikit.cli.destination import destination, write_text
from hanoikit.cli.results import as_records, as_rows, as_summary, result_options
from hanoikit.errors import HanoiError
from hanoikit.grading.checking import refuse_bad_options
from hanoikit.output.tables import as_text
from hanoikit.reading.decoding import decoded
from hanoikit.tasks.grade import BROKEN, Row, grade
from hanoikit.tasks.records import Record, read_records
from hanoikit.tasks.summary import tally, tally_by
from hanoikit.words import counted, printable, quoted


@click.command("grade")
@click.argument("file")
@click.option("--by", default="disks", metavar="FIELD", help="Sum up by this field, not by disks.")
@result_options
def command(
    file: str, by: str, format_name: str, any_pegs: bool, strict: bool, output: str | None
) -> int:
    """Check a file of answers, each to its own puzzle.

    FILE has task records with an answer added: JSON Lines, a JSON array or CSV. Use - for standard
    input.

    \b
    Examples:
      hanoi grade answers.jsonl
      hanoi grade answers.jsonl --by model
      hanoi grade class.csv --format csv -o marks.csv
    """
    refuse_bad_options(None, any_pegs, strict)
    with standard_input("task records") if file == "-" else Path(file).open("rb") as source:
        records = list(read_records("".join(decoded(source))))
    field = _field_named(by, records)
    results = []
    with destination(output) as written:
        with status_line() as show:
            for record in records:
                results.append(grade(record, any_pegs, strict))
                show(f"grading: {len(results):,} of {len(records):,}")
        summary = _summary(field, records, results)
        if format_name == "text":
            write_text(written, [as_rows(results), "\n", summary])
        else:
            write_text(written, as_records(results, format_name))
    if format_name != "text":
        print(summary, end="", file=sys.stderr)
    broken = [row["line"] for row in results if row["fault"] == BROKEN]
    if broken:
        note(
            f"{counted(len(broken), 'broken record')}, from line {broken[0]}; each has its own row"
        )
    return 2 if broken else 0


def _field_named(name: str, records: list[Record]) -> str:
    known = [*dict.fromkeys(["disks", *(field for record in records for field in record.fields)])]
    for field in sorted(known, key=lambda field: field != name):
        if field.casefold() == name.casefold():
            return field
    choices = printable(", ".join(known[:20]))
    raise HanoiError(f"no record has a field {quoted(name)}; --by takes one of {choices}")


def _summary(field: str, records: list[Record], results: list[Row]) -> str:
    keyed = (
        (as_text((record.fields | {"disks": row["disks"]}).get(field)).strip() or "(none)", row)
        for record, row in zip(records, results, strict=True)
    )
    total = tally(results)
    return as_summary(field, [*tally_by(keyed).items(), ("all", total)])
