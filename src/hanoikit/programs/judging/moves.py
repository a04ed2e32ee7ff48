"""From what a channel holds to moves. The channel and the pegs' names are chosen once."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from string import ascii_uppercase
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.notation.names import folded
from hanoikit.programs.code.names import in_order
from hanoikit.programs.judging.channels import Channel, Testimony, in_a_log, on_lists
from hanoikit.programs.judging.notation import pegs_in, read_by
from hanoikit.programs.judging.pegs import without_disks
from hanoikit.programs.running.recording import Recording
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.sources import read_answer, read_like
from hanoikit.reading.stated import stated_notation

NO_ANSWER = Answer(lambda: iter(()), 0, "")
SHORT = 10_000  # Characters.


class Heard(NamedTuple):
    """The moves of one run."""

    testimony: Testimony
    moves: list[Written]
    answer: Answer = NO_ANSWER
    refusal: Unreadable | None = None

    @property
    def pegs(self) -> list[str]:
        """The source and the target of each move, in one row."""
        return [peg for move in self.moves for peg in move[1:]]

    def origins(self) -> dict[int, list[int]]:
        """The moves that each event made, as far as that is known."""
        found: dict[int, list[int]] = {}
        last, place, lines = None, 0, self.testimony.events
        for number in range(min(len(self.moves), 5000)):
            line = self.answer.line_of(number + 1) or number + 1
            place, last = place + 1 if line == last else 0, line
            if line > len(lines) or not (events := lines[line - 1]):
                break
            found.setdefault(events[min(place, len(events) - 1)], []).append(number)
        return found


class Reader(NamedTuple):
    channel: Channel
    named: Puzzle  # Only its pegs and their order matter.
    example: Testimony | None = None  # A longer answer, by which a short one is understood.
    notation: str | None = None

    def __call__(self, run: Recording) -> Heard:
        testimony, named = self.channel(run), self.named
        if not testimony.answer:
            return Heard(testimony, [])
        if self.notation:
            answer = read_by(stated_notation(self.notation), testimony.lines, named.pegs)
            return Heard(testimony, list(answer.moves()), answer)
        pegs = named.pegs if named._names_given else len(named.pegs)
        puzzle = Puzzle(run.disks or 1, pegs=pegs, start=named.start.tower, goal=named.goal.tower)
        example = self.example.answer if self.example and run.disks < min(3, named.disks) else None
        said, example = _tidied(testimony.answer), example and _tidied(example)
        texts = said, example or ""
        is_short = all(isinstance(text, str) and len(text) < SHORT for text in texts)
        read: Callable[..., Answer] = _read_and_keep if is_short else _read
        try:
            answer = read(said, example, puzzle, named._names_given)
        except Unreadable as refusal:
            return Heard(testimony, [], refusal=refusal)
        moves = list(answer.moves())
        is_a_total = moves[1:] and {disk for disk, _, _ in moves} == {len(moves)}  # "Move 1 / 7".
        return Heard(testimony, without_disks(moves) if is_a_total else moves, answer)


def _tidied(said: Any) -> Any:
    """A program's dots skip nothing, and a word before both pegs is its word for a peg."""
    if not isinstance(said, str):
        return said
    said = re.sub(r"(?m)^[. ]+$", "", said)
    return re.sub(r"\bfrom (\w{1,20} )(\w{1,20} to )\1", r"from \2", said)


def _read(said: Any, example: Any, puzzle: Puzzle, has_names: bool) -> Answer:
    """`has_names` tells apart two puzzles that are equal, but are read differently."""
    return read_like(example, said, puzzle) if example else read_answer(said, puzzle)[0]


_read_and_keep = lru_cache(maxsize=128)(_read)  # Many programs of a class print the same.


