"""Records from an Excel workbook."""

import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.notation.fields import is_blank
from hanoikit.output.tables import as_text
from hanoikit.output.workbook import MAX_ROWS
from hanoikit.tasks.records import (
    Record,
    has_field,
)
from hanoikit.tasks.sheets import MAX_TITLE_LINES, Header, Notify, find_header
from hanoikit.words import quoted

MAX_WORKBOOK = 100_000_000  # Bytes, packed or unpacked.


def workbook_records(content: bytes, keys: Sequence[str], notify: Notify) -> Iterator[Record]:
    """Of every sheet that has a header. If there are several, a record says which is its own."""
    sheets = []
    for title, rows in _sheets(content):
        top = list(islice(rows, MAX_TITLE_LINES))
        if found := find_header(top, keys):
            sheets.append((title, found[1] + 1, chain(top[found[1] :], rows)))
        elif any(not is_blank(cell) for cells in top for cell in cells):
            notify(f"the sheet {quoted(title)} has no column named {keys[0]}, and is left out")
    if not sheets:
        raise HanoiError(f"there are no records: no sheet has a column named {keys[0]}")
    for title, first, rows in sheets:
        header, is_told = Header(next(rows), notify), False
        for line, cells in enumerate(rows, first + 1):
            if header.is_a_record(line, cells):
                fields = header.fields(cells)
                if not is_told and (is_told := len(fields) > len(header.fields(()))):
                    notify(
                        f"row {line} has cells without a header, which are no part of its answer"
                    )
                # Whatever a student types is an answer, even if the cell took it for a number.
                fields |= {
                    name: as_text(fields[name]) for name in fields if has_field([name], keys)
                }
                yield Record(line, {"sheet": title} | fields if len(sheets) > 1 else fields)


def _sheets(content: bytes) -> list[tuple[str, Iterator[list[Any]]]]:
    too_large = HanoiError(f"the workbook unpacks to over {MAX_WORKBOOK // 10**6} MB; use CSV")
    if len(content) > MAX_WORKBOOK:
        raise too_large
    with _as_a_workbook():
        if (
            sum(it.file_size for it in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MAX_WORKBOOK
        ):
            raise too_large
        import openpyxl  # Here, because it is slow to import.

        values, typed = (
            openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=data_only
            ).worksheets
            for data_only in (True, False)
        )
    return [
        (sheet.title, _rows_of(sheet, other)) for sheet, other in zip(values, typed, strict=True)
    ]


def _rows_of(values: Any, typed: Any) -> Iterator[list[Any]]:
    """A formula stands for its value. If that was never worked out, it stays as it was typed."""
    for sheet in values, typed:
        sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = zip(values.iter_rows(values_only=True), typed.iter_rows(values_only=True), strict=True)
    for _ in range(MAX_ROWS + 1):  # One more, to see the end of a full sheet.
        with _as_a_workbook():
            pair = next(rows, None)
        if pair is None:
            return
        yield [_cell(text if value is None else value) for value, text in zip(*pair, strict=True)]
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
