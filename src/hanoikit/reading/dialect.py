"""What this answer's moves look like. It is learnt once, from the lines that mention moves."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice, pairwise
from operator import lt
from typing import TypeVar

from hanoikit.puzzle import Puzzle
from hanoikit.reading import vocabulary
from hanoikit.reading.headers import Table
from hanoikit.reading.lines import Line
from hanoikit.reading.mentions import Column, Mention, unnamed
from hanoikit.reading.namings import Naming, choose_naming, count_sound, is_disk_last
from hanoikit.reading.notations import DISK_FIRST, DISK_LAST
from hanoikit.reading.text import MASK

SAMPLE = 100  # So many lines from each end of the list show how it is written.
HEADING = re.compile(r"\s*(?:##.*|\*\*.*\*\*:?|.*:\**)\s*")

Mentions = dict[Line, tuple[Mention, ...]]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Dialect:
    puzzle: Puzzle
    table: Table | None
    mentions: Mentions  # What each line says, when it is read in this dialect.
    drawings: set[Line]  # Lines that could be moves, but here show stacks.
    headings: set[Line]  # Lines that name the move under them.
    in_comments: bool  # Whether the moves have "# " before them.
    naming: Naming
    wordings: set[tuple[str, ...]]  # Those that come again and again.
    words: frozenset[str]
    skeletons: list[tuple[str, ...]]  # Of the commonest lines.
    endings: set[str]
    row_sizes: set[int]
    columns: set[Column]  # Those that hold disks.
    names_disks: bool
    chatter: set[tuple[str, ...]]  # The skeletons of what is printed between the moves.
    doubt: str | None

    def disk(self, mention: Mention) -> str | None:
        return _disk(mention, self.columns)

    def is_ours(self, mention: Mention) -> bool:
        return _is_ours(mention, self.naming)

    def strange(self, words: tuple[str, ...]) -> list[str]:
        return [word for word in unnamed(words) if word not in self.words]


def learn(
    lines: dict[int, Line],
    order: Sequence[int],
    uses: Counter[int],
    table: Table | None,
    puzzle: Puzzle,
) -> Dialect:
    counts = Counter[Line]()
    for piece, count in uses.items():
        counts[lines[piece]] += count
    drawings = _drawings(counts, len(puzzle.pegs))
    mentions = _read_alike({line: n for line, n in counts.items() if line not in drawings}, puzzle)
    spoken = {line for line, some in mentions.items() if not _is_only_talk(line, some)}
    in_comments = sum(counts[line] * (1 if line.is_comment else -3) for line in spoken) > 0
    pieces = {
        piece for piece, line in lines.items() if line in spoken and line.is_comment <= in_comments
    }
    sample = [lines[piece] for piece in _sample(order, pieces, sum(map(uses.__getitem__, pieces)))]
    headings = _headings(sample, mentions)
    drawings |= _drawn_rows(sample, mentions, puzzle.disks)
    sample = [line for line in sample if line not in headings and line not in drawings]

    naming = choose_naming(
        puzzle, Counter(m.pegs for line in sample for m in mentions[line][:SAMPLE])
    )
    sample = [line for line in sample if any(_is_ours(m, naming) for m in mentions[line])]
    moves = [mention for line in sample for mention in mentions[line][:SAMPLE]]
    often = max(2, len(moves) / 10)
    wordings = _common(Counter(move.wording for move in moves), often)
    leads = Counter(chain.from_iterable(set(move.before.wording) for move in moves))
    sizes = Counter(values_in(move) for move in moves if move.notation == "row")
    columns = _disk_columns(moves)
    usual = [line for line in sample if mentions[line][0].wording in wordings] or sample
    skeletons = Counter(line.tokens.skeleton for line in usual if len(mentions[line]) == 1)
    return Dialect(
        puzzle=puzzle,
        table=table,
        mentions={line: some for line, some in mentions.items() if line not in drawings},
        drawings=drawings,
        headings=headings,
        in_comments=in_comments,
        naming=naming,
        wordings=wordings,
        words=vocabulary.CONNECTIVES.union(*wordings, _common(leads, often)),
        skeletons=[skeleton for skeleton, _ in skeletons.most_common(2)],
        endings=_common(Counter(move.after.shape[-1:] for move in moves), len(moves) / 3),
        row_sizes=_common(sizes, max(sizes.values(), default=0)),
        columns=columns,
        names_disks=sum(_disk(move, columns) is not None for move in moves) > len(moves) / 2,
        chatter=_chatter(lines, order, set(sample)),
        doubt=naming.rival or _two_lists_in_one(moves, columns),
    )


def values_in(mention: Mention) -> int:
    return len(mention.phrase.all("[VALUE]"))


def _common(counts: Counter[Item], least: float) -> set[Item]:
    return {item for item, count in counts.items() if count >= least}


def _sample(order: Sequence[int], pieces: set[int], total: int) -> list[int]:
    first = list(islice(filter(pieces.__contains__, order), min(total, SAMPLE)))
    last = islice(filter(pieces.__contains__, order[::-1]), min(total - len(first), SAMPLE))
    return first + list(last)[::-1]


def _drawings(counts: Counter[Line], pegs: int) -> set[Line]:
    """Stacks grow and shrink, and are often empty. Moves keep their length."""
    alike = defaultdict(list)
    for line in counts:
        if line.shown.form:
            alike[line.shown.form].append(line)
    found = set()
    for some in alike.values():
        stacks = [stack for line in some for stack in line.shown.stacks * min(counts[line], 99)]
        names, heights = {name for name, _ in stacks}, Counter(len(disks) for _, disks in stacks)
        varies = max(heights.values()) < 0.8 * len(stacks)
        if len(names) <= pegs and varies and (0 in heights or names != {None}):
            found.update(some)
    return found


def _read_alike(counts: dict[Line, int], puzzle: Puzzle) -> Mentions:
    """Of the readings that a line allows, take the one that most other lines allow too."""
    pairs: dict[Hashable, Counter[tuple[str, str]]] = defaultdict(Counter)
    for line, count in islice(counts.items(), 20 * SAMPLE):
        for form, some in line.readings.items():
            for mention in some[:SAMPLE]:
                pairs[form][mention.pegs] += count
    sound = Counter({form: count_sound(puzzle, some) for form, some in pairs.items()})

    def merit(link: tuple[str, ...]) -> tuple[int, int]:
        sources, targets = map(set, zip(*pairs[link], strict=True))
        return sound[link] * (1 + (len(sources) > 1) + (len(targets) > 1)), len(link)

    # What is always between the same two pegs is a row of labels, such as A B C.
    links = [
        form
        for form in pairs
        if isinstance(form, tuple) and (len(pairs[form]) > 1 or sound[form] == 1)
    ]
    link = max(reversed(links), key=merit, default=())
    forms: list[Hashable] = [None]
    if sound[link] >= min(2, max(1, puzzle.disks)) and sound[link] > pairs[None].total() / 3:
        forms.append(link)
    forms.append(
        DISK_LAST if is_disk_last(puzzle, pairs[DISK_FIRST], pairs[DISK_LAST]) else DISK_FIRST
    )

    return {  # The earlier form overwrites the later.
        line: line.readings[form]
        for form in forms[::-1]
        for line in counts
        if form in line.readings
    }


def _is_only_talk(line: Line, mentions: tuple[Mention, ...]) -> bool:
    is_example = len(mentions) < 3 and line.quotes_a_move
    return line.is_code or line.is_shell_line or is_example or mentions[0].is_about_a_tower


def _headings(sample: list[Line], mentions: Mentions) -> set[Line]:
    styled = {line for line in set(sample) if HEADING.fullmatch(line.text[:300])}
    return {
        line
        for line, below in pairwise(sample)
        if line in styled
        and below not in styled
        and mentions[line][0].pegs == mentions[below][0].pegs
    }


def _drawn_rows(sample: list[Line], mentions: Mentions, disks: int) -> set[Line]:
    """Rows of numbers are a drawing if they come between sentences, or seldom have two pegs."""
    rows = {line for line, some in mentions.items() if some[0].notation == "row"}
    heights = [len(list(run)) for is_row, run in groupby(sample, rows.__contains__) if is_row]
    sentences = len(sample) - sum(heights)
    in_between = len(heights) >= max(2, sentences / 2) and sentences >= min(3, disks)
    same_peg = sum(
        mentions[line][0].source == mentions[line][0].target for line in sample if line in rows
    )
    is_drawn = (in_between and max(heights) <= max(disks, 4) + 2) or same_peg > max(
        2, sum(heights) / 2
    )
    return rows if is_drawn else set()


def _is_ours(mention: Mention, naming: Naming) -> bool:
    """One unknown peg makes a move illegal, not unreadable: 0 beside pegs 1, 2 and 3."""
    source, target = mention.pegs
    alike = (source.isdecimal(), len(source) == 1) == (target.isdecimal(), len(target) == 1)
    return (source in naming.pegs) + (target in naming.pegs) + alike >= 2


def _disk(mention: Mention, columns: set[Column]) -> str | None:
    if mention.disk is not None:
        return mention.disk
    return next((number for column, number in mention.numbers.items() if column in columns), None)


def _disk_columns(moves: list[Mention]) -> set[Column]:
    """A disk goes up and down, or is wrongly always the same. A step number keeps rising."""
    values: dict[Column, list[str]] = defaultdict(list)
    for move in moves:
        for column, number in move.numbers.items():
            values[column].append(number)
    changing, constant = set(), set()
    for column, numbers in values.items():
        if MASK in numbers or len(numbers) < min(2, len(moves)) or "".join(numbers) in ("0", "1"):
            continue
        if len(set(numbers)) == 1:
            is_count = bool(column) and (column[0] == "]" or column[0] in vocabulary.DISK_NOUNS)
            constant |= set() if is_count and numbers[0] == "1" else {column}
        elif not _counts_steps(numbers, column):
            changing.add(column)
    rest = [move for move in moves if _disk(move, changing) is None]
    return changing | (constant & {column for move in rest for column in move.numbers})


def _counts_steps(numbers: list[str], column: Column) -> bool:
    values = [int(number[:18]) for number in numbers]
    if len(values) <= 3:  # Too few to show a trend. "Move 3 from A" then speaks of a disk.
        return values in ([0, 1], [1, 2], [0, 1, 2], [1, 2, 3]) and column[:1] != ("from",)
    return sum(map(lt, values, values[1:])) >= 0.75 * (len(values) - 1)


def _chatter(
    lines: dict[int, Line], order: Sequence[int], moves: set[Line]
) -> set[tuple[str, ...]]:
    """What stands in at least half of the gaps between two moves."""
    gaps, between = 0, Counter[tuple[str, ...]]()
    gap: set[Line] | None = None
    for line in islice(map(lines.__getitem__, order), 20 * SAMPLE):
        if line in moves:
            gaps += gap is not None
            if gap:
                between.update({other.tokens.skeleton for other in gap})
            gap = set()
            if gaps == SAMPLE:
                break
        elif gap is not None:
            gap.add(line)
    return _common(between, max(2, gaps / 2))


def _two_lists_in_one(moves: list[Mention], columns: set[Column]) -> str | None:
    """Two kinds of line that take turns may be moves and calls, as well as two wordings."""

    def kind(move: Mention) -> Hashable:
        if move.disk is not None:
            return move.notation == "link"
        return next(column for column in move.numbers if column in columns)

    # The base case is often worded in a way of its own.
    kinds = (kind(move) for move in moves if _disk(move, columns) not in (None, "1"))
    turns = [(kind, len(list(run))) for kind, run in groupby(kinds)]
    if len(turns) > 4 and max(count for _, count in turns) < 3:
        return "two kinds of line take turns, and either could be the moves"
    return None
