"""Turning text into moves. The reader knows no rules, and never asks which reading scores best.

sheet     the text, cut into pieces
markup    the places where the list may be
tokens    a piece's words, and their shape; `stacks` and `tables` deal with those two layouts
phrases   where a source and a target stand
mentions  a phrase with its disk; `style` tells which mentions are worded as the list is
section   the kind of every piece in one place, with `namings` for its pegs
lists     which moves form the last list
ends      where that list breaks off, and which lines put it in doubt
"""

import re
from collections.abc import Callable, Iterable
from operator import ne

from hanoikit.notation.names import folded
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable
from hanoikit.reading.ends import answer_from
from hanoikit.reading.kinds import Kind
from hanoikit.reading.lists import COMMENTS, RETRACTS, Listed, last_list, says
from hanoikit.reading.markup import Candidate, candidates
from hanoikit.reading.namings import namings
from hanoikit.reading.section import Section
from hanoikit.reading.sheet import Sheet
from hanoikit.reading.tokens import Tokenizer

SectionAt = Callable[[range], Section]


def sheet_of(chunks: Iterable[str], puzzle: Puzzle) -> Sheet:
    meaningful = re.findall(r"\d+", f"99 {puzzle.disks} {' '.join(puzzle.pegs)}")
    return Sheet(chunks, long_digits=1 + max(map(len, meaningful)))


def read(sheet: Sheet, puzzle: Puzzle) -> Answer:
    """The answer's moves, or Unreadable."""
    options, tokenizer = namings(puzzle), Tokenizer(list(map(folded, puzzle.pegs)))

    def section_at(places: range) -> Section:
        return Section(sheet, places, puzzle, options, tokenizer)

    whole, passed_over = None, set()
    for candidate in candidates(sheet):
        if candidate.where and len(candidate.places) < 100:
            if (content := (candidate.where, *sheet.part(candidate.places))) in passed_over:
                continue
            passed_over.add(content)
        whole = section_at(candidate.places)
        listed = last_list(whole, is_marked=bool(candidate.where) and candidate.is_closed)
        if listed and not (candidate.is_block and _is_an_aside(listed, candidate)):
            if candidate.is_block:
                _refuse_a_later_part(listed, section_at)
                _refuse_a_withdrawn_block(candidate, section_at, len(sheet.ids))
            return answer_from(listed, candidate.where, candidate.is_closed)
    if puzzle.start == puzzle.goal:
        return Answer(lambda: iter(()), 0, "no moves")
    assert whole is not None  # The last candidate is always the whole text.
    raise _why_no_moves(whole)


def _is_an_aside(listed: Listed, block: Candidate) -> bool:
    """Whether a block only shows one step, or an example. Either is too short to be a list."""
    sheet, puzzle, length = listed.section.sheet, listed.section.puzzle, len(listed.first(7))
    misplaced = sum(map(ne, puzzle.start.places, puzzle.goal.places))
    if length == 7:
        return False
    above = [sheet.at(place).text for place in range(block.places.start)[-6:]]
    introduction = "".join([text for text in above if re.search(r"\w\W+\w|\w:", text)][-1:])
    if says(f"{RETRACTS}|final", introduction):
        return False
    is_a_fragment = (length == 1 and "fenced" in block.where) or says("format", introduction)
    return says(COMMENTS, introduction) or (is_a_fragment and length < misplaced)


def _refuse_a_later_part(listed: Listed, section_at: SectionAt) -> None:
    """A block that starts in mid-air may be the last part of a list in several blocks."""
    section, first = listed.section, listed.first(1)[0]
    if not section.opens(first):
        earlier = last_list(section_at(range(section.places.start)), is_marked=False)
        if earlier and earlier.goes_on_with(first):
            cause = "may be the whole answer, or go on from the moves before it"
            raise section.unreadable(listed.runs[0].start, "ambiguous", cause)


def _refuse_a_withdrawn_block(block: Candidate, section_at: SectionAt, end: int) -> None:
    """The last block is the answer, unless a correction in plain text follows it."""
    later = last_list(section_at(range(block.places.stop, end)), is_marked=False)
    if later and says(f"{RETRACTS}|corrected", later.introduction):
        cause = "corrects the block before it, so either may be the answer"
        raise later.section.unreadable(later.runs[0].start, "ambiguous", cause)


def _why_no_moves(section: Section) -> Unreadable:
    kinds = section.kinds
    if kinds.count(Kind.FOREIGN) >= min(3, section.puzzle.disks):
        pegs = ", ".join(section.puzzle.pegs)
        cause = f"does not use the pegs {pegs}; give its names with --pegs, or use --any-pegs"
        return section.unreadable(kinds.index(Kind.FOREIGN), "unknown_names", cause)
    if kinds.count(Kind.STACKS) > max(1, kinds.count(Kind.PROSE) / 2):
        return section.unreadable(
            kinds.index(Kind.STACKS),
            "only_stacks",
            "and the rest only print the stacks, not the moves",
        )
    if not kinds.strip():
        return Unreadable("the answer is empty", "no_moves")
    return Unreadable(
        "no list of moves was found; write one move a line, as in 'Move disk 1 from "
        f"{section.puzzle.pegs[0]} to {section.puzzle.pegs[-1]}', with the puzzle's peg names",
        "no_moves",
    )
