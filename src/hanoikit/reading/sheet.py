"""Text as a sheet of pieces. A piece is a line, or a part of one that markup sets off.

A long answer repeats a few lines again and again. So each different piece is kept once, all work on
pieces is done once for each, and the text itself is an array of their ids.
"""

import html
import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain, islice
from typing import NamedTuple

from hanoikit.reading.answer import Unreadable
from hanoikit.words import quoted

MAX_LINE = 40_000_000
LONG_LINE = 20_000

INVISIBLE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|[\ufeff\u200b-\u200f\ufe0f\0]")
MARKUP = re.compile(
    r"""( (?a: </?answer> | </think> ) | ```+ (?:\w+\s*$)?
        | moves \s{0,9} = \s{0,9} (?=\[) | "moves" \s{0,9} : \s{0,9} (?=\[) )
      | </?(?:br|p|li|tr|div|pre)\s?/?> | \\n
      | (?<=[\])}]\]) (?=[.,;`*]*\s+[a-z]{2})  # Prose that goes on after a list has closed.
    """,
    re.IGNORECASE | re.VERBOSE,
)
# One move that a pretty-printer has spread out, a value a line.
SPREAD = re.compile(r"""[\[{]\n(?:[ \t]*(?:["']?\w+["']?: ?)?["']?\w+["']?,?\n){2,6}[ \t]*[\]}]""")
LIST_JOINTS = [re.compile(r"(?<=[\])}]), ?(?=[\[({])"), re.compile(r"[;.] "), re.compile(", ?")]


class Piece(NamedTuple):
    text: str
    is_markup: bool
    ends_line: bool


class Sheet:
    """Numbers of `long_digits` or more can only count lines, so all become 999..., and repeat."""

    def __init__(self, chunks: Iterable[str], long_digits: int) -> None:
        self.ids = array("I")
        self._long_number = re.compile("[1-9]" + "[0-9]" * (long_digits - 1) + "+")
        self.long_number = "9" * long_digits
        known = _KnownLines()
        for text in _whole_lines(chunks):
            if "[" in text or "{" in text:
                text = SPREAD.sub(_gathered, text)
            lines = text.split("\n")
            if not all(map(known.__contains__, lines)):
                lines = self._long_number.sub(self.long_number, text).split("\n")
            self.ids.extend(chain.from_iterable(map(known.__getitem__, lines)))
        self.pieces = list(known.piece_ids)

    def part(self, places: range) -> Iterable[int]:
        """The ids at those places, without a copy."""
        return memoryview(self.ids)[places.start : places.stop]

    def at(self, place: int) -> Piece:
        return self.pieces[self.ids[place]]

    def line(self, place: int) -> int:
        ends = [piece.ends_line for piece in self.pieces]
        if all(ends):
            return 1 + place
        return 1 + sum(map(ends.__getitem__, islice(self.ids, place)))

    def unreadable(self, place: int, fault: str, cause: str) -> Unreadable:
        line = self.line(place)
        text = self.at(place).text.strip().replace(self.long_number, "...")
        return Unreadable(f"line {line}, {quoted(text)}, {cause}", fault, line)


class _KnownLines(dict[str, list[int]]):
    """The ids of each line's pieces."""

    def __init__(self) -> None:
        self.piece_ids: dict[Piece, int] = {}

    def __missing__(self, line: str) -> list[int]:
        ids = self.piece_ids
        self[line] = [ids.setdefault(piece, len(ids)) for piece in _pieces(line)]
        return self[line]


def _pieces(line: str) -> Iterator[Piece]:
    line = unicodedata.normalize("NFKC", INVISIBLE.sub("", line).replace("……", "..."))
    line = re.sub(r"&[a-z]{2,6};", lambda entity: html.unescape(entity[0]), line)
    texts = [
        (text, index % 2 == 1)
        for index, stretch in enumerate(MARKUP.split(line))
        if stretch and not stretch.isspace()
        for text in _shortened(stretch)
    ] or [("", False)]
    for index, (text, is_markup) in enumerate(texts, 1):
        yield Piece(text, is_markup, index == len(texts))


def _shortened(text: str) -> list[str]:
    """A very long line is a list. Cut at its joints, its pieces repeat as lines do."""
    if len(text) > LONG_LINE:
        for joint in LIST_JOINTS:
            if len(items := joint.split(text)) > len(text) / 200:
                return items
    return [text]


def _gathered(spread: re.Match[str]) -> str:
    """The move on one line. Filler lines follow, so that later ones keep their numbers."""
    return spread[0].replace("\n", " ") + "\n," * spread[0].count("\n")


def _whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The same text in chunks of whole lines, each without its last newline."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    rest, lines = "", 0
    for chunk in chunks:
        rest += (chunk := newlines.decode(chunk))
        if len(rest) > MAX_LINE and "\n" not in rest[-MAX_LINE - 1 :]:
            line = 1 + lines + rest.count("\n")
            message = f"line {line} is longer than the limit of {MAX_LINE:,} characters"
            raise Unreadable(message, "too_long", line)
        if "\n" in chunk:
            # Do not cut inside a move that is spread over several lines.
            tail = max(0, len(rest) - 400)
            opening = max(rest.rfind("[\n", tail), rest.rfind("{\n", tail))
            if (cut := rest.rfind("\n", 0, opening if opening >= 0 else None)) >= 0:
                yield rest[:cut]
                lines += rest.count("\n", 0, cut + 1)
                rest = rest[cut + 1 :]
    yield rest
