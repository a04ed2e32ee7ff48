"""Every mention of a move in a section of the sheet, with the disk that it names."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from hanoikit.reading import phrases
from hanoikit.reading.namings import Naming
from hanoikit.reading.phrases import Phrase
from hanoikit.reading.tokens import WORDS, Tokens

SAMPLE = 2000  # So many pieces are enough to show how a list is written.
LABELLED_DISK = re.compile(r"(?:d[:=#.(\[]{0,2}|D(?=n[f:]))(n)")

Column = tuple[str, ...]  # Where a number stands: the skeleton between it and the pegs.
LABELLED: Column = ("disk",)


class Mention(NamedTuple):
    """A phrase, with the tokens before and after it that belong to it."""

    source: str
    target: str
    way: str
    numbers: dict[Column, str]
    before: Tokens
    phrase: Tokens
    after: Tokens


def find_mentions(
    pieces: Mapping[int, Tokens], counts: Counter[int], namings: Sequence[Naming], disks: int
) -> dict[int, list[Mention]]:
    found = {piece: phrases.in_words(tokens) for piece, tokens in pieces.items()}

    def unexplained() -> dict[int, Tokens]:
        return {piece: tokens for piece, tokens in pieces.items() if not found[piece]}

    def sample() -> Counter[Tokens]:
        weights: Counter[Tokens] = Counter()
        for piece, tokens in islice(unexplained().items(), SAMPLE):
            weights[tokens.cut(0, 5000)] += counts[piece]
        return weights

    in_english = sum(len(found[piece]) * counts[piece] for piece in found)
    link, times = phrases.learn_link(sample(), namings)
    if times >= min(2, max(1, disks)) and times > in_english / 3:
        found |= {piece: phrases.by_link(tokens, link) for piece, tokens in unexplained().items()}
    trailing = phrases.trailing_values(sample(), namings)
    found |= {piece: phrases.in_rows(tokens, trailing) for piece, tokens in unexplained().items()}
    return {piece: _mentions(pieces[piece], some) for piece, some in found.items() if some}


def _mentions(tokens: Tokens, found: list[Phrase]) -> list[Mention]:
    """Share out the tokens between phrases: at a separator, or else as the first phrase has it."""
    cuts = [0]
    for one, other in pairwise(found):
        between = tokens.shape[one.stop : other.start]
        separator = re.search(r"[)\]}](?=[,(\[{])", between) or re.search("[,;.|]", between)
        unseparated = one.stop if found[0].start else other.start
        cuts.append(one.stop + separator.end() if separator else unseparated)
    return [
        Mention(
            tokens.words[phrase.source],
            tokens.words[phrase.target],
            phrase.way,
            _numbers(tokens, phrase, start, stop),
            tokens.cut(start, phrase.start),
            tokens.cut(phrase.start, phrase.stop),
            tokens.cut(phrase.stop, stop),
        )
        for phrase, (start, stop) in zip(found, pairwise([*cuts, len(tokens.words)]), strict=True)
    ]


def _numbers(tokens: Tokens, phrase: Phrase, start: int, stop: int) -> dict[Column, str]:
    """The numbers near a phrase that may be its disk, the likeliest first."""
    first, last = sorted((phrase.source, phrase.target))
    start, stop = max(start, first - 16), min(stop, last + 7)
    labelled = [
        label.start(1)
        for label in LABELLED_DISK.finditer(tokens.shape, start, stop)
        if label.start(1) not in (first, last)
    ]
    if labelled:
        nearest = min(labelled, key=lambda index: (index > last, abs(index - first)))
        return {LABELLED: tokens.words[nearest]}
    numbers = {}
    for index in *range(last - 1, start - 1, -1), *range(last + 1, min(stop, last + 4)):
        counts_something = index and tokens.words[index - 1] in ("step", "depth", "level", "total")
        if tokens.shape[index] == "n" and index != first and not counts_something:
            between = tokens.cut(index + 1, last) if index < last else tokens.cut(last, index)
            numbers[between.skeleton()] = tokens.words[index]
    return numbers


def disk_columns(mentions: Sequence[Mention]) -> dict[Column, set[str]]:
    """The columns that hold disks, with their values. A step number keeps rising."""
    values: dict[Column, list[str]] = defaultdict(list)
    for mention in mentions:
        for column, number in mention.numbers.items():
            values[column].append(number)

    only_rows = all(mention.way == "row" and not mention.before.wording() for mention in mentions)

    def holds_disks(column: Column, numbers: list[str]) -> bool:
        if only_rows and len(mentions) <= 2:  # Too few to show a trend, so can they be steps?
            return "".join(numbers) not in ("0", "1", "01", "12")
        if len(set(numbers)) == 1:  # A base case, or a bug; but not "move 1 disk" or "[1]".
            is_count = bool(column) and WORDS.get(column[0], column[0]) in ("d", "D", "]")
            return numbers[0] == "1" and len(numbers) > 1 and not is_count
        sizes = [(len(number), number) for number in numbers]
        rises = sum(after > before for before, after in pairwise(sizes)) / (len(sizes) - 1)
        return 0.1 < rises < 0.75

    return {
        column: set(numbers)
        for column, numbers in values.items()
        if column == LABELLED or holds_disks(column, numbers)
    }
