"""Records as JSON Lines, as CSV, or as a table for people."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence

from hanoikit.output.views import columns
from hanoikit.words import digits, printable


def json_line(record: Mapping[str, object]) -> str:
    fields = (f"{_json(name)}: {_json(value)}" for name, value in record.items())
    return f"{{{', '.join(fields)}}}\n"


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().removesuffix("\r\n") + "\n"


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[printable(as_text(value)) for value in row] for row in rows]
    widths = [min(40, max(map(columns, column))) for column in zip(*cells, strict=True)]
    padded = (
        [cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in cells
    )
    return "".join("  ".join(row).rstrip() + "\n" for row in padded)


def as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else _json(value)


def _json(value: object) -> str:
    return digits(value) if type(value) is int else json.dumps(value, ensure_ascii=False)


def _cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return "'" * is_formula + as_text(value)
