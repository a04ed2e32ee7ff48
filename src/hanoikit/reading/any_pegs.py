"""Finding three peg names that nobody has told us."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice

from hanoikit.reading.sheet import Sheet
from hanoikit.reading.tokens import CASED, WORDS

WORD = re.compile(rf"[{CASED}\d_]+|[^\W\d_{CASED}]+|[-=]+>|\S")

Pair = tuple[str, str]


def discover_names(sheet: Sheet) -> list[str]:
    """Pegs are the three words that take turns on both sides of one link, such as "to"."""
    pairs: dict[tuple[str, ...], Counter[Pair]] = defaultdict(Counter)
    for piece in islice(sheet.pieces, 500):
        found = WORD.findall(piece.text[:2000].casefold())
        words = tuple(word for word in found if WORDS.get(word) not in ("k", ""))
        names = [
            index
            for index, word in enumerate(words)
            if word[0].isalnum() and WORDS.get(word) not in ("f", "t", "d")
        ]
        for place, source in enumerate(names):
            for target in names[place + 1 : place + 6]:
                if words[source] != words[target]:
                    pairs[words[source + 1 : target]][words[source], words[target]] += 1

    best = max(pairs, key=lambda link: _merit(link, pairs[link]), default=())
    return _likeliest(pairs[best])


def _on_both_sides(pairs: Collection[Pair]) -> set[str]:
    return {source for source, _ in pairs} & {target for _, target in pairs}


def _likeliest(pairs: Counter[Pair]) -> list[str]:
    uses, both = Counter(name for pair in pairs.elements() for name in pair), _on_both_sides(pairs)
    return sorted(uses, key=lambda name: (name not in both, -uses[name]))[:3]


def _merit(link: tuple[str, ...], pairs: Counter[Pair]) -> tuple[int, int, bool, int]:
    names = set(_likeliest(pairs))
    among = [pair for pair in pairs if names.issuperset(pair)]
    points = link == ("to",) or (len(link) == 1 and link[0].endswith((">", "→")))
    return len(_on_both_sides(among)), len(among), points, sum(map(pairs.__getitem__, among))
