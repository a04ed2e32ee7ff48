"""From what a witness says to moves. The witness and the pegs' names are chosen once."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.notation.names import folded
from hanoikit.programs.recording import Recording
from hanoikit.programs.source import ROLE_NAMES, role_of
from hanoikit.programs.witnesses import Testimony, Witness, logged, on_lists
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.sources import read_answer, read_like
from hanoikit.reading.vocabulary import SIDES

NO_ANSWER = Answer(lambda: iter(()), 0, "")


class Heard(NamedTuple):
    """The moves of one run."""

    testimony: Testimony
    moves: list[Written]
    answer: Answer = NO_ANSWER
    refusal: Unreadable | None = None

    @property
    def is_positions(self) -> bool:
        return self.answer.read_as.endswith("as positions")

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
    witness: Witness
    named: Puzzle  # Only its pegs and their order matter.
    example: Testimony | None = None  # A longer answer, by which a short one is understood.

    def __call__(self, run: Recording) -> Heard:
        testimony, named = self.witness(run), self.named
        if not testimony.answer:
            return Heard(testimony, [])
        pegs = named.pegs if named._names_given else len(named.pegs)
        puzzle = Puzzle(run.disks, pegs=pegs, start=named.start.tower, goal=named.goal.tower)
        try:
            if self.example and run.disks < min(3, named.disks):
                answer = read_like(self.example.answer, testimony.answer, puzzle)
            else:
                answer = read_answer(testimony.answer, puzzle)[0]
        except Unreadable as refusal:
            return Heard(testimony, [], refusal=refusal)
        return Heard(testimony, list(answer.moves()), answer)


def choose_reader(
    witnesses: Sequence[Witness], runs: Sequence[Recording], passed: Sequence[str], pegs: int
) -> Reader | None:
    """Moves outrank positions, and a last position alone shows no moves at all.

    Where much is shown that cannot be read, one move among it is only a banner.
    """
    found, is_unread = [], False
    smallest = min(runs, key=lambda run: run.disks)
    for run in runs:
        for witness in witnesses:
            # A log that the smallest run lacks is only one call's own list.
            if not witness(smallest if witness is logged else run).answer:
                continue
            reader, heard = reader_of(witness, run, passed, pegs)
            lines = sum(map(bool, heard.testimony.events))
            is_unread |= len(heard.moves) < 2 and lines >= 2**run.disks - 1 > 3
            is_banner = is_unread and len(heard.moves) == 1 and lines > 1
            if len(heard.moves) >= run.disks and not heard.is_positions and not is_banner:
                return reader
            if len(heard.moves) > (1 if heard.is_positions else 0) and not is_banner:
                found.append((len(heard.moves), reader))
        if any(count >= run.disks > 1 for count, _ in found):
            break
    return max(found, key=lambda it: it[0])[1] if found else None


def reader_of(
    witness: Witness, run: Recording, passed: Sequence[str], pegs: int
) -> tuple[Reader, Heard]:
    """With the names that most of the moves use."""
    testimony, readings = witness(run), []
    for named in _namings(testimony, run.disks, () if witness is on_lists else passed, pegs):
        reader = Reader(witness, named, testimony)
        heard = reader(run)
        fitting = sum(set(move[1:]) <= set(named.pegs) for move in heard.moves)
        if fitting == len(heard.moves) >= 2**run.disks - 1:
            return reader, heard
        used = {peg for move in heard.moves for peg in move[1:]} & {*named.pegs}
        has_passed = len(passed) > 1 and {*passed} <= used  # A bug may bring stray names.
        merit = has_passed, has_passed or min(fitting, 2**run.disks), bool(heard.moves)
        readings.append((merit, reader, heard))
    return max(readings, key=lambda reading: reading[0])[1:]


def _namings(said: Testimony, disks: int, passed: Sequence[str], pegs: int) -> Iterator[Puzzle]:
    words = set(re.findall(r"[a-z]+|\d+|\w+", folded(said.answer[:20_000])))
    for names in passed, ascii_uppercase[:pegs], range(1, pegs + 1), range(pegs):
        with suppress(HanoiError):
            if len(names) == pegs and (names is passed or len(words & {*map(folded, names)}) > 1):
                yield Puzzle(disks, pegs=in_order([*map(str, names)]))
    with suppress(HanoiError):
        own = read_answer(said.answer, Puzzle(disks), any_pegs=True)[1]
        more = [letter for letter in ascii_uppercase[3:] if letter not in own.pegs][: pegs - 3]
        yield Puzzle(disks, pegs=[*own.pegs, *more], start=own.start.tower, goal=own.goal.tower)
    yield Puzzle(disks, pegs=pegs)


def in_order(pegs: Sequence[str]) -> list[str]:
    """From left to right, or from the source to the target, or else sorted."""
    sides = {word: place for place, words in enumerate(SIDES) for word in words.split()}
    if all(folded(peg) in sides for peg in pegs):
        return sorted(pegs, key=lambda peg: sides[folded(peg)])
    if {"source", "target"} <= set(map(role_of, pegs)):
        return sorted(pegs, key=lambda peg: list(ROLE_NAMES).index(role_of(peg) or "spare"))
    return sorted(pegs, key=lambda peg: peg.zfill(9) if peg.isdecimal() else folded(peg))
