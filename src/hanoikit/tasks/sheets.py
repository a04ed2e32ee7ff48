"""Records as the rows of a sheet: a CSV file or an Excel workbook."""

import csv
import io
import math
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.notation.fields import is_blank
from hanoikit.output.tables import as_text
from hanoikit.output.workbook import MAX_ROWS
from hanoikit.tasks.records import (
    FIELDS,
    MAX_RECORD,
    Record,
    field_name,
    has_field,
    states_a_puzzle,
)
from hanoikit.words import quoted

MAX_TITLE_LINES = 50
MAX_WORKBOOK = 100_000_000  # Bytes, packed or unpacked.
TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|summe|gesamt|average|mean|итого|合计)\W*", re.IGNORECASE
)
UNCLOSED = "a quotation mark is not closed, or not doubled"

Notify = Callable[[str], None]


def find_header(rows: Iterable[Sequence[object]], keys: Sequence[str]) -> tuple[int, int] | None:
    """How well the best row does as a header, and its index. A title may come above it."""
    found = [
        (len({*map(field_name, cells)} & {*FIELDS}), -index)
        for index, cells in enumerate(rows)
        if has_field(cells, keys)
    ]
    return (max(found)[0], -max(found)[1]) if found else None


class Header:
    def __init__(self, cells: Sequence[object], notify: Notify) -> None:
        self._cells = ["" if is_blank(cell) else field_name(cell) for cell in cells]
        self._notify = notify
        if repeated := [name for name in self._cells if name and self._cells.count(name) > 1]:
            raise HanoiError(f"the header has two columns named {quoted(repeated[0])}; rename one")

    def __len__(self) -> int:
        return len(self._cells)

    def fields(self, cells: Sequence[Any]) -> dict[str, Any]:
        """A column without a name is kept under its number."""
        fields = {name: "" for name in self._cells if name}
        for index, cell in enumerate(cells):
            name = self._cells[index] if index < len(self) else ""
            if name or not is_blank(cell):
                fields[name or f"column {index + 1}"] = cell
        return fields

    def is_a_record(self, line: int, cells: Sequence[Any]) -> bool:
        """An empty row, a comment, the header again and a total are not."""
        filled = [str(cell).strip() for cell in cells if not is_blank(cell)]
        if not filled or [*map(field_name, filled)] == [*filter(None, self._cells)]:
            return False
        if TOTAL.fullmatch(filled[0]) and all(
            re.fullmatch(r"[\d\W]+", cell) for cell in filled[1:]
        ):
            self._notify(f"line {line} is a total, and is left out")
            return False
        return not (len(filled) == 1 and filled[0].startswith("#"))


def csv_records(
    lines: Iterator[str], first: int, delimiter: str, notify: Notify
) -> Iterator[Record]:
    """What is left of an answer with a stray quotation mark belongs to the same broken record."""
    rows = _csv_rows(islice(lines, first, None), first + 1, delimiter)
    header = Header(next(rows)[1] or (), notify)
    held: Record | None = None
    scrap: Record | None = None  # The first of the lines after `held` that are no rows.
    for line, cells in rows:
        if cells is not None and not header.is_a_record(line, cells):
            continue
        record = Record(line, header.fields(cells or ()), None if cells else UNCLOSED)
        if cells and any(map(str.strip, cells[len(header) :])):
            problem = f"more cells than columns; quote any that holds {delimiter!r}"
            record = record._replace(problem=problem)
        is_suspect = (
            held and cells and (scrap or held.problem == UNCLOSED or len(cells) < len(header))
        )
        if held and cells and is_suspect and _is_a_scrap(cells, record):
            scrap = scrap or record._replace(
                problem="it is no row; quote any cell of several lines"
            )
            if '"' in "".join(cells):
                held = held._replace(problem=UNCLOSED)
            continue
        yield from filter(None, [held, None if held and held.problem == UNCLOSED else scrap])
        held, scrap = record, None
    yield from filter(None, [held, None if held and held.problem == UNCLOSED else scrap])


def _is_a_scrap(cells: list[str], record: Record) -> bool:
    """A line of an answer: words, or a move such as [1,0,2], which may pass for a puzzle."""
    is_a_move = len(cells) > 2 and all(re.fullmatch(r"\W*\w{1,2}\W*|", cell) for cell in cells)
    return len(cells) == 1 or (is_a_move and all(cells[:3])) or not states_a_puzzle(record.fields)


def _csv_rows(
    lines: Iterator[str], line: int, delimiter: str
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its line. A broken one is None, and reading starts again on the next line."""
    again: deque[str] = deque()

    def feed(taken: list[str]) -> Iterator[str]:
        while (text := again.popleft() if again else next(lines, None)) is not None:
            taken.append(text)
            yield text.rstrip(" \n") + "\n"

    usual_limit = csv.field_size_limit(MAX_RECORD)  # Answers are long.
    try:
        while True:
            taken: list[str] = []
            try:
                cells = next(
                    csv.reader(feed(taken), delimiter=delimiter, skipinitialspace=True, strict=True)
                )
            except StopIteration:
                return
            except csv.Error:
                yield line, None
                again.extendleft(reversed(taken[1:]))
                line += 1
            else:
                yield line, cells
                line += len(taken)
    finally:
        csv.field_size_limit(usual_limit)


def workbook_records(content: bytes, keys: Sequence[str], notify: Notify) -> Iterator[Record]:
    """Of every sheet that has a header."""
    has_a_header = False
    for rows in _sheets(content):
        top = list(islice(rows, MAX_TITLE_LINES))
        if found := find_header(top, keys):
            has_a_header, first = True, found[1] + 1
            header = Header(top[first - 1], notify)
            for line, cells in enumerate(chain(top[first:], rows), first + 1):
                if header.is_a_record(line, cells):
                    fields = header.fields(cells)
                    # Whatever a student types is an answer, even if the cell took it for a number.
                    typed = (name for name in fields if has_field([name], keys))
                    yield Record(line, fields | {name: as_text(fields[name]) for name in typed})
    if not has_a_header:
        raise HanoiError(f"there are no records: no sheet has a column named {keys[0]}")


def _sheets(content: bytes) -> Iterator[Iterator[list[Any]]]:
    with _as_a_workbook():
        size = (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            if len(content) <= MAX_WORKBOOK
            else len(content)
        )
        if size > MAX_WORKBOOK:
            raise HanoiError(
                f"the workbook unpacks to over {MAX_WORKBOOK // 10**6} MB; save it as CSV"
            )
        import openpyxl  # Here, because it is slow to import.

        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return map(_rows_of, book.worksheets)


def _rows_of(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = sheet.iter_rows(values_only=True)
    for _ in range(MAX_ROWS):
        with _as_a_workbook():
            row = next(rows, None)
        if row is None:
            return
        yield list(map(_cell, row))
    raise HanoiError(f"a sheet has more than Excel's {MAX_ROWS:,} rows")


def _cell(value: object) -> object:
    if isinstance(value, str):  # A workbook spells a control character as _x001B_.
        return re.sub("_x(00[01][0-9A-F]|FFF[EF])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if math.isfinite(value) else str(value)
    return (
        value if value is None or isinstance(value, int) else str(value).removesuffix(" 00:00:00")
    )


@contextmanager
def _as_a_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            yield
    except HanoiError:
        raise
    except Exception:  # A damaged file raises whatever zipfile, the XML parser or openpyxl meets.
        raise HanoiError(
            "the file is no .xlsx workbook, or is damaged; save it as .xlsx or CSV"
        ) from None
