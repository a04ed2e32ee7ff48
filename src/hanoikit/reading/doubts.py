"""From a list to an Answer. Each line in or next to it is accounted for, or it is refused."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import cast

from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.labels import FILLERS, MOVES, Kind
from hanoikit.reading.lists import Listed
from hanoikit.reading.page import Page, all_but
from hanoikit.reading.vocabulary import Cue

NOT_READ = "looks like a move, but cannot be read as one"
UNCLEAR = Kind.DOUBTFUL, Kind.NEAR_MISS
SUSPECTS = Kind.STRAY, Kind.TALK, Kind.FOREIGN, Kind.CUT, *UNCLEAR
HARMLESS = Kind.MOVES, Kind.INTRODUCED, Kind.BLANK, Kind.PROSE, Kind.PLAN, *FILLERS


def answer_from(listed: Listed) -> Answer:
    page, indexes = listed.page, listed.indexes
    if page.dialect.doubt:
        raise Unreadable(page.dialect.doubt, "ambiguous", explain=page.explain)
    _refuse_doubt_before(listed)
    cut, resumes = _skip_inside(listed) or _break_after(listed) or (None, False)
    if cut is not None:
        indexes = range(indexes.start, min(indexes.stop, cut + 1))
    names = _numbers_of_names(page, indexes)
    sizes = {piece: len(one.moves) * (one.kind in MOVES) for piece, one in page.labels.items()}

    def moves() -> Iterator[Written]:
        said = page.moves_in(indexes)
        renamed = ((names.get(disk, disk), source, target) for disk, source, target in said)
        return cast(Iterator[Written], renamed if names else said)

    def counts() -> Iterator[int]:
        return map(sizes.__getitem__, page.order[indexes.start : indexes.stop])

    def line_of(number: int) -> int:
        totals = zip(indexes, accumulate(counts()), strict=True)
        return page.line(next(index for index, total in totals if total >= number))

    return Answer(
        moves,
        page.count(*MOVES, within=indexes) if max(sizes.values()) == 1 else sum(counts()),
        f"{lines_in_words(page, indexes)}; {page.dialect.naming.said}",
        line_of,
        partial(page.explain, indexes),
        None if cut is None else page.line(cut),
        resumes,
    )


def lines_in_words(page: Page, indexes: range) -> str:
    last = next(index for index in reversed(indexes) if page[index].kind in (*MOVES, Kind.POSITION))
    top, bottom = page.line(indexes.start), page.line(last)
    return (f"line {top}" if top == bottom else f"lines {top} to {bottom}") + page.region.where


def _refuse_doubt_before(listed: Listed) -> None:
    """The line above the list may be a banner. If it is much like a move, it may be the first."""
    page, index = listed.page, listed.indexes.start - 1
    while index >= 0 and page[index].kind in FILLERS:
        index -= 1
    if Cue.MID_AIR in page[listed.indexes.start].cue:
        raise page.unreadable(listed.indexes.start, "ambiguous", "is only the end of a list")
    if index >= 0 and page[listed.indexes.start].kind is not Kind.INTRODUCED:
        above = page[index]
        names_a_disk = any(disk is not None for disk, _, _ in above.moves)
        is_suspect = names_a_disk or Cue.RETRACTS in above.cue
        if above.kind in (*UNCLEAR, Kind.CUT) or (above.kind is Kind.STRAY and is_suspect):
            raise page.unreadable(index, "bad_line", NOT_READ)


def _skip_inside(listed: Listed) -> tuple[int, bool] | None:
    """Where the list first skips, and whether it goes on. Nothing before that may be in doubt."""
    page, indexes = listed.page, listed.indexes
    index = page.find(all_but(*HARMLESS), indexes.start, indexes.stop)
    if index is None:
        return None
    if page[index].kind in (Kind.SKIP, Kind.THEN_SKIP):
        return index, index < indexes[-1]
    if page[index].kind is Kind.THEN_BREAK and index == indexes[-1]:
        return index, True
    raise page.unreadable(index, "bad_line", NOT_READ)


def refuse_second_thoughts(page: Page, start: int) -> None:
    """What follows the list may take it back, or be a final answer that cannot be read."""
    strays, is_final, awaited = 0, False, None
    for index in range(start, min(len(page), start + 10_000)):
        kind, cue = page[index].kind, page[index].cue
        strays = strays + 1 if kind in SUSPECTS else strays * (kind in FILLERS)
        is_final = Cue.FINAL in cue or (is_final and kind in (Kind.BLANK, *SUSPECTS))
        if strays == 3 or (is_final and kind in SUSPECTS and kind is not Kind.TALK):
            raise page.unreadable(index - strays + 1, "ambiguous", "may begin another list")
        if Cue.GIVES_UP in cue:
            raise page.unreadable(index, "ambiguous", "takes back the moves before it")
        if kind not in (Kind.BLANK, *FILLERS):
            awaited = index if Cue.LEADS_IN in cue else None
    if awaited is not None:
        raise page.unreadable(awaited, "ambiguous", "announces an answer that has no moves")


def _break_after(listed: Listed) -> tuple[int, bool] | None:
    """The line after the list, if that is a skip or the beginning of a move."""
    page, stop = listed.page, listed.indexes.stop
    refuse_second_thoughts(page, stop)
    following = page.find(all_but(Kind.BLANK, *FILLERS), stop)
    if following is None:
        return None if page.region.is_closed else (stop - 1, False)
    kind, _, moves = page[following][:3]
    if kind in (Kind.SKIP, Kind.CUT):
        return following, bool(moves)
    # A closing remark may mention a move too, but then not one that could be the next.
    could_be_next = any(listed.goes_on_with((None, *move[1:])) for move in moves)
    if kind in UNCLEAR or (kind is Kind.STRAY and following == stop and could_be_next):
        raise page.unreadable(following, "bad_line", NOT_READ)
    return None


def _numbers_of_names(page: Page, indexes: range) -> dict[object, int]:
    """A name such as "red" stands for the disk that it is first used for."""
    names: dict[object, int] = {}
    if not any(isinstance(move[0], str) for one in page.labels.values() for move in one.moves):
        return names
    start = page.dialect.puzzle.start
    stacks = {peg: list(start[peg]) for peg in start}
    for index in indexes:
        for name, source, target in page.moves_in(range(index, index + 1)):
            top = stacks[source].pop() if stacks.get(source) else 0
            stacks.get(target, []).append(top)
            if isinstance(name, str) and name not in names:
                if top and top in names.values():
                    raise page.unreadable(index, "bad_line", f"gives disk {top} a second name")
                names[name] = top
    return names
