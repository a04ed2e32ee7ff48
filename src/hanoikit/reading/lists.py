"""Which of a section's moves are the answer: the last list, not a draft, a plan or an example."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from hanoikit.reading.answer import Written
from hanoikit.reading.kinds import Kind, any_of
from hanoikit.reading.section import Section

RETRACTS = r"wait|oops|mistake|wrong|incorrect|start over|try again|redo|scratch that"
ANNOUNCES = (
    r"answer|solution|final(?! (?:move|step))|attempt|correct\w*|actually|instead|here(?: is| are)?"
)
COMMENTS = (
    r"example|e\.g|explanation|verif\w+|check\w*|how to read|walk\w*|recap|summary|comparison"
)
SUPPOSES = r"if (?:you|we|there)"
MOVES = Kind.MOVES, Kind.MOVES_THEN_SKIP, Kind.MOVES_THEN_BREAK
RUN = re.compile(f"{any_of(Kind.INTRODUCED_MOVES, *MOVES)}{any_of(*MOVES)}*")
TOWER_NEXT = re.compile(f"{Kind.BLANK}*{Kind.TOWER}")


def says(words: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text, re.IGNORECASE))


class Run(NamedTuple):
    """Moves with nothing but chatter between them, and the pieces that come before."""

    indexes: range
    gap: range


class Listed:
    """Runs that form one list."""

    def __init__(self, section: Section, introduction: str = "") -> None:
        self.section, self.introduction = section, introduction
        self.runs: list[range] = []
        start = section.puzzle.start
        self._stacks = {peg: list(start[peg]) for peg in start}
        self._followed = 0

    def moves(self) -> Iterator[Written]:
        return chain.from_iterable(map(self.section.moves_in, self.runs))

    def first(self, count: int) -> list[Written]:
        return list(islice(self.moves(), count))

    def length(self) -> int:
        return sum(1 for _ in self.moves())

    def goes_on_with(self, move: Written) -> bool:
        """Whether the list has left a disk where this move takes it from. No rule is consulted."""
        disk, source, _ = move
        stack = self._where_it_left_them().get(source)
        return bool(stack and disk in (None, stack[-1]))

    def has_moved_the_tower(self) -> bool:
        start = self.section.puzzle.start.tower
        used = [peg for peg, stack in self._where_it_left_them().items() if stack]
        return len(used) == 1 and used != [start]

    def _where_it_left_them(self) -> dict[str, list[int]]:
        stacks, runs = self._stacks, self.runs[self._followed :]
        for _, source, target in chain.from_iterable(map(self.section.moves_in, runs)):
            if stacks.get(source) and target in stacks:
                stacks[target].append(stacks[source].pop())
        self._followed = len(self.runs)
        return stacks


def last_list(section: Section, is_marked: bool) -> Listed | None:
    """Inside a tag or a fence, only words can start a new list. Elsewhere the moves can too."""
    lists: list[Listed] = []
    for run in _runs(section):
        words = _words_before(section, run)
        if not is_marked and _is_step_of_a_plan(section, run, lists[-1] if lists else None):
            continue
        may_start = not is_marked or says(f"{RETRACTS}|{ANNOUNCES}", words)
        if not lists or (may_start and _starts_afresh(lists[-1], run, words)):
            lists.append(Listed(section, words))
        lists[-1].runs.append(run.indexes)
    while len(lists) > 1 and _only_comments_on(lists[-1], lists[-2]):
        lists.pop()
    return lists[-1] if lists else None


def _runs(section: Section) -> Iterator[Run]:
    """What a program prints again and again between its moves is chatter, and ends no run."""

    def gaps() -> Iterator[tuple[Run, object]]:
        end = 0
        for match in RUN.finditer(section.kinds):
            gap = range(end, match.start())
            form = frozenset(_prose_in(section, gap))
            yield Run(range(*match.span()), gap), form
            end = match.end()

    forms = Counter(form for _, form in gaps())
    often = max(3, sum(map(section.kinds.count, (Kind.MOVES, Kind.INTRODUCED_MOVES))) / 8)
    open_run = None
    for run, form in gaps():
        is_chatter = forms[form] >= often and not says(RETRACTS, _words_before(section, run))
        if open_run and is_chatter and not (form and says("attempt|draft", str(form))):
            open_run = Run(range(open_run.indexes.start, run.indexes.stop), open_run.gap)
        else:
            yield from filter(None, [open_run])
            open_run = run
    yield from filter(None, [open_run])


def _prose_in(section: Section, gap: range) -> list[tuple[str, ...]]:
    """The wording of each piece that is neither blank nor a printed stack."""
    prose = (index for index in gap if section.kinds[index] not in (Kind.BLANK, Kind.STACKS))
    return [section.tokens_at(index).wording() for index in prose]


def _words_before(section: Section, run: Run) -> str:
    """The last few lines of prose before a run, and any introduction on its first line."""
    lines = map(" ".join, _prose_in(section, run.gap)[-3:])
    introduction = section.mentions[section.piece(run.indexes.start)][0].before.wording()
    return " ".join([*lines, *introduction])


def _is_step_of_a_plan(section: Section, run: Run, current: Listed | None) -> bool:
    """Move the top 4 disks aside; move disk 5; move the 4 disks back."""
    before = section.kinds[run.gap.start : run.gap.stop].rstrip()
    is_flanked = before.endswith(Kind.TOWER) and TOWER_NEXT.match(section.kinds, run.indexes.stop)
    if len(run.indexes) > 1 or not is_flanked:
        return False
    move = next(section.moves_in(run.indexes))
    if current is None:
        return move[0] is None or not section.opens(move)
    return not current.goes_on_with(move)


def _starts_afresh(current: Listed, run: Run, words: str) -> bool:
    section = current.section
    opening = list(islice(section.moves_in(run.indexes), 2))
    opens = section.opens(opening[0])
    # Where no disk is named, any move may seem to go on. Then the numbering has a say.
    text = section.text(section.piece(run.indexes.start))
    is_renumbered = opens and opening[0][0] is None and re.match(r"\W*1[.)] ", text)
    goes_on = current.goes_on_with(opening[0]) and not is_renumbered
    if says(RETRACTS, words) and not opens:
        raise section.unreadable(
            run.indexes.start,
            "ambiguous",
            "follows a correction that does not say which moves stand",
        )
    if not goes_on and (says(f"{ANNOUNCES}|{COMMENTS}", words)):
        return True
    if not opens:
        return False
    if says(f"{RETRACTS}|{ANNOUNCES}", words):
        return True
    if goes_on and section.opens(current.first(1)[0]):
        return False
    if Kind.SKIP in section.kinds[run.gap.start : run.gap.stop] and not words:
        return False
    is_repeat = [move[1:] for move in opening] == [move[1:] for move in current.first(2)]
    if is_repeat or len(current.first(3)) < 3 or current.has_moved_the_tower():
        return True
    raise section.unreadable(
        run.indexes.start, "ambiguous", "may begin a new list, or go on with the one before it"
    )


def _only_comments_on(later: Listed, earlier: Listed) -> bool:
    """An example, a look at the first few moves, or the solution of some other puzzle."""
    if says(SUPPOSES, later.introduction) and not says(f"{RETRACTS}|final", later.introduction):
        return True
    length = later.length()
    quoted = [move[1:] for move in earlier.first(length + 1)]
    is_shorter = len(quoted) > length
    return is_shorter and (
        says(COMMENTS, later.introduction) or quoted[:-1] == [move[1:] for move in later.moves()]
    )
