"""Reading an answer whose three peg names nobody has told us."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, pairwise

from hanoikit.notation.names import folded
from hanoikit.puzzle import Puzzle
from hanoikit.reading import read, vocabulary
from hanoikit.reading.answer import NO_MOVE, Answer
from hanoikit.reading.given import Given, read_given
from hanoikit.reading.lines import line_of
from hanoikit.reading.regions import regions
from hanoikit.reading.text import Text
from hanoikit.reading.tokens import CASED

WORD = re.compile(rf"[{CASED}\d_]+|[^\W\d_{CASED}]+|[-=]+>|[^\s'\"`*]")
NOISE = set(vocabulary.TOKEN_WORDS["NOISE"].split())
NO_NAMES = {"from", "to", *vocabulary.DISK_NOUNS}
USUAL_ORDER = " ".join([*vocabulary.SIDES, *vocabulary.ROLES]).split()

Pair = tuple[str, str]


def read_either(content: Text | Given, puzzle: Puzzle) -> Answer:
    return read_given(content, puzzle) if isinstance(content, Given) else read(content, puzzle)


def read_any_pegs(content: Text | Given, disks: int) -> tuple[Answer, Puzzle]:
    """Take the names that most moves use. The first move shows the start."""

    def read_from(start: str) -> tuple[Answer, Puzzle]:
        puzzle = Puzzle(disks, pegs=names, start=start, goal=names[1 if start == names[2] else 2])
        return read_either(content, puzzle), puzzle

    choices = tuple("ABC"), tuple("123"), tuple("012"), _own_names(content)
    names, sources = max(((it, _sources(content, it)) for it in choices), key=lambda it: len(it[1]))
    answer, puzzle = read_from(sources[0] if sources else names[0])
    first = next(answer.moves(), NO_MOVE)[1]
    return read_from(first) if first in names and first != puzzle.start.tower else (answer, puzzle)


def _sources(content: Text | Given, names: tuple[str, ...]) -> list[str]:
    """Of what may be moves between these pegs, at both ends of the answer."""
    pegs = {folded(name): name for name in names}

    def fitting(pairs: Iterable[Pair]) -> list[str]:
        return [pegs[pair[0]] for pair in pairs if len({*pair} & {*pegs}) == 2]

    if isinstance(content, Given):
        return [it for row in content.rows[:500] for it in fitting(pairwise(map(folded, row)))[-1:]]
    sources: list[str] = []
    places = regions(content)[-1].places
    for piece in dict.fromkeys([*content.part(places[:250]), *content.part(places[-250:])]):
        readings = line_of(content.pieces[piece].text[:2000], (*pegs,)).readings.values()
        fits = [fitting(it.pegs for it in some) for some in readings]
        sources.extend(sorted(fits, key=len)[-1] if fits else [])
    return sources


def _own_names(content: Text | Given) -> tuple[str, ...]:
    if isinstance(content, Given):
        parts = (part for row in content.rows for part in row if isinstance(part, str))
        words = [folded(part) for part in parts if not part.isdecimal()]
    else:
        words = _discovered(content)
    found = [it.upper() if len(it) == 1 else it for it in words if re.fullmatch(r"\w{1,99}", it)]
    names = [*dict.fromkeys([*found, *"ABC"])][:3]
    if set(names) <= set(USUAL_ORDER):
        return tuple(sorted(names, key=USUAL_ORDER.index))
    return tuple(
        sorted(names) if len({name[:-1] for name in names}) == 1 and names[0].isascii() else names
    )


def _discovered(text: Text) -> list[str]:
    """Pegs are the three words that take turns on both sides of one link, such as "to"."""
    pairs: dict[tuple[str, ...], Counter[Pair]] = defaultdict(Counter)
    told = set()  # Pairs that end a line, which says little else or speaks of a move.
    for piece in islice(text.pieces, 500):
        words = tuple(
            word for word in WORD.findall(piece.text[:2000].casefold()) if word not in NOISE
        )
        for source, target in _places(words):
            pairs[words[source + 1 : target]][words[source], words[target]] += 1
            is_about_a_move = (
                (not source and "to" not in words)
                or len(words[source]) == 1
                or not {"move", *vocabulary.DISK_NOUNS}.isdisjoint(words[:3])
            )
            if is_about_a_move and target >= len(words) - 2:
                told.add((words[source], words[target]))
    link = max(pairs, key=lambda link: _merit(link, pairs[link]), default=())
    both, different, points, _ = _merit(link, pairs[link])
    is_sure = (both and different > 2) or (points and not told.isdisjoint(pairs[link]))
    return _likeliest(pairs[link]) if is_sure else []


def _places(words: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    names = [at for at, word in enumerate(words) if word[0].isalnum() and word not in NO_NAMES]
    for count, source in enumerate(names, 1):
        yield from ((source, at) for at in names[count : count + 5] if words[source] != words[at])


def _on_both_sides(pairs: Collection[Pair]) -> set[str]:
    return {source for source, _ in pairs} & {target for _, target in pairs}


def _likeliest(pairs: Counter[Pair]) -> list[str]:
    """The three names, in the order in which they first appear."""
    uses, both = Counter(name for pair in pairs.elements() for name in pair), _on_both_sides(pairs)
    best = sorted(uses, key=lambda name: (name not in both, -uses[name]))[:3]
    return [name for name in uses if name in best]


def _merit(link: tuple[str, ...], pairs: Counter[Pair]) -> tuple[int, int, bool, int]:
    names = set(_likeliest(pairs))
    among = [pair for pair in pairs if names.issuperset(pair)]
    points = link == ("to",) or (len(link) == 1 and link[0].endswith((">", "→")))
    return len(_on_both_sides(among)), len(among), points, sum(map(pairs.__getitem__, among))
