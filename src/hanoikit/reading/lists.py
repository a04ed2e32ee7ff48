"""Which lines are the answer: the last list, and not a draft, a plan or an example.

This stage sees only labels. It follows disks from peg to peg, but knows no rule of the puzzle.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from operator import or_

from hanoikit.reading.labels import FILLERS, MOVES, Kind, Said
from hanoikit.reading.lines import Heading
from hanoikit.reading.page import Page, all_but, any_of
from hanoikit.reading.vocabulary import Cue

STARTS = Cue.RETRACTS | Cue.ANNOUNCES | Cue.FINAL
GOES_ON = Kind.MOVES, Kind.THEN_SKIP, Kind.THEN_BREAK
WORDS = Kind.PROSE, Kind.PLAN, Kind.STRAY, Kind.TALK
SAME, NEW = "the same list", "a new list"
UNCLEAR = "may begin a new list, or go on with the one before it"
RUN = re.compile(any_of(MOVES).pattern + any_of((*GOES_ON, *FILLERS)).pattern + b"*")

StacksByPeg = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Listed:
    """Lines that form one list, with what the lines above it say, and where it leaves the disks."""

    page: Page
    indexes: range
    cue: Cue
    heading: Heading | None
    stacks: StacksByPeg | None = None

    def first(self, count: int) -> list[Said]:
        return list(islice(self.page.moves_in(self.indexes), count))

    def opens(self) -> bool:
        """Whether its first move takes a disk from where that is at the start."""
        return _is_on_top(self.first(1)[0], start_of(self.page))

    def goes_on_with(self, move: Said) -> bool:
        return _is_on_top(move, self.ending())

    def has_moved_the_tower(self) -> bool:
        used = [peg for peg, stack in self.ending().items() if stack]
        return len(used) == 1 and used != [self.page.dialect.puzzle.start.tower]

    def ending(self) -> StacksByPeg:
        return self.stacks or _followed(start_of(self.page), self.page.moves_in(self.indexes))

    def joined(self, run: "Listed") -> "Listed":
        stacks = _followed(self.ending(), self.page.moves_in(run.indexes))
        return replace(self, indexes=range(self.indexes.start, run.indexes.stop), stacks=stacks)


def last_list(page: Page) -> Listed | None:
    lists: list[Listed] = []
    for run in _runs(page):
        if _is_step_of_a_plan(run, lists[-1] if lists else None):
            continue
        if lists and not _starts_afresh(lists[-1], run):
            lists[-1] = lists[-1].joined(run)
        else:
            lists.append(run)
    if len(lists) > 1 and all(one.heading and one.heading.disks for one in lists):  # Several sizes.
        disks = page.dialect.puzzle.disks
        lists = [one for one in lists if one.heading and one.heading.disks == disks] or lists
    while len(lists) > 1 and _only_comments_on(lists[-1], lists[-2]):
        lists.pop()
    return lists[-1] if lists else None


def _runs(page: Page) -> Iterator[Listed]:
    """Moves with nothing but positions and chatter between them."""
    end = 0
    for match in RUN.finditer(page.codes):
        start, stop = match.span()
        while page[stop - 1].kind not in MOVES:
            stop -= 1
        above = [page[index] for index in range(max(end, start - 12), start)]
        above = [
            one for one in above if one.kind not in (Kind.BLANK, *FILLERS) or Cue.FINAL in one.cue
        ][-3:]
        cue = reduce(or_, (one.cue for one in above), page[start].cue)
        yield Listed(page, range(start, stop), cue, above[-1].heading if above else None)
        end = stop


def _is_step_of_a_plan(run: Listed, current: Listed | None) -> bool:
    """Move the top 4 disks aside; move disk 5; move the 4 disks back."""
    page, start = run.page, run.indexes.start
    if len(run.indexes) > 1 or page.count(Kind.PLAN, within=range(max(0, start - 3), start)) == 0:
        return False
    following = page.find(all_but(Kind.BLANK, *FILLERS), start + 1)
    if following is None or page[following].kind is not Kind.PLAN:
        return False
    if current is None:
        return run.first(1)[0][0] is None or not run.opens()
    return not current.goes_on_with(run.first(1)[0])


def _starts_afresh(current: Listed, run: Listed) -> bool:
    """First the facts, and then what follows from each. The first that holds decides."""
    page, start, cue = run.page, run.indexes.start, run.cue
    if page.region.where and page.region.is_closed and not cue & STARTS:
        return False  # Inside a tag or a fence, only words can start a new list.
    last, first, gap = page[current.indexes[-1]], page[start], range(current.indexes.stop, start)
    opens, fits = run.opens(), current.goes_on_with(first.moves[0])
    has_words = page.count(*WORDS, within=gap) or first.kind is Kind.INTRODUCED
    is_numbered_on = last.step is not None and first.step == last.step + 1
    # Where no disk is named, any move may seem to go on. Then the numbering has a say.
    is_renumbered = opens and first.step == 1 and first.moves[0][0] is None
    goes_on, is_done = fits and not is_renumbered, current.has_moved_the_tower()
    is_unclear_correction = Cue.RETRACTS in cue and (is_numbered_on or not opens)
    is_announced = (cue & STARTS and opens) or (cue & (STARTS | Cue.EXAMPLE) and not goes_on)
    is_skip = page.count(Kind.SKIP, within=gap) and not has_words
    above, title = current.heading, run.heading
    is_other_size = above and title and above.disks != title.disks
    is_titled_alike = above and title and above.wording == title.wording
    may_be_a_part = is_renumbered and fits and current.opens() and not (is_other_size or is_done)
    is_repeat = [move[1:] for move in run.first(2)] == [move[1:] for move in current.first(2)]
    is_set_apart = has_words or first.step == 1 or first.notation != last.notation
    follows_a_draft = is_set_apart and (is_repeat or len(current.first(3)) < 3)
    steps = (
        (is_unclear_correction, "follows a correction that does not say which moves stand"),
        (is_numbered_on, SAME),
        (is_announced, NEW),
        (is_skip or not opens, SAME),
        (may_be_a_part, UNCLEAR),
        (is_titled_alike and (is_other_size or not goes_on), NEW),
        (goes_on and current.opens(), SAME),
        (is_done or follows_a_draft, NEW),
    )
    outcome = next((outcome for holds, outcome in steps if holds), UNCLEAR)
    if outcome not in (SAME, NEW):
        raise page.unreadable(start, "ambiguous", outcome)
    return outcome == NEW


def _only_comments_on(later: Listed, earlier: Listed) -> bool:
    """An example, a look at the first few moves, or the solution of some other puzzle."""
    if later.cue & (Cue.RETRACTS | Cue.FINAL):
        if Cue.SUPPOSES not in later.cue:
            return False
        cause = "may be the answer, or a what-if"
        raise later.page.unreadable(later.indexes.start, "ambiguous", cause)
    length = sum(1 for _ in later.page.moves_in(later.indexes))
    is_shorter = len(earlier.first(length + 1)) > length
    return Cue.SUPPOSES in later.cue or (
        is_shorter and bool(later.cue & (Cue.EXAMPLE | Cue.EXCERPT))
    )


def start_of(page: Page) -> StacksByPeg:
    start = page.dialect.puzzle.start
    return dict(zip(start.pegs, start.stacks, strict=True))


def _is_on_top(move: Said, stacks: StacksByPeg) -> bool:
    disk, source = move[0], source_of(move, stacks)
    return bool(stacks.get(source)) and (not isinstance(disk, int) or disk == stacks[source][-1])


def source_of(move: Said, stacks: Mapping[str, Sequence[int]]) -> str:
    """If it is not named, it is where the disk is."""
    return move[1] or max(stacks, key=lambda peg: move[0] in stacks[peg])


def _followed(start: StacksByPeg, moves: Iterator[Said]) -> StacksByPeg:
    stacks = {peg: list(stack) for peg, stack in start.items()}
    for move in moves:
        if (giving := stacks.get(source_of(move, stacks))) and move[2] in stacks:
            stacks[move[2]].append(giving.pop())
    return {peg: tuple(stack) for peg, stack in stacks.items()}
