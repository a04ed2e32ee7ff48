"""How a list is worded. A line that strays from that is prose, or a move gone wrong."""

import re
from collections import Counter
from collections.abc import Sequence

from hanoikit.reading.mentions import LABELLED, Mention, disk_columns
from hanoikit.reading.tokens import Tokens

CONNECTIVES = {"move", "then", "next", "now", "and", "first", "finally", "last", "lastly", "step"}
HEADINGS = {"goal", "task", "problem", "objective", "solving", "solve", "solved", "hanoi"}
HELPER_PEG = {"using", "via", "aux", "auxiliary", "spare", "helper"}


def is_about_a_tower(mention: Mention, alone: bool) -> bool:
    """As in "move 4 disks from A to B", or "from A to C using B"."""
    if LABELLED in mention.numbers and not re.search("D(?!n$)", _head(mention).shape):
        return False
    before = mention.before.shape + mention.phrase.shape[:2]
    return bool(
        ("D" in _head(mention).shape and mention.way != "row")
        or (alone and re.search("nw?D", before))
        or HELPER_PEG.intersection(mention.after.words[:3])
    )


class Style:
    """What the mentions of one list have in common."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        often = max(2, len(mentions) / 10)
        wordings = Counter(map(_wording, mentions))
        self._wordings = {wording for wording, count in wordings.items() if count >= often}
        labels = Counter(word for mention in mentions for word in set(mention.before.wording()))
        self._words = CONNECTIVES.union(
            *self._wordings, (word for word, count in labels.items() if count >= often)
        )
        self.columns = disk_columns(mentions)
        with_disks = sum(self.disk(mention) is not None for mention in mentions)
        self._names_disks = with_disks > len(mentions) / 2
        endings = Counter(mention.after.shape[-1:] for mention in mentions)
        self.endings = {ending for ending, count in endings.items() if count >= len(mentions) / 3}
        sizes = Counter(_values(mention) for mention in mentions if mention.way == "row")
        self._rows = Counter(_wording(mention) for mention in mentions if mention.way == "row")
        self._is_in_sentences = sizes.total() < len(mentions) / 2
        self._row_sizes = {size for size, count in sizes.items() if count == max(sizes.values())}

    def disk(self, mention: Mention) -> int | None:
        for column, number in mention.numbers.items():
            if column in self.columns:
                return int(number[:18])
        return None

    def is_introduced(self, mention: Mention) -> bool:
        """Whether a prompt or other words come first on its line."""
        return not self._words.issuperset(mention.before.wording())

    def fits(self, mention: Mention) -> bool:
        if mention.way == "row" and mention.source.isdecimal():
            prompted = self.is_introduced(mention) and _values(mention) - 1 in self._row_sizes
            if _values(mention) not in self._row_sizes and not prompted:
                return False  # 3,2 among triples has lost a number.
        if mention.way == "row" and self._is_in_sentences and self._rows[_wording(mention)] < 2:
            return False  # What is left of a sentence that breaks off.
        if mention.after.shape.endswith(":") and ":" not in self.endings:
            return False  # A heading.
        if {"wait", "oops"}.intersection(mention.after.words):
            return False  # It may be taken back.
        strange = [word for word in _head(mention).wording() if word not in self._words]
        if LABELLED in mention.numbers:
            return len(strange) <= 1 or not self._wordings
        if HEADINGS.difference(self._words).intersection(mention.before.words):
            return False
        if _wording(mention) in self._wordings:
            return True
        if not self._wordings and mention.way == "link":
            return True
        return not strange and (not self._names_disks or self.disk(mention) is not None)


def resembles(tokens: Tokens, move: Tokens) -> bool:
    """Whether a piece has most of the tokens of a move, and little else."""
    ours, theirs = Counter(tokens.skeleton()), Counter(move.skeleton())
    shared = (ours & theirs).total()
    return "•" in ours and tokens.shape != "n" and 2 * shared >= 0.66 * (ours + theirs).total()


def _head(mention: Mention) -> Tokens:
    """What comes before the phrase, but after any prompt or label."""
    return mention.before.cut(max(map(mention.before.shape.rfind, ":?")) + 1)


def _wording(mention: Mention) -> tuple[str, ...]:
    return _head(mention).wording() + mention.phrase.wording()


def _values(mention: Mention) -> int:
    return sum(map(mention.phrase.shape.count, "nprx"))
