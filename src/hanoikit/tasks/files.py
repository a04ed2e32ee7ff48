"""Telling the kinds of record file apart. JSON Lines and CSV are read as a stream."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO, cast

from hanoikit.errors import HanoiError
from hanoikit.reading.decoding import Decoded
from hanoikit.tasks import json_files, sheets, workbooks
from hanoikit.tasks.records import MAX_RECORD, Record
from hanoikit.tasks.sheets import MAX_TITLE_LINES, Notify

GZIP, ZIP, OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_ARRAY = 1_000_000_000  # Characters. It is held whole.


def read_records(
    file: BinaryIO, name: str, keys: Sequence[str], encoding: str | None, notify: Notify
) -> Iterator[Record]:
    """A header is known by one of the `keys`. `notify` hears of guesses, and of rows left out."""
    buffered = (
        file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, file))
    )
    signature = buffered.peek(4)[:4]
    if signature == OLD_EXCEL:
        raise HanoiError("this is an .xls workbook, or one with a password; save it as .xlsx")
    if signature == ZIP:
        yield from workbooks.workbook_records(
            buffered.read(workbooks.MAX_WORKBOOK + 1), keys, notify
        )
        return
    unpacked = gzip.open(buffered) if signature.startswith(GZIP) else buffered  # noqa: SIM115
    text = Decoded(cast(BinaryIO, unpacked), encoding, strict=True)
    try:
        yield from _text_records(_lines(text), keys, notify)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise HanoiError("the .gz file is damaged, or is cut off") from None
    except HanoiError:
        if text.bad_line:
            shown = "standard input" if name == "-" else repr(name)
            raise HanoiError(f"cannot read {shown}: {text.complaint}") from None
        raise


def _text_records(lines: Iterator[str], keys: Sequence[str], notify: Notify) -> Iterator[Record]:
    top = list(islice(lines, MAX_TITLE_LINES))
    lines, opening = chain(top, lines), "".join(line[:10_000] for line in top)
    if not opening.strip():
        raise HanoiError("there are no records: the file is empty")
    opening = re.sub(rf"\A{json_files.COMMENTS}", "", opening)
    if not re.match(r"\{|\[.*\{", opening) and (header := _csv_header(top, keys)):
        return sheets.csv_records(lines, *header, notify)
    if re.match(r"\[(?![^\n]*\]\s*\n\s*\{)|\{ *\n", opening):
        return json_files.spread_records(_whole(lines), keys)
    if re.search(r"^[ \t]*\{", opening, re.MULTILINE):
        return json_files.line_records(lines, keys)
    raise HanoiError(f"there are no records: give JSON, or a sheet with a column named {keys[0]}")


def _csv_header(top: list[str], keys: Sequence[str]) -> tuple[int, str] | None:
    """The header's index, and the delimiter."""
    found = []
    for delimiter in ",;\t|":
        rows = sheets.csv_rows((line[:10_000] for line in top), 0, delimiter)
        if header := sheets.find_header(rows, keys):
            found.append((-header[0], header[1], delimiter))
    return min(found)[1:] if found else None


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    begun: list[str] = []
    for chunk in chunks:
        *whole, rest = newlines.decode(chunk).replace("\ufeff", "").split("\n")
        for line in whole:
            yield "".join([*begun, line, "\n"])
            begun = []
        begun.append(rest)
        if sum(map(len, begun)) > MAX_RECORD:
            raise HanoiError(f"a line is longer than the limit of {MAX_RECORD:,} characters")
    yield "".join(begun)


def _whole(lines: Iterable[str]) -> str:
    whole = io.StringIO()
    for line in lines:
        whole.write(line)
        if whole.tell() > MAX_ARRAY:
            raise HanoiError(f"the array has over {MAX_ARRAY:,} characters; use JSON Lines")
    return whole.getvalue()
