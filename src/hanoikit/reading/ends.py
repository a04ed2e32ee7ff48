"""From a list to an Answer: refuse lines that might be its moves, and see where it breaks off."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, takewhile
from operator import eq

from hanoikit.reading.answer import Answer, Written
from hanoikit.reading.kinds import Kind, any_of
from hanoikit.reading.lists import RETRACTS, Listed, says
from hanoikit.reading.mentions import LABELLED
from hanoikit.reading.section import Section
from hanoikit.reading.style import resembles
from hanoikit.reading.tokens import Tokens

NOT_READ = "looks like a move, but cannot be read as one"
NOT_PLAIN_MOVES = re.compile(f"[^{Kind.MOVES}{Kind.INTRODUCED_MOVES}{Kind.BLANK}{Kind.STACKS}]")
NOT_BLANK = re.compile(f"[^{Kind.BLANK}{Kind.STACKS}]")
THREE_STRAYS = re.compile(any_of(Kind.STRAY, Kind.FOREIGN) * 3)


def answer_from(listed: Listed, where: str, is_closed: bool) -> Answer:
    section, runs = listed.section, listed.runs
    sheet, offset = section.sheet, section.places.start
    first, stop = runs[0].start, runs[-1].stop
    _refuse_doubt_before(section, first)
    cut = _skip_inside(section, range(first, stop))
    resumes = cut is not None and cut < stop - 1
    if cut is None:
        cut = _break_after(listed)
    else:
        runs = [range(run.start, min(run.stop, cut + 1)) for run in runs if run.start <= cut]
    if cut is None and not is_closed and not section.kinds[stop:].strip():
        cut = stop - 1

    def moves() -> Iterator[Written]:
        return chain.from_iterable(map(section.moves_in, runs))

    def sizes() -> Iterator[int]:
        pieces = (sheet.part(section.places[run.start : run.stop]) for run in runs)
        return map(len, map(section.moves.__getitem__, chain.from_iterable(pieces)))

    def line_of(number: int) -> int:
        totals = zip(chain.from_iterable(runs), accumulate(sizes()), strict=True)
        return sheet.line(offset + next(index for index, total in totals if total >= number))

    top, bottom = sheet.line(offset + first), sheet.line(offset + runs[-1].stop - 1)
    lines = f"line {top}" if top == bottom else f"lines {top} to {bottom}"
    read_as = f"{lines}{where}; {section.naming.said}"
    cut_at = None if cut is None else sheet.line(offset + cut)
    if max(map(len, section.moves.values())) == 1 and cut is None:  # Then counting letters will do.
        kinds = Kind.MOVES, Kind.INTRODUCED_MOVES
        length = sum(
            section.kinds.count(kind, run.start, run.stop) for run in runs for kind in kinds
        )
    else:
        length = sum(sizes())
    return Answer(moves, length, read_as, line_of, cut_at, resumes)


def _looks_like_a_move(section: Section, index: int, move_index: int) -> bool:
    if section.kinds[index] in (Kind.STRAY, Kind.FOREIGN, Kind.EXAMPLE):
        return True
    tokens = section.tokens_at(index)
    is_label_row = len(tokens.words) == len(set(tokens.words)) == len(section.puzzle.pegs)
    if section.kinds[index] != Kind.PROSE or (is_label_row and re.fullmatch("p+", tokens.shape)):
        return False
    return resembles(tokens, section.tokens_at(move_index))


def _skip_inside(section: Section, indexes: range) -> int | None:
    """Where the list first skips, if it does. Nothing before that may be in doubt."""
    cleared = set()
    for match in NOT_PLAIN_MOVES.finditer(section.kinds, indexes.start, indexes.stop):
        index = match.start()
        if match[0] in (Kind.SKIP, Kind.MOVES_THEN_SKIP):
            return index
        if match[0] == Kind.MOVES_THEN_BREAK:
            if index == indexes[-1] and not _has_unread_moves(section, index):
                return index
            raise section.unreadable(index, "bad_line", "has a move that cannot be read")
        if section.piece(index) not in cleared:
            near = section.kinds.rfind(Kind.MOVES, max(indexes.start, index - 99), index)
            if _looks_like_a_move(section, index, max(near, indexes.start)):
                raise section.unreadable(index, "bad_line", NOT_READ)
            cleared.add(section.piece(index))
    return None


def _has_unread_moves(section: Section, index: int) -> bool:
    piece = section.piece(index)
    return len(section.mentions[piece]) > len(section.moves[piece])


def _refuse_doubt_before(section: Section, first: int) -> None:
    """The line above the list may be a banner. If it is much like a move, it may be the first."""
    if not first or section.kinds[first - 1] == Kind.EXAMPLE:
        return
    if not _looks_like_a_move(section, first - 1, first):
        return
    above, move = (section.tokens_at(index) for index in (first - 1, first))
    if section.kinds[first - 1] == Kind.STRAY:
        mention = section.mentions[section.piece(first - 1)][0]
        ends_alike = above.skeleton()[-len(move.words) :] == move.skeleton()
        in_doubt = (
            LABELLED in mention.numbers
            or says(RETRACTS, " ".join(mention.after.words))
            or mention.way == "row"
            or (ends_alike and len(move.words) > 4)
        )
    else:  # A template has no peg, and no number where the disk would be.
        in_doubt = _has_a_peg(section, above) or above.shape.replace("x", "p") == move.shape
    if in_doubt:
        raise section.unreadable(first - 1, "bad_line", NOT_READ)


def _has_a_peg(section: Section, tokens: Tokens) -> bool:
    return any(word in section.naming.pegs for word in tokens.words)


def _break_after(listed: Listed) -> int | None:
    """The piece after the list, if that is a skip or the beginning of a move."""
    section, last = listed.section, listed.runs[-1][-1]
    if foreign := THREE_STRAYS.search(section.kinds, last):
        raise section.unreadable(foreign.start(), "ambiguous", "may begin another list")
    following = NOT_BLANK.search(section.kinds, last + 1)
    if not following:
        return None
    index = following.start()
    if following[0] == Kind.SKIP:
        return index
    tokens, move = (section.tokens_at(place) for place in (index, last))
    shared = sum(takewhile(bool, map(eq, tokens.skeleton(), move.skeleton())))
    ends_the_text = not NOT_BLANK.search(section.kinds, index + 1)
    is_cut_in_a_word = ends_the_text and shared > 2 and tokens.shape.endswith(("w", "x"))
    whole = len(tokens.words) - is_cut_in_a_word
    if shared >= whole and whole < len(move.words) and tokens.shape != "n":
        return index
    has_a_peg = _has_a_peg(section, tokens)
    if following[0] == Kind.STRAY:  # A closing remark, unless it could be one more move.
        source = section.naming.pegs.get(section.mentions[section.piece(index)][0].source, "")
        if index == last + 1 and listed.goes_on_with((None, source, "")):
            raise section.unreadable(index, "bad_line", NOT_READ)
    elif following[0] == Kind.PROSE and has_a_peg and _looks_like_a_move(section, index, last):
        raise section.unreadable(index, "bad_line", NOT_READ)
    return index if shared >= min(3, max(2, len(move.words) - 1)) and index == last + 1 else None
