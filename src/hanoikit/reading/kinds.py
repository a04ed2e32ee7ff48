"""The kinds of piece, and how those with no move in them are told apart."""

import re
from enum import StrEnum

from hanoikit.reading.stacks import is_picture
from hanoikit.reading.tokens import Tokens

SKIP = re.compile(r"continu|so on|etc\b|omit|skip|truncat|remaining|more moves|repeat", re.I)


class Kind(StrEnum):
    """One letter a piece, so that a whole section can be searched as a string."""

    MOVES = "m"
    INTRODUCED_MOVES = "M"  # After a prompt, or other words.
    MOVES_THEN_SKIP = "S"
    MOVES_THEN_BREAK = "B"  # Something after them on the line could not be read.
    STRAY = "?"  # It mentions a move, but not as the list does.
    FOREIGN = "f"  # A move between pegs that the puzzle does not have.
    EXAMPLE = "e"
    SKIP = "~"
    TOWER = "T"
    PROSE = "p"
    STACKS = "s"
    BLANK = " "


def any_of(*kinds: Kind) -> str:
    """A pattern for one piece of any of these kinds."""
    return f"[{''.join(kinds)}]"


def kind_without_moves(text: str, tokens: Tokens, is_rare: bool) -> Kind:
    """A line that comes again and again, as "Press Enter to continue..." does, is no skip."""
    if "~" in tokens.shape and not is_picture(tokens):
        starts_with_dots = re.match(r"[^wftodDnprx]*~", tokens.shape)
        if starts_with_dots or (is_rare and SKIP.search(text)):
            return Kind.SKIP
    if re.fullmatch(r"\W*(?:etc|and so on)\b.*|\s*[(\[](?:continu|repeat).*", text, re.I):
        return Kind.SKIP
    if is_picture(tokens) and re.search(r"[|│]\W*\s|\([-\d]", text[:1000]):
        return Kind.STACKS
    return Kind.PROSE if re.search("[wftodDnprx]", tokens.shape) else Kind.BLANK


def trouble_in(tokens: Tokens, way: str) -> Kind | None:
    """What the tokens between the moves of a line, or after them, say about the list."""
    if re.match(r"[^wftodD]*~", tokens.shape):
        return Kind.MOVES_THEN_SKIP
    leftovers = {"row": r"[(\[{][nprx]", "words": "[f>]|p[^w]*$", "link": "p[^w]*$"}
    return Kind.MOVES_THEN_BREAK if way and re.search(leftovers[way], tokens.shape[-99:]) else None
