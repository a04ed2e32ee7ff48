"""The places where an answer says that its list is: in a tag, after `moves =`, or in a fence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hanoikit.reading.sheet import Piece, Sheet

MARKS = {
    "<answer>": "<",
    "</answer>": ">",
    "</think>": "!",
    "```": "`",
    "moves": "=",
    '"moves': "=",
}


class Candidate(NamedTuple):
    places: range
    where: str  # For people. Empty if nothing marks it.
    is_block: bool = False
    is_closed: bool = True


def candidates(sheet: Sheet) -> Iterator[Candidate]:
    """Where to look, in order. Later ones come first, and thinking aloud comes last."""
    letters = [ord(_mark(piece)) for piece in sheet.pieces]
    is_plain = not any(piece.is_markup for piece in sheet.pieces)
    marks = (
        " " * len(sheet.ids) if is_plain else bytes(map(letters.__getitem__, sheet.ids)).decode()
    )
    for start in dict.fromkeys([marks.rfind("!") + 1, 0]):
        for tag in reversed(list(re.compile("<([^<>]*)(>?)").finditer(marks, start))):
            yield from _blocks(sheet, marks, range(*tag.span(1)))
            yield Candidate(range(*tag.span(1)), ", in the answer tag", is_closed=bool(tag[2]))
        yield from _blocks(sheet, marks, range(start, len(marks)))
        yield Candidate(range(start, len(marks)), "")


def _mark(piece: Piece) -> str:
    if piece.is_markup:
        return next(mark for text, mark in MARKS.items() if piece.text.casefold().startswith(text))
    return " "


def _blocks(sheet: Sheet, marks: str, places: range) -> list[Candidate]:
    blocks = []
    for fence in re.compile("`([^`]*)(`?)").finditer(marks, places.start, places.stop):
        inside = range(*fence.span(1))
        is_code = any(
            re.match(r"\s*(?:def|function|void) ", sheet.pieces[piece].text)
            for piece in set(sheet.part(inside))
        )
        if "=" not in fence[1] and not is_code:
            blocks.append(Candidate(inside, ", in the fenced block", True, bool(fence[2])))
    for assignment in re.compile("=( *)").finditer(marks, places.start, places.stop):
        inside, depth = range(*assignment.span(1)), 0
        for count, piece in enumerate(sheet.part(inside), 1):
            text = sheet.pieces[piece].text.partition(" #")[0]
            if (depth := depth + text.count("[") - text.count("]")) <= 0:
                inside = inside[:count]
                break
        blocks.append(Candidate(inside, ", in the list of moves", True, depth <= 0))
    return sorted(blocks, key=lambda block: -block.places.start)
