"""Guessing which Windows code page some bytes are in, by whether they then spell likely words."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

# The letters beyond a to z of each language. A word keeps to one of them.
WESTERN = (
    "àâçéèêëîïôûùüÿœ",
    "äöüßé",
    "áéíóúüñ",
    "áàâãçéêíóôõú",
    "àèéìòù",
    "æøåé",
    "åäöéšž",
    "áéíóúýþðæö",
)
CENTRAL = "áčďéěíňóřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ", "áäčďéíĺľňóôŕšťúýž", "äöüß"
# What ń, č, ě, ś and ć look like when they are taken for Western letters.
NOT_WESTERN = re.compile(r"ñ(?![aeiouáéíóúü])|è[aoiuk]|ì\w|œ(?![uid])|\wiæ\b|ù\w|õ(?!e)")
PUNCTUATION = "\xa0‘’“”„«»–—…•·°×÷±§©®€£¥¿¡½¼¾№"
LIKELY = 0.9  # The share of the words that have to be.


class Guess(NamedTuple):
    page: str
    is_sure: bool


def _is_latin(alphabets: Iterable[str], word: str) -> bool:
    letters = set(re.sub("[a-z]", "", word.lower()))
    is_cased = word.isupper() or all(sign.isascii() or sign.islower() for sign in word[1:])
    is_mostly_plain = not re.search(r"[^\0-\x7f]{4}", word)
    return is_cased and is_mostly_plain and any(letters <= set(some) for some in alphabets)


def _is_russian(word: str) -> bool:
    small = word.lower()
    rare, vowels = (
        sum(map(small.count, some)) / len(word) for some in ("фхцщъэюжй", "аеёиоуыэюяії")
    )
    is_cased = word[1:] == small[1:] or word.isupper()
    is_sayable = len(word) < 3 or (0.15 < vowels < 0.8 and rare <= 0.4)
    return bool(re.fullmatch("[а-яёіїєґ]+", small)) and is_cased and is_sayable


def _is_common(page: str, character: bytes) -> Callable[[str], bool]:
    """In the East Asian pages, the characters of everyday use lie together."""
    common = re.compile(rb"(?:[\0-\x7f]|%s)+" % character)
    return lambda word: bool(common.fullmatch(word.encode(page, "replace")))


PAGES: dict[str, Callable[[str], bool]] = {
    "cp1252": lambda word: _is_latin(WESTERN, word) and not NOT_WESTERN.search(word.lower()),
    "cp1250": lambda word: _is_latin(CENTRAL, word),
    "cp1251": _is_russian,
    "gbk": _is_common("gbk", rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]"),
    "cp932": _is_common("cp932", rb"[\x81-\x83\x88-\x98][\x40-\xfc]"),
    "cp949": _is_common("cp949", rb"[\xa1\xa3\xb0-\xc8][\xa1-\xfe]"),
}


def likelihood(sample: bytes, page: str) -> float:
    """The share of the words beyond ASCII that are likely."""
    text = sample.decode(page, "replace")
    text = re.sub(rf"(?<![^\W\d])[{PUNCTUATION}]+(?![^\W\d])|[\xa0‘’“”„«»–—…]", " ", text)
    words = [word for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", text) if not word.isascii()]
    if "\ufffd" in text[:-1]:
        return 0
    return sum(map(PAGES[page], words[:5000])) / len(words[:5000]) if words else 1


def guess(sample: bytes, expected: Iterable[str] = ()) -> Guess:
    """Words that are `expected` in the text settle it. Otherwise one page has to stand out."""
    if words := [word.casefold() for word in expected if not word.isascii()]:
        for page in *PAGES, "cp850", "cp866":
            if all(word in sample.decode(page, "replace").casefold() for word in words):
                return Guess(page, True)
    scores = {page: likelihood(sample, page) for page in PAGES}
    best = max(scores, key=scores.__getitem__)
    # Western text, which is the commonest, often reads well as Central European too. And accents
    # that come one at a time are no other script.
    rivals = set(PAGES) - {best}
    if best in ("cp1252", "cp1250"):
        rivals = rivals - {"cp1252", "cp1250"} if re.search(rb"[\x80-\xff]{2}", sample) else set()
    return Guess(best, scores[best] >= LIKELY > max(map(scores.__getitem__, rivals), default=0))
