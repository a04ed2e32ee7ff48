"""The channels: the places in which a run may show its moves."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from hanoikit.programs.contract import Gives
from hanoikit.programs.running.recording import (
    Appended,
    Entered,
    Logged,
    MovedOnBoard,
    Opaque,
    Popped,
    Printed,
    Recording,
    Returned,
    WrittenRaw,
    Yielded,
)


class Testimony(NamedTuple):
    """An answer as a run gave it, with the indexes of the events behind each line or item."""

    answer: str | list[Any]
    events: list[list[int]]

    @property
    def lines(self) -> list[str]:
        """Each line or item, as it would be printed."""
        if isinstance(self.answer, str):
            return re.split(r"\r\n?|\n", self.answer)
        return [str(item).removesuffix("\n") for item in self.answer]


Channel = Callable[[Recording], Testimony]


def printed(run: Recording) -> Testimony:
    return _text(run.indexed(Printed))


def on_standard_error(run: Recording) -> Testimony:
    return _text(run.indexed(Logged))


def written_raw(run: Recording) -> Testimony:
    return _text(run.indexed(WrittenRaw))


def _text(pieces: Mapping[int, Printed]) -> Testimony:
    """Each line of output comes from one print statement, or from several."""
    lines: list[list[int]] = [[]]
    for index, piece in pieces.items():
        before = pieces.get(index - 1)
        is_another = not before or (before.line, before.call) != (piece.line, piece.call)
        for count, part in enumerate(re.split(r"\r\n?|\n", piece.text)):
            if count:
                lines.append([])
            if part.strip() and (is_another or not lines[-1]):
                lines[-1].append(index)
    whole = "".join(piece.text for piece in pieces.values())
    return Testimony(whole, lines)


def on_a_board(run: Recording) -> Testimony:
    return _items({index: move.value for index, move in run.indexed(MovedOnBoard).items()})


def yielded(run: Recording) -> Testimony:
    return _items({index: event.value for index, event in run.indexed(Yielded).items()})


def _items(values: dict[int, Any]) -> Testimony:
    return Testimony(list(values.values()), [[index] for index in values])


def returned(run: Recording) -> Testimony:
    """What our call gave back; or else the last list that one of its own calls did."""
    if isinstance(run.result, str):
        return Testimony(run.result, [])
    returns = run.of_kind(Returned)
    if run.stop and len(run.of_kind(Entered)) > len(returns):
        return Testimony([], [])
    values = run.result, *(event.value for event in reversed(returns))
    found = next((value for value in values if value and isinstance(value, list)), [])
    return Testimony(_without_a_count(found), [])


def returned_by_the_solver(run: Recording) -> Testimony:
    """Only what our call gave back; or with no call, what the last of its own calls did."""
    values = [run.result] if run.was_called else [event.value for event in run.of_kind(Returned)]
    found = next((value for value in reversed(values) if value), None)
    if isinstance(found, str) and not isinstance(found, Opaque):
        return Testimony(found, [])
    return Testimony(_without_a_count(found) if isinstance(found, list) else [], [])


def _without_a_count(found: list[Any]) -> list[Any]:
    """A solver may return its moves together with their number."""
    if len(found) == 2 and set(map(type, found)) == {int, list}:
        return list(max(found, key=lambda part: isinstance(part, list)))
    return found


def in_a_log(run: Recording) -> Testimony:
    """The longest list that only grows, and not by bare numbers."""
    logs: dict[str, dict[int, Any]] = defaultdict(dict)
    shrinking = {event.list_name for event in run.of_kind(Popped)}
    for index, event in run.indexed(Appended).items():
        if event.list_name not in shrinking and not isinstance(event.item, int):
            logs[event.list_name][index] = event.item
    return _items(max(logs.values(), key=len, default={}))


def on_lists(run: Recording) -> Testimony:
    """Each disk that leaves one list and joins another, in either order."""
    moves: dict[int, list[Any]] = {}
    taken, put = None, None
    for index, event in enumerate(run.events):
        if isinstance(event, Popped):
            taken = event
        elif isinstance(event, Appended):
            put = event
        else:
            continue
        if taken and put and taken.item == put.item and taken.list_name != put.list_name:
            moves[index] = [taken.item, taken.list_name, put.list_name]
            taken, put = None, None
    are_numbered = all(disk in range(run.disks + 1) for disk, _, _ in moves.values())
    return _items({index: move if are_numbered else move[1:] for index, move in moves.items()})


# A script is there to print its answer. A function that we call may print for other reasons.
OTHERS = yielded, in_a_log, written_raw, on_standard_error
OF_A_SCRIPT: tuple[Channel, ...] = on_a_board, printed, on_lists, returned, *OTHERS
OF_A_CALL: tuple[Channel, ...] = on_a_board, returned, printed, on_lists, *OTHERS
STATED: dict[Gives, tuple[Channel, ...]] = {
    Gives.PRINT: (printed, written_raw),
    Gives.RETURN: (returned_by_the_solver, yielded),
    Gives.STACKS: (on_a_board, on_lists),
}
