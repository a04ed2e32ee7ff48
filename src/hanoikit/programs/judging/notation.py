"""A program's moves, where the contract states how each has to be written."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from hanoikit.reading.answer import Answer, Written
from hanoikit.reading.stated import Fields, StatedNotation

PROMPT = re.compile(r".{0,200}?[:?>] *")


def read_by(notation: StatedNotation, lines: Sequence[str], pegs: Sequence[str]) -> Answer:
    """The lines that fit. Others are ignored."""
    moves: list[Written] = []
    numbers: list[int] = []
    for number, line in enumerate(lines, 1):
        fields = notation.fields_in(line, pegs)
        if not fields and not moves:
            fields = _after_a_prompt(notation, line, pegs)
        if fields:
            moves.append(notation.move_in(fields))
            numbers.append(number)
    return Answer(lambda: iter(moves), len(moves), "", lambda move: numbers[move - 1])


def first_misnumbered(
    notation: StatedNotation, lines: Sequence[str], answer: Answer, pegs: Sequence[str]
) -> int | None:
    """The first move whose line has another {move} than its place among the moves."""
    for move in range(1, answer.length + 1):
        fields = notation.fields_in(lines[(answer.line_of(move) or 0) - 1], pegs)
        if fields and notation.number_in(fields, "move") not in (None, move):
            return move
    return None


def _after_a_prompt(notation: StatedNotation, line: str, pegs: Sequence[str]) -> Fields | None:
    """At a terminal, the user's Enter would have ended a question's line. Our input does not."""
    prompt = PROMPT.match(line)
    is_a_question = prompt and re.search(r"(?i)\?|enter|input|number|how many", prompt[0])
    return notation.fields_in(line[prompt.end() :], pegs) if prompt and is_a_question else None


def pegs_in(
    notation: StatedNotation, lines: Sequence[str], given: Sequence[str], count: int
) -> list[str]:
    """The pegs that it is given, if it uses them, or else the commonest in the lines that fit."""
    used = notation.names_in(lines)
    if len(set(given)) == count and (not used or set(given) & set(used)):
        return list(given)
    usual = "123456789" if all(map(str.isdecimal, used)) else ascii_uppercase
    return list(dict.fromkeys([*used, *given, *usual]))[:count] if used else []
