"""Records as the rows of a sheet, under a header, and reading those from CSV."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.notation.fields import is_blank
from hanoikit.tasks.records import (
    FIELDS,
    MAX_RECORD,
    Record,
    field_name,
    find_field,
    states_a_puzzle,
)
from hanoikit.words import quoted

MAX_TITLE_LINES = 50
TOTAL = re.compile(
    r"(?:(?:\w+ |sub)?totals?|sum|summe|gesamt|average|mean|итого|合计)\W*", re.IGNORECASE
)
FIGURE = re.compile(r"\W*(?:\d+(?:[.,]\d+)*\W*)?")  # One number, not a list of moves.
NO_ROW = "it is no row; quote any cell of several lines"
UNCLOSED = "a quotation mark is not closed, or not doubled"

Notify = Callable[[str], None]


def find_header(
    rows: Iterable[tuple[int, Sequence[object] | None]], keys: Sequence[str]
) -> tuple[int, int] | None:
    """How well the best row does as a header, and its line. A title may come above it."""
    found = [
        (len({*map(field_name, cells)} & {*FIELDS}), -line)
        for line, cells in rows
        if cells and find_field(cells, keys)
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
        if TOTAL.fullmatch(filled[0]) and all(map(FIGURE.fullmatch, filled[1:])):
            self._notify(f"line {line} is a total, and is left out")
            return False
        return not (len(filled) == 1 and filled[0].startswith(("#", "```")))


def csv_records(
    lines: Iterator[str], first: int, delimiter: str, notify: Notify
) -> Iterator[Record]:
    """What is left of an answer with a stray quotation mark belongs to the same broken record."""
    rows = csv_rows(islice(lines, first, None), first + 1, delimiter)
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
        if held and cells:
            may_continue = scrap or held.problem == UNCLOSED or len(cells) < len(header)
            if may_continue and _is_a_scrap(cells, record, len(header)):
                scrap = scrap or record._replace(problem=NO_ROW)
                if '"' in "".join(cells):
                    held = held._replace(problem=UNCLOSED)
                continue
        yield from _finished(held, scrap)
        held, scrap = record, None
    yield from _finished(held, scrap)


def _finished(held: Record | None, scrap: Record | None) -> Iterator[Record]:
    """The scraps after an unclosed quotation mark are part of that record."""
    if held:
        yield held
        if scrap and held.problem != UNCLOSED:
            yield scrap


def _is_a_scrap(cells: list[str], record: Record, width: int) -> bool:
    """A line of an answer: words, or a move such as [1,0,2], which may pass for a puzzle."""
    is_a_move = len(cells) > 2 and all(re.fullmatch(r"\W*\w{1,2}\W*|", cell) for cell in cells)
    if len(cells) == 1 or (is_a_move and all(cells[:3])):
        return True
    is_a_full_row = len(cells) == width > 2 and '"' not in "".join(cells)
    return not (is_a_full_row or states_a_puzzle(record.fields))


def csv_rows(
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
