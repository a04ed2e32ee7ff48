"""One line, with everything that can be told about it without looking at any other."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from hanoikit.reading import vocabulary
from hanoikit.reading.mentions import Mention, changes_a_move, mentions_in, sends_a_disk
from hanoikit.reading.notations import phrases_in
from hanoikit.reading.regions import is_code
from hanoikit.reading.stacks import Shown, stacks_in
from hanoikit.reading.tokens import Tokens, tokenizer
from hanoikit.reading.vocabulary import CONNECTIVES, CUES, Cue

NEVER_PART_OF_A_MOVE = re.compile(
    r"""(?: ^ | (?=[\s\#/\\<~.\d]) | (?<=\d) )  # Most places fail here, and quickly.
     (?:^[^\w(]{0,20} (?:\d+\.)? \d+[.)]\s | ^\s*\(\d+\)\s (?!\s*[(|])  # 1. or (1)
      | (?<=[\w\])}.,]) \s* (?<![\w.]) (?:\#|//) \ +(?![\d\#]|\.\.\.) .*  # a comment at the end
      | \\(?:text|math)\w*\{ | </\w+> | <(?:b|i|td|code|strong|span)>     # LaTeX and HTML
      | ~~[^~]{1,200}~~                                                   # what is struck out
      | (?<=\d) (?:st\b|nd\b|rd\b|th\b|\.0\b)                             # 3rd, 3.0
      | (?<=\d) (?:\ of\ |/) \d+ (?=[:\])]\s*\w)                          # 3 of 7:
      | \d{4}-\d\d-\d\d | \d\d?:\d\d:\d\d (?:[.,]\d+)?                    # a time stamp
    )""",
    re.VERBOSE,
)
GLUED_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=\b[A-Z])(?=[A-Z][a-z]{2})")  # PegA, CMove
CUT_IN_A_WORD = re.compile(r"\b[A-Z]\b.* ([a-z]) ?$")  # from rod A to r
GLOSS = (
    r"(?<= [PEG NUMBER]) \( [WORD ROLE] \) | (?<= PEG) - [WORD ROLE] (?! -)"  # A (start), A - home
    r"| (?<= DISK) \( (?: WORD+ DISK? | LETTER) \)"  # disk (top disk)
)
STEP = re.compile(r"\W*(?:[^\W\d]+ #?)?(?:(?<=#)|(?<=step )|(?=\d+ ?[.):\]|-]))(\d{1,8})")
TITLE = re.compile(r"\s*(?:#.*|\(.*\)|\*\*.*\*\*:?|.*:\**)\s*")
REMARK = re.compile(r"(?<=[\w.*\]]) *\([^()]*\)\W*$")


class Heading(NamedTuple):
    """What a line would say as the title of a list."""

    wording: tuple[str, ...]
    disks: int | None


@dataclass(frozen=True, eq=False)
class Line:
    text: str  # In lower case, and no more than its beginning.
    tokens: Tokens
    shown: Shown
    readings: dict[Hashable, tuple[Mention, ...]]  # By the form that the answer has to have.

    @cached_property
    def skeleton(self) -> tuple[str, ...]:
        return self.tokens.skeleton

    @cached_property
    def cue(self) -> Cue:
        return cue_in(self.text)

    @cached_property
    def step(self) -> int | None:
        return int(number[1]) if (number := STEP.match(self.text)) else None

    @cached_property
    def heading(self) -> Heading:
        size = vocabulary.SIZE.search(self.text)
        wording = tuple(word.removesuffix("s") for word in self.tokens.wording)
        return Heading(wording, int(size[size.lastindex or 0][:18]) if size else None)

    @cached_property
    def is_title(self) -> bool:
        return bool(TITLE.fullmatch(self.text[:300]))

    @cached_property
    def speaks_of_moving(self) -> bool:
        has_pegs = self.readings and self.tokens.has("[FROM TO] WORD? [VALUE] | [VALUE] ARROW")
        return bool(has_pegs or self.sends_a_disk or vocabulary.MOVING.search(self.text))

    @cached_property
    def sends_a_disk(self) -> bool:
        return sends_a_disk(self.tokens)

    @cached_property
    def is_an_order(self) -> bool:
        verb = not self.tokens.has("DISK LETTER") and vocabulary.MOVING.search(self.text)
        return bool(verb and {*re.findall("[a-z]+", self.text[: verb.start()])} <= CONNECTIVES)

    @cached_property
    def is_wrapped(self) -> bool:
        return bool(self.tokens.has("[FROM TO] $") and self.tokens.has("PEG | DISK NUMBER"))

    @cached_property
    def is_code(self) -> bool:
        return is_code(self.text)

    @cached_property
    def is_shell_line(self) -> bool:
        return bool(vocabulary.SHELL.match(self.text)) and None not in self.readings

    @cached_property
    def is_comment(self) -> bool:
        return bool(re.match(r"\s*(?:#|//) +(?!\.\.\.)", self.text))

    @cached_property
    def quotes_a_move(self) -> bool:
        return bool(vocabulary.QUOTES_A_MOVE.search(REMARK.sub("", self.text)))


@lru_cache(maxsize=1 << 10)
def cue_in(text: str) -> Cue:
    return Cue(sum(cue.value for cue, words in CUES.items() if words.search(text)))


def line_of(text: str, names: tuple[str, ...]) -> Line:
    """Answers to a set of tasks share most of their short lines."""
    return (_remembered if len(text) < 200 else _line_of)(text, names)


def _line_of(text: str, names: tuple[str, ...]) -> Line:
    has_letters = all(len(name) == 1 for name in names)
    if (stub := CUT_IN_A_WORD.search(text[-40:])) and stub[1] not in names:
        text = text.rstrip() + stub[1]  # Two letters make a word, and no peg.
    text = (GLUED_CAPITAL.sub(" ", text) if has_letters else text).casefold()
    plain = NEVER_PART_OF_A_MOVE.sub(" ", vocabulary.RANK.sub("next", text))
    plain = vocabulary.PROMPT.sub("input", plain)
    plain = vocabulary.TOWER.sub(" disks, ", re.sub(r"<(\w+)>(?=\w)", r"\1 ", plain))
    plain = vocabulary.MIDDLE_DISK.sub("medium", plain).replace(" twice", " x 2")
    pair = f"([{''.join(filter(str.isalpha, names)) or '.'}])" * 2
    if has_letters and re.fullmatch(rf"(?:\w+:)?[\W\d]*(?:{pair}\b[\W\d]*)+", plain):
        plain = re.sub(rf"\b{pair}\b", r"(\1 \2)", plain)  # AC AB CB
    tokens = tokenizer(names)(plain)
    for gloss in reversed(tokens.all(GLOSS)[:1000]):
        if not changes_a_move(tokens.cut(*gloss.span())):
            tokens = tokens.without(*gloss.span())
    for both in reversed(tokens.all(r"PEG \( PEG \)")[:1000]):  # the middle rod (B)
        at = both.start()
        if len({*tokens.cut(*both.span()).words} & {*names}) < 2:
            kept = at + 2 * (tokens.words[at + 2] in names)
            tokens = tokens.without(kept + 1, both.end()).without(at, kept)
    shown = stacks_in(tokens, len(names))
    readings = {}
    for notation, found in phrases_in(shown.rest):
        by_form = defaultdict(list)
        for phrase in found:
            by_form[phrase.form].append(phrase)
        for form, some in by_form.items():
            readings[form] = tuple(mentions_in(shown.rest, notation, some))
    return Line(text[:1000], shown.rest, shown, readings)


_remembered = lru_cache(maxsize=1 << 12)(_line_of)
