"""A piece as tokens, and as a shape: one letter for each token, for patterns to match.

n  a number       p  a peg's name      r  a role, such as "source"    x  another single letter
f  from           t  to                o  on                          >  <  arrows
d  disk           D  disks             k  "peg" and the like          w  any other word
~  an ellipsis    Other punctuation stands for itself.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from hanoikit.reading.namings import ROLES, SIDES

VALUE = "[nprx]"  # What might be a peg.

WORDS = {
    word: kind
    for kind, words in {
        "f": "from off",
        "t": "to onto into towards",
        "o": "on",
        "d": "disk disc ring plate block disco disque scheibe диск",
        "D": "disks discs rings plates blocks discos disques dischi scheiben диска дисков",
        "k": "peg rod pole post pillar tower stack needle column",
        "": "the of no number id size none null nil empty ' \" ` * _ $ \\ ‘ ’ “ ” « »",
        "p": " ".join(SIDES),
        "r": " ".join(ROLES),
        ">": "→ ⇒ ⟶ ⟹ ➔ ➜ ➝ ➞ ➡ ⇨ ↦ ▶ rightarrow longrightarrow",
        "<": "← ⇐ ⟵ ⬅ leftarrow",
        "~": "... .... ⋮ ⋯",
        "-": "– — −",
        ",": "& 、",
    }.items()
    for word in words.split()
}
LATIN = "a-z\u00df-\u00f6\u00f8-\u024f\u1e00-\u1eff"
CASED = LATIN + "\u0370-\u052f"
# As in PegA, or in "to CMove disk 2".
GLUED_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z](?![A-Za-z]))|(?<=\b[A-Z])(?=[A-Z][a-z]{2})")
KEY = r"""(?<![a-z=])(?:%s)[ _]?(?:peg|rod|tower)?["']?\s?[:=](?!=)"""
REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # Comments, but not an ellipsis that begins one.
        (r"(?<![^\s,\]])(?:#|//) +(?![\d#])(\.\.\.)?(?=\w|\(|$| ).*", r"\1"),
        (r"^\W{0,20}(?:\d+\.)?\d+[.)]\s", ""),  # List numbers.
        (r"^[^:?]{0,80}\b(?:enter|how many|number of|input)\b[^:?]{0,80}[:?]", ""),  # Prompts.
        (r"(?:tower|stack|pile) of (?=\d|size|height)|dis[ck]\(s\)|sub-?tower", " disks, "),
        (r"\\(?:text\w*|math\w*)\{|</?(?:b|i|td|code|strong|span)>", " "),
        (r"~~[^~]{1,200}~~|(?<=\d)(?:st|nd|rd|th)\b", ""),  # Struck out, and 3rd.
        (r"\b([a-z]) ?-+> ?(\d+) ?-+> ?([a-z])\b", r"disk \2 \1 -> \3"),
        (KEY % "source|src|origin|start|from", " from "),
        (KEY % "target|destination|dest|dst|end|to", " to "),
    ]
]


class Tokens(NamedTuple):
    words: tuple[str, ...]
    shape: str

    def without(self, pattern: str | re.Pattern[str]) -> "Tokens":
        """The tokens that are left when each match in the shape is cut out."""
        shape = re.sub(pattern, lambda match: " " * len(match[0]), self.shape)
        if shape == self.shape:
            return self
        words = (word for word, kind in zip(self.words, shape, strict=True) if kind != " ")
        return Tokens(tuple(words), shape.replace(" ", ""))

    def cut(self, start: int, stop: int | None = None) -> "Tokens":
        return Tokens(self.words[start:stop], self.shape[start:stop])

    def wording(self) -> tuple[str, ...]:
        """The words alone, without numbers, pegs or punctuation."""
        return tuple(word for word, kind in zip(*self, strict=True) if kind in "wftodD")

    def skeleton(self) -> tuple[str, ...]:
        """What stays the same from one move to the next."""
        return tuple("•" if kind in "nprx" else word for word, kind in zip(*self, strict=True))


class Tokenizer:
    def __init__(self, names: Collection[str]) -> None:
        self._kinds = WORDS | {name: "p" for name in names if not name.isdecimal()}
        self._splits_capitals = all(len(name) == 1 for name in names)
        peg = "|".join(map(_whole_word, sorted(names, key=len, reverse=True)))
        self._token = re.compile(
            rf"""{peg} | \d+ | [{CASED}]+ | (?:(?!{peg})[^\W\d_{CASED}])+ | \.{{3,}}
                | [-=—─]{{1,9}} (?:\(?\d+\)?-{{1,9}})? >+ | <[-=]+ | \S""",
            re.VERBOSE,
        )
        letters = re.escape("".join(name for name in names if len(name) == 1 and name.isalpha()))
        self._glued_pairs = re.compile(rf"[\W\d]*(?:[{letters or '.'}]{{2}}\b[\W\d]*)+")

    def plain(self, text: str) -> Tokens:
        return self._split(self._folded(text))

    def tidied(self, text: str) -> Tokens:
        """Without what is never part of a move, and with keys such as `source=` put into words."""
        text = self._folded(text)
        for pattern, replacement in REWRITES:
            text = pattern.sub(replacement, text)
        if self._glued_pairs.fullmatch(text):
            text = re.sub(r"([^\W\d])([^\W\d])", r"(\1 \2)", text)  # AC AB CB
        return self._split(text).without("k")

    def _folded(self, text: str) -> str:
        if self._splits_capitals:
            text = GLUED_CAPITAL.sub(" ", text)
        return text.casefold()

    def _split(self, text: str) -> Tokens:
        words = self._token.findall(text)
        kinds = {word: self._kind(word) for word in set(words)}
        return Tokens(tuple(filter(kinds.get, words)), "".join(map(kinds.__getitem__, words)))

    def _kind(self, word: str) -> str:
        if word in self._kinds:
            return self._kinds[word]
        if word.isdecimal():
            return "n"
        if unicodedata.category(word[0])[0] in "LM":
            return "x" if len(word) == 1 and word.isascii() else "w"
        return ">" if word.endswith(">") else "-" if word == "~" else word[0]


def _whole_word(name: str) -> str:
    """A pattern for a name. Scripts that use no spaces may touch it: 从A到C."""

    def neighbour(edge: str) -> str:
        if edge.isdecimal():
            return r"\d"
        return f"[{LATIN}]" if edge.isascii() else f"[{CASED}]"

    return f"(?<!{neighbour(name[0])}){re.escape(name)}(?!{neighbour(name[-1])})"