def choose_reader(
    channels: Sequence[Channel], runs: Sequence[Recording], given: Sequence[str], pegs: int
) -> Reader | None:
    """The reader of the first channel that has moves, or else of the one that has the most.

    Moves outrank positions, and a last position alone shows no moves at all. Where much is shown
    that cannot be read, one move among it is only a banner.
    """
    found, is_unread, runs = [], False, [run for run in runs if run.disks] or runs
    for run in runs:
        for channel in channels:
            if not _may_hold_moves(channel, run, runs, pegs):
                continue
            reader, heard = reader_of(channel, run, given, pegs)
            count, lines = len(heard.moves), sum(map(bool, heard.testimony.events))
            is_unread |= count < 2 and lines >= 2**run.disks - 1 > 3
            if is_unread and count == 1 and lines > 1:
                continue
            if count >= run.disks and not heard.answer.is_positions:
                return reader
            if count > (1 if heard.answer.is_positions else 0):
                found.append((count, reader))
        if any(count >= run.disks > 1 for count, _ in found):
            break
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _may_hold_moves(channel: Channel, run: Recording, runs: Sequence[Recording], pegs: int) -> bool:
    if channel is in_a_log:  # A log that the smallest run lacks is only one call's own list.
        return bool(channel(min(runs, key=lambda one: one.disks)).answer)
    if not channel(run).answer:
        return False
    if channel is on_lists:  # A search tries moves on copies, which are no pegs.
        return all(len(_lists_used(channel(one))) <= pegs + 2 for one in runs)
    return True


def reader_by(
    notation: str,
    channels: Sequence[Channel],
    runs: Sequence[Recording],
    given: Sequence[str],
    pegs: int,
) -> Reader | None:
    """The reader of the first channel in which any line fits a stated notation."""
    for run, channel in product(runs, channels):
        if names := pegs_in(stated_notation(notation), channel(run).lines, given, pegs):
            with suppress(HanoiError):
                reader = Reader(channel, Puzzle(1, pegs=in_order(names)), notation=notation)
                if reader(run).moves:
                    return reader
    return None


def reader_of(
    channel: Channel, run: Recording, given: Sequence[str], pegs: int
) -> tuple[Reader, Heard]:
    """A channel's reader, with the names that most of the moves use, and what it reads."""
    testimony, readings = channel(run), []
    if channel is on_lists:
        given = _lists_in(testimony, given, pegs)
    for named in _namings(testimony, run.disks or 1, given, pegs):
        reader = Reader(channel, named, testimony)
        heard = reader(run)
        fitting = sum(set(move[1:]) <= set(named.pegs) for move in heard.moves)
        if fitting == len(heard.moves) >= 2**run.disks - 1:
            return reader, heard
        # A bug may bring stray names, so the given ones count for more than the number that fit.
        uses_the_given = len(given) > 1 and set(given) <= set(heard.pegs) & set(named.pegs)
        merit = uses_the_given, uses_the_given or min(fitting, 2**run.disks), bool(heard.moves)
        readings.append((merit, reader, heard))
    return max(readings, key=lambda reading: reading[0])[1:]


def _lists_used(said: Testimony) -> list[str]:
    return list(dict.fromkeys(name for move in said.answer for name in move[-2:]))


def _lists_in(said: Testimony, given: Sequence[str], pegs: int) -> Sequence[str]:
    """The lists that its moves use. If those are too few, it may have been given the others."""
    used = _lists_used(said)
    return used if len(used) == pegs else given if set(used) <= set(given) else ()


def _namings(said: Testimony, disks: int, given: Sequence[str], pegs: int) -> Iterator[Puzzle]:
    words = set(re.findall(r"[a-z]+|\d+|\w+", folded(said.answer[:20_000])))
    for names in given, ascii_uppercase[:pegs], range(1, pegs + 1), range(pegs):
        with suppress(HanoiError):
            if len(names) == pegs and (names is given or len(words & {*map(folded, names)}) > 1):
                yield Puzzle(disks, pegs=in_order([*map(str, names)]))
    with suppress(HanoiError):
        own = read_answer(_tidied(said.answer), Puzzle(disks), any_pegs=True)[1]
        more = [letter for letter in ascii_uppercase[3:] if letter not in own.pegs][: pegs - 3]
        yield Puzzle(disks, pegs=[*own.pegs, *more], start=own.start.tower, goal=own.goal.tower)
    yield Puzzle(disks, pegs=pegs)
