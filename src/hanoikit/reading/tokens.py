"""A line as tokens, and patterns over their kinds.

A pattern is a regular expression in which a name stands for one token of that kind, punctuation
stands for itself, and spaces mean nothing. `FROM [VALUE] TO [VALUE]` matches "from peg A to 3".
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from hanoikit.reading.vocabulary import TOKEN_WORDS

KINDS = {  # Each with an example.
    "NUMBER": "12",
    "PEG": "A",
    "ROLE": "source",
    "LETTER": "x",
    "FROM": "from",
    "TO": "onto",
    "ON": "on",
    "OR": "or",
    "DISK": "ring",
    "DISKS": "discs",
    "WORD": "move",
    "ARROW": "-->",
    "BACK_ARROW": "←",
    "ELLIPSIS": "...",
}
GROUPS = {"VALUE": "NUMBER PEG ROLE LETTER", "SPEECH": "FROM TO ON OR DISK DISKS WORD"}
_SIGNS = dict(zip(KINDS, ascii_lowercase, strict=False)) | {"NOISE": ""}
_SIGNS |= {group: "".join(map(_SIGNS.__getitem__, some.split())) for group, some in GROUPS.items()}
_VALUES, _SPEECH = _SIGNS["VALUE"], _SIGNS["SPEECH"]
_KNOWN = {word: _SIGNS[kind] for kind, words in TOKEN_WORDS.items() for word in words.split()}
_KNOWN |= (
    dict.fromkeys("'\"`*_$\\‘’“”«»", "") | dict.fromkeys("–—−─━~", "-") | {"&": ",", "、": ","}
)

LATIN = "a-z\u00df-\u00f6\u00f8-\u024f\u1e00-\u1eff"
CASED = LATIN + "\u0370-\u052f"
ARROWS = "\u2190-\u21ff\u25b6-\u25bb\u2794-\u27bf"
ANY_VALUE = "•"


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"[A-Z_]{2,}", lambda name: _SIGNS[name[0]], source).replace(" ", ""))


class Tokens(NamedTuple):
    words: tuple[str, ...]
    shape: str  # A sign for each token's kind. Only `pattern` knows which.

    def has(self, source: str) -> re.Match[str] | None:
        return pattern(source).search(self.shape)

    def all(self, source: str) -> list[re.Match[str]]:
        return list(pattern(source).finditer(self.shape))

    def only(self, source: str) -> list[str]:
        """The word at the start of each match."""
        return [self.words[match.start()] for match in self.all(source)]

    def cut(self, start: int, stop: int | None = None) -> "Tokens":
        return Tokens(self.words[start:stop], self.shape[start:stop])

    def without(self, start: int, stop: int) -> "Tokens":
        words, shape = self
        return Tokens(words[:start] + words[stop:], shape[:start] + shape[stop:])

    @property
    def wording(self) -> tuple[str, ...]:
        """The words alone, without numbers, pegs or punctuation."""
        return tuple([word for word, sign in zip(*self, strict=True) if sign in _SPEECH])

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def skeleton(self) -> tuple[str, ...]:
        """What stays the same from one move to the next."""
        return tuple(
            [ANY_VALUE if sign in _VALUES else word for word, sign in zip(*self, strict=True)]
        )


@lru_cache(maxsize=64)
def tokenizer(names: tuple[str, ...]) -> Callable[[str], Tokens]:
    """Splits text that is in lower case, and knows the pegs by these names."""
    own = {name: _SIGNS["PEG"] for name in names if not name.isdecimal()}
    peg = "|".join(map(_whole_word, sorted(own, key=len, reverse=True))) or "(?!)"
    token = re.compile(
        rf"""{peg} | \d+ | [{CASED}]+ | (?:(?!{peg})[^\W\d_{CASED}])+ | \.{{3,}}
            | \|? [-=~—─━]{{1,9}} \\? (?:>+|[{ARROWS}]) | <[-=]+ | >+ | \S""",
        re.VERBOSE,
    )

    def split(text: str) -> Tokens:
        words = token.findall(text)
        signs = [own.get(word) or _sign(word) for word in words]
        return Tokens(
            tuple(word for word, sign in zip(words, signs, strict=True) if sign), "".join(signs)
        )

    return split


@lru_cache(maxsize=1 << 14)
def _sign(word: str) -> str:
    if word in _KNOWN:
        return _KNOWN[word]
    if word.isdecimal():
        return _SIGNS["NUMBER"]
    if unicodedata.category(word[0])[0] in "LM":
        return _SIGNS["LETTER" if len(word) == 1 and word.isascii() else "WORD"]
    if word.startswith(("...", "⋮", "⋯")):
        return _SIGNS["ELLIPSIS"]
    name = unicodedata.name(word[-1], "")
    is_arrow = "ARROW" in name or "POINT" in name
    if word[0] == "<" or (is_arrow and name.count("LEFT") > name.count("RIGHT")):
        return _SIGNS["BACK_ARROW"]
    if word[-1] == ">" or (is_arrow and name.count("RIGHT") > name.count("LEFT")):
        return _SIGNS["ARROW"]
    return word[0]


def _whole_word(name: str) -> str:
    """A pattern for a name. Scripts that use no spaces may touch it: 从A到C."""

    def neighbour(edge: str) -> str:
        return r"\d" if edge.isdecimal() else f"[{LATIN if edge.isascii() else CASED}]"

    return f"(?<!{neighbour(name[0])}){re.escape(name)}(?!{neighbour(name[-1])})"
