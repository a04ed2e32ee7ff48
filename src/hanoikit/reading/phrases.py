"""Finding a source and a target in a piece: by English words, an arrow, a learnt link, or a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoikit.reading.namings import Naming
from hanoikit.reading.tokens import VALUE, Tokens

# "peg A", "top of A", "source A"
PLACE = rf",?[w:=#(\[{{]{{0,4}}(?:rw?[:(]?(?=[np]))?(?P<%s>{VALUE})"
SOURCE, TARGET = PLACE % "source", PLACE % "target"
BARE_SOURCE = rf"(?<!{VALUE}>)(?P<source>(?<!d)(?<!d#)n|[prx])[)\]}}]?"  # Not the 2 of "disk 2".
FROM_TO = re.compile(rf"f{SOURCE}[^fto]{{0,8}}[to]{{1,2}}{TARGET}")
TO_FROM = re.compile(rf"[to]{TARGET}[^ft]{{0,8}}f{SOURCE}")
POINTING = re.compile(rf"{BARE_SOURCE}[w\-]{{0,3}}[t>]+[)\]]?{TARGET}(?!>)")
POINTING_BACK = re.compile(rf"(?P<target>{VALUE})<{SOURCE}")
BRACKETED_ROW = re.compile(rf"[(\[{{](?P<row>{VALUE}(?:[,.;]?{VALUE}){{1,3}}),?[)\]}}]")
BARE_ROW_BACKWARD = re.compile(rf"[,|;.]?(?P<row>{VALUE}(?:[-,|;:/]?{VALUE})+)")  # It ends a line.
ENGLISH = {"and", "or", "is", "are", "has", "holds", "contains", "with", "using", "via", "as"}


class Phrase(NamedTuple):
    """Where a source and a target stand among a piece's tokens."""

    source: int
    target: int
    start: int
    stop: int
    way: str  # "words", "link" or "row"


def in_words(tokens: Tokens) -> list[Phrase]:
    """English and arrows."""

    def find(pattern: re.Pattern[str]) -> list[Phrase]:
        return [
            Phrase(match.start("source"), match.start("target"), *match.span(), "words")
            for match in pattern.finditer(tokens.shape)
        ]

    found = max(find(FROM_TO), find(TO_FROM), key=len) or find(POINTING) or find(POINTING_BACK)
    # A remark on the same line as a list in brackets is not the list.
    return [] if len(BRACKETED_ROW.findall(tokens.shape)) > 4 * len(found) + 2 else found


def in_rows(tokens: Tokens, trailing: int) -> list[Phrase]:
    """Values with no words between. The pegs are the last two, but for `trailing` more."""
    spans = [row.span("row") for row in BRACKETED_ROW.finditer(tokens.shape)]
    if not spans and (row := BARE_ROW_BACKWARD.match(tokens.shape[::-1])):
        start = len(tokens.shape) - row.end()
        if not tokens.shape.endswith("f", 0, start):  # "from B t" is a sentence that breaks off.
            spans = list(_bare_rows(row["row"][::-1], start))
    phrases = []
    for start, stop in spans:
        values = [index for index in range(start, stop) if tokens.shape[index] in "nprx"]
        if 2 + trailing <= len(values) <= 5:
            source, target = values[-2 - trailing :][:2]
            others = [tokens.shape[index] for index in values if index not in (source, target)]
            if set(others) <= {"n"}:
                phrases.append(Phrase(source, target, start, stop, "row"))
    return phrases


def _bare_rows(row: str, start: int) -> Iterator[tuple[int, int]]:
    """One row, or several if its separators say so: `A C, A B, C B`."""
    values = [start + value.start() for value in re.finditer(VALUE, row)]
    joints = re.split(VALUE, row)[1:-1]
    for width in 2, 3:
        inner = {joint for index, joint in enumerate(joints, 1) if index % width}
        outer = set(joints[width - 1 :: width])
        divided = inner != outer or ("n" not in row and width == 2)
        if len(values) % width == 0 and len(inner) == len(outer) == 1 and divided:
            for first in range(0, len(values), width):
                yield values[first], values[first + width - 1] + 1
            return
    yield start, start + len(row)


def trailing_values(rows: Mapping[Tokens, int], namings: Sequence[Naming]) -> int:
    """1 if the disk comes after the pegs, which shows when only that reading has two pegs a row."""

    def sound(trailing: int) -> int:
        return sum(
            count
            for tokens, count in rows.items()
            for phrase in in_rows(tokens, trailing)
            if _are_pegs(
                pair := (tokens.words[phrase.source], tokens.words[phrase.target]), namings
            )
            and pair[0] != pair[1]
        )

    return int(sound(1) > 1.2 * sound(0))


def links_in(tokens: Tokens) -> Iterator[tuple[tuple[str, ...], Phrase]]:
    """Each short run of words that stands between two values."""
    values = [value.start() for value in re.finditer(VALUE, tokens.shape)]
    has_words = "w" in tokens.shape
    for index, source in enumerate(values):
        for target in values[index + 1 : index + 4]:
            between = tokens.cut(source + 1, target)
            is_one_letter = has_words and between.shape in ("p", "x")  # As in "de A a C".
            if is_one_letter or re.fullmatch(r"(?=.*[wo])[^ndD]{1,8}", between.shape):
                yield between.words, Phrase(source, target, source, target + 1, "link")


def learn_link(
    pieces: Mapping[Tokens, int], namings: Sequence[Naming]
) -> tuple[tuple[str, ...], int]:
    """The words that most often stand between two changing pegs, in any language, and how often."""
    pairs: dict[tuple[str, ...], Counter[tuple[str, str]]] = defaultdict(Counter)
    lateness = {}
    for tokens, count in pieces.items():
        for link, phrase in links_in(tokens):
            pair = tokens.words[phrase.source], tokens.words[phrase.target]
            if ENGLISH.isdisjoint(link) and _are_pegs(pair, namings):
                pairs[link][pair] += count
                lateness[link] = phrase.target - len(tokens.words)

    def merit(link: tuple[str, ...]) -> tuple[int, ...]:
        sources, targets = map(set, zip(*pairs[link], strict=True))
        changing = (len(sources) > 1) + (len(targets) > 1)
        differing = all(source != target for source, target in pairs[link])
        return pairs[link].total() * (1 + changing), differing, lateness[link], len(link)

    # What is always between the same two pegs is a row of labels, such as A B C.
    links = [link for link in pairs if len(pairs[link]) > 1 or pairs[link].total() == 1]
    best = max(links, key=merit, default=())
    return best, pairs[best].total()


def by_link(tokens: Tokens, link: tuple[str, ...]) -> list[Phrase]:
    found = [phrase for words, phrase in links_in(tokens) if words == link]
    # In "de A a A a B" the phrases would overlap.
    return found[:1] + [after for before, after in pairwise(found) if before.stop <= after.start]


def _are_pegs(pair: tuple[str, str], namings: Sequence[Naming]) -> bool:
    return any(pair[0] in naming.pegs and pair[1] in naming.pegs for naming in namings)
