"""The moves that a run showed: printed, returned, yielded, logged, or made on lists or a board."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.programs.run import Run
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.sources import read_answer, read_like


class Shown(NamedTuple):
    """An answer as a run gave it, with the index of the event behind each line or item."""

    answer: str | list[Any]
    events: list[list[int]]


def printed(run: Run, kind: str = "print") -> Shown:
    """Each line of output comes from one print statement, or from several."""
    lines: list[list[int]] = [[]]
    texts = [(index, event.value) for index, event in enumerate(run.events) if event.kind == kind]
    for index, text in texts:
        for count, part in enumerate(re.split(r"\r\n?|\n", text)):
            if count:
                lines.append([])
            if part.strip() and (
                not lines[-1] or run.events[index - 1][:2] != run.events[index][:2]
            ):
                lines[-1].append(index)
    return Shown("".join(text for _, text in texts), lines)


def on_standard_error(run: Run) -> Shown:
    return printed(run, "log")


def returned(run: Run) -> Shown:
    """What our call gave back; or else the last list that one of its own calls did."""
    values = [event.value for event in run.events if event.kind == "return"]
    value = (
        run.result if run.result is not None else next(filter(_is_a_list, reversed(values)), None)
    )
    if (
        isinstance(value, list)
        and len(value) == 2
        and {type(part) for part in value} == {int, list}
    ):
        value = next(filter(_is_a_list, value), [])  # The moves, and their number.
    return Shown(value if isinstance(value, str | list) else [], [])


def _is_a_list(value: object) -> bool:
    return isinstance(value, list) and bool(value)


def _of_kind(run: Run, kind: str) -> Shown:
    found = [(index, event.value) for index, event in enumerate(run.events) if event.kind == kind]
    return Shown([value for _, value in found], [[index] for index, _ in found])


def on_a_board(run: Run) -> Shown:
    return _of_kind(run, "move")


def yielded(run: Run) -> Shown:
    return _of_kind(run, "yield")


def logged(run: Run) -> Shown:
    """The longest list that only grows, and not by bare numbers."""
    logs: dict[str, list[int]] = defaultdict(list)
    shrinking = {event.value[0] for event in run.events if event.kind == "pop"}
    for index, (kind, _, value) in enumerate(run.events):
        if kind == "append" and value[0] not in shrinking and not isinstance(value[1], int):
            logs[value[0]].append(index)
    longest = max(logs.values(), key=len, default=[])
    return Shown([run.events[index].value[1] for index in longest], [[index] for index in longest])


def on_lists(run: Run) -> Shown:
    """A disk that leaves one list and joins another, in either order."""
    moves, events, last = [], [], {}
    for index, (kind, _, value) in enumerate(run.events):
        if kind in ("pop", "append"):
            last[kind] = value
            if (
                len(last) == 2
                and last["pop"][1] == last["append"][1]
                and last["pop"][0] != last["append"][0]
            ):
                (source, disk), (target, _) = last.pop("pop"), last.pop("append")
                moves.append(
                    [disk if type(disk) is int and disk <= run.disks else None, source, target]
                )
                events.append([index])
    return Shown(moves, events)


Channel = Callable[[Run], Shown]
# A script is there to print its answer. A function that we call may print for other reasons.
OF_A_SCRIPT = on_a_board, printed, on_lists, returned, logged, yielded, on_standard_error
OF_A_CALL = on_a_board, returned, printed, on_lists, logged, yielded, on_standard_error


class Moves:
    """The moves of one run, between the pegs of `puzzle`. `example` is a longer run's answer."""

    def __init__(self, shown: Shown, puzzle: Puzzle, example: Shown | None = None) -> None:
        self.shown = shown
        self.refusal: Unreadable | None = None
        self.answer = Answer(lambda: iter(()), 0, "")
        try:
            if example and puzzle.disks < 3:
                self.answer = read_like(example.answer, shown.answer, puzzle)
            elif shown.answer:
                self.answer = read_answer(shown.answer, puzzle)[0]
        except Unreadable as refusal:
            self.refusal = refusal

    @cached_property
    def written(self) -> list[Written]:
        return list(self.answer.moves())

    @property
    def is_positions(self) -> bool:
        return self.answer.read_as.endswith("as positions")

    def origins(self) -> Iterator[int]:
        """The event that made each move, as far as that is known."""
        last, place = None, 0
        for number in range(1, min(self.answer.length, 5000) + 1):
            line = self.answer.line_of(number) or number
            place, last = place + 1 if line == last else 0, line
            if line > len(self.shown.events) or not (events := self.shown.events[line - 1]):
                return
            yield events[min(place, len(events) - 1)]


def pegs_in(shown: Shown, disks: int, passed: list[str]) -> Puzzle | None:
    """A puzzle with the pegs that an answer uses: those it was passed, or else its own."""
    if not shown.answer:
        return None
    as_passed = None
    with suppress(HanoiError):
        puzzle = Puzzle(disks, pegs=passed if len(passed) == 3 else ())
        answer, as_passed = read_answer(shown.answer, puzzle)
        if all(set(move[1:]) <= set(puzzle.pegs) for move in answer.moves()):
            return puzzle
    with suppress(HanoiError):
        own = read_answer(shown.answer, Puzzle(disks), any_pegs=True)[1]
        return as_passed if as_passed and set(own.pegs) == set(as_passed.pegs) else own
    return as_passed
