"""Records as JSON Lines or as a JSON array. A broken record is one row, and hides no other."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.tasks.records import FIELDS, Record, field_name, find_field
from hanoikit.words import quoted

MAX_DEPTH = 50
COMMENTS = r"(?:\s|(?:#|//).*|/\*(?s:.*?)\*/|```\w*)*+"
BETWEEN = re.compile(rf"{COMMENTS}(?:,{COMMENTS})*+")
OPENING = re.compile(r"[},\n]\s*(?=(\{\s*(?:\"[^\"\n]{0,100}\")?))")  # With its first key.

# Numbers that Python cannot hold, or that JSON cannot write, stay text.
JSON = json.JSONDecoder(
    strict=False,
    parse_int=lambda text: int(text) if len(text) < 600 else text,
    parse_float=lambda text: float(text) if math.isfinite(float(text)) else text,
    parse_constant=lambda name: None,
)


def line_records(lines: Iterable[str], keys: Sequence[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not re.match(r"\s*(?:$|#|//|```)", line):
            try:
                value = JSON.decode(line.strip().removesuffix(","))
            except (ValueError, RecursionError) as error:
                yield _not_json(number, error)
            else:
                yield _record(number, value, keys)


def spread_records(text: str, keys: Sequence[str]) -> Iterator[Record]:
    """An array's items, or objects that take several lines each."""
    position, line, counted, is_open = 0, 1, 0, False
    while (position := _skipped(text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        if text[position] == ("]" if is_open else "["):
            position, is_open = position + 1, not is_open
            continue
        try:
            value, position = _value_at(text, position)
        except (ValueError, RecursionError) as error:
            yield _not_json(line, error)
            position = _next_record(text, position, keys)
            is_open &= position < len(text)  # Or else this is where it was cut off.
        else:
            yield _record(line, value, keys)
    if is_open:
        line += text.count("\n", counted, len(text.rstrip()))
        yield Record(line, {}, "the file is cut off: its array has no closing ]")


def _skipped(text: str, position: int) -> int:
    between = BETWEEN.match(text, position)
    return between.end() if between else position


def _value_at(text: str, position: int) -> tuple[Any, int]:
    """In a growing window, because an error takes as long to make as the text before it is."""
    size = 1 << 12
    while True:
        window = text[position : position + size]
        try:
            value, length = JSON.raw_decode(window)
            return value, position + length
        except json.JSONDecodeError as error:
            is_cut = error.pos > size - 10 or error.msg.startswith("Unterminated")
            if len(window) < size or not is_cut:
                raise
        size *= 8


def _next_record(text: str, position: int, keys: Sequence[str]) -> int:
    """The next object that is whole and has an answer, or that opens as the broken one does."""
    opening = re.match(r'\{\s*"[^"\n]*"', text[position : position + 200])
    for found in OPENING.finditer(text, position + 1):
        try:
            if find_field(_value_at(text, found.end())[0], keys):
                return found.end()
        except (ValueError, RecursionError):
            if opening and found[1] == opening[0]:  # Unless it is an object inside that one.
                end = text.find(opening[0], found.end() + 1)
                body = text[found.end() :] if end == -1 else text[found.end() : end]
                if find_field(re.findall(r'(\w+)"?\s*:', body), keys):
                    return found.end()
    return len(text)


def _record(line: int, value: object, keys: Sequence[str]) -> Record:
    if not isinstance(value, dict):
        return Record(line, {}, "a record must be a JSON object")
    if _is_too_deep(value):
        return Record(line, {}, f"it is nested more than {MAX_DEPTH} deep")
    if not find_field(value, [*keys, *FIELDS[1:]]):
        for name, inner in value.items():
            if (
                isinstance(inner, list)
                and inner
                and isinstance(inner[0], dict)
                and find_field(inner[0], keys)
            ):
                raise HanoiError(
                    f"the records are inside the field {quoted(name)}; give that array on its own"
                )
    return Record(line, {field_name(name): field for name, field in value.items()})


def _is_too_deep(value: object, room: int = MAX_DEPTH) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return False
    return room == 0 or any(_is_too_deep(item, room - 1) for item in value)


def _not_json(line: int, error: Exception) -> Record:
    cause = re.sub("(?: starting)? at$", "", getattr(error, "msg", "it is nested too deeply"))
    return Record(line, {}, f"not valid JSON: {cause}")
