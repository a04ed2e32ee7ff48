"""Files of records: JSON Lines, a JSON array or CSV. A broken record never hides another."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError

MAX_TITLE_LINES = 50
FIELDS = ("id", "disks", "pegs", "rules", "start", "goal", "optimum", "prompt", "answer")

# Python will not turn very long numbers into integers. They stay text.
JSON = json.JSONDecoder(
    strict=False,
    parse_int=lambda text: int(text) if len(text) < 600 else text,
    parse_constant=lambda name: None,
)


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]
    problem: str | None = None


def read_records(text: str) -> Iterator[Record]:
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "")
    text = re.sub(r"\A(\s*)```\w*\n((?s:.*))\n```\s*\Z", r"\1\n\2", text)  # Copied from a chat.
    if not text.strip():
        raise HanoiError("there are no records: the file is empty")
    if not re.match(r"\s*(\{|\[.*\{)", text) and (table := _find_header(text)):
        return _csv_records(text, *table)
    if re.match(r"\s*(\[(?![^\n]*\]\s*\n\s*\{)|\{ *\n)", text):
        return _spread_records(text)
    if re.search(r"^[ \t]*\{", text, re.MULTILINE):
        return _line_records(text)
    raise HanoiError(
        "there are no records: give JSON Lines, a JSON array, or CSV with a column named answer"
    )


def _record(line: int, value: object) -> Record:
    if not isinstance(value, dict):
        return Record(line, {}, "a record must be a JSON object")
    return Record(line, {_field_name(name): field for name, field in value.items()})


def _field_name(name: str) -> str:
    return name.strip().lower() if name.strip().lower() in FIELDS else name.strip()


def _not_json(line: int, error: Exception) -> Record:
    return Record(line, {}, f"not valid JSON: {getattr(error, 'msg', 'it is nested too deeply')}")


def _line_records(text: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield _record(number, JSON.decode(line.strip().removesuffix(",")))
            except (ValueError, RecursionError) as error:
                yield _not_json(number, error)


def _spread_records(text: str) -> Iterator[Record]:
    """An array's items, or objects that take several lines each, read one by one."""
    line, counted = 1, 0
    position = text.index("[") + 1 if text.lstrip().startswith("[") else 0
    while start := re.compile(r"[^\s,\]]").search(text, position):
        position = start.start()
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = JSON.raw_decode(text, position)
            yield _record(line, value)
        except (ValueError, RecursionError) as error:
            yield _not_json(line, error)
            following = re.compile(r"(?:[},]\s*|\n[ \t]*)(?=\{)").search(text, position + 1)
            position = following.end() if following else len(text)


def _find_header(text: str) -> tuple[int, str] | None:
    """The header's line, counted from 0, and the delimiter. A title may come above it."""
    found = []
    for index, line in enumerate(islice(io.StringIO(text), MAX_TITLE_LINES)):
        for delimiter in ",;\t|":
            names = [_field_name(cell.strip(' "\n')) for cell in line.split(delimiter)]
            if "answer" in names:
                found.append((-len(set(names) & set(FIELDS)), index, delimiter))
    return min(found)[1:] if found else None


def _csv_records(text: str, header_index: int, delimiter: str) -> Iterator[Record]:
    lines = io.StringIO(text).readlines()
    header, index = _csv_row(lines, header_index, delimiter)
    names = [_field_name(name) for name in header or ()]
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise HanoiError(f"the header has two columns named {repeated[0]!r}; rename one")
    while index < len(lines):
        line = index + 1
        cells, index = _csv_row(lines, index, delimiter)
        if cells is None:
            yield Record(line, {}, "a quotation mark is not closed, or not doubled")
        elif any(map(str.strip, cells)) and list(map(_field_name, cells)) != names:
            fields = {name: cell for name, cell in zip(names, cells, strict=False) if name}
            too_many = any(map(str.strip, cells[len(names) :]))
            problem = f"more cells than columns; quote any that holds {delimiter!r}"
            yield Record(line, fields, problem if too_many else None)


def _csv_row(lines: list[str], index: int, delimiter: str) -> tuple[list[str] | None, int]:
    """The row that starts at that line, or None if it is broken; and where the next one starts."""
    rest = (lines[place].rstrip(" \n") + "\n" for place in range(index, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    usual_limit = csv.field_size_limit(2**31 - 1)  # Answers are long.
    try:
        return next(reader), index + reader.line_num
    except csv.Error:
        return None, index + 1
    finally:
        csv.field_size_limit(usual_limit)
