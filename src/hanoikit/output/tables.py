"""Records as JSON Lines, as CSV, or as a table for people."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from hanoikit.output.views import columns
from hanoikit.words import digits, printable

MAX_WIDTH = 40  # A longer cell pushes the rest of its row aside.
# JSON allows these as they are, but a terminal would obey them.
CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def json_line(record: Mapping[str, object]) -> str:
    fields = (f"{_json(name)}: {_json(value)}" for name, value in record.items())
    return CONTROLS.sub(lambda sign: f"\\u{ord(sign[0]):04x}", f"{{{', '.join(fields)}}}\n")


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().removesuffix("\r\n") + "\n"


def table(rows: Sequence[Sequence[object]]) -> str:
    return "".join(table_lines(lambda: rows))


def table_lines(rows: Callable[[], Iterable[Sequence[object]]]) -> Iterator[str]:
    """The rows are asked for twice, first for the widths, so that they need not be held."""

    def texts() -> Iterator[list[str]]:
        return ([printable(as_text(value)) for value in row] for row in rows())

    widths: dict[int, int] = {}
    for row in texts():
        for index, cell in enumerate(row[:-1]):
            widths[index] = min(MAX_WIDTH, max(widths.get(index, 0), columns(cell)))
    for row in texts():
        padded = (cell + " " * (widths[at] - columns(cell)) for at, cell in enumerate(row[:-1]))
        yield "  ".join([*padded, row[-1]]).rstrip() + "\n"


def as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else _json(value)


def _json(value: object) -> str:
    return digits(value) if type(value) is int else json.dumps(value, ensure_ascii=False)


def _cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return "'" * is_formula + as_text(value)
