"""The ways in which a run may show its moves."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from hanoikit.programs.recording import Recording


class Testimony(NamedTuple):
    """An answer as a run gave it, with the indexes of the events behind each line or item."""

    answer: str | list[Any]
    events: list[list[int]]


Witness = Callable[[Recording], Testimony]


def _text(kind: str, run: Recording) -> Testimony:
    """Each line of output comes from one print statement, or from several."""
    lines: list[list[int]] = [[]]
    texts = [(index, event.value) for index, event in enumerate(run.events) if event.kind == kind]
    for index, text in texts:
        is_another = run.events[index - 1]._replace(value=text) != run.events[index]
        for count, part in enumerate(re.split(r"\r\n?|\n", text)):
            if count:
                lines.append([])
            if part.strip() and (is_another or not lines[-1]):
                lines[-1].append(index)
    whole = re.sub(r"(?m)^[. ]+$", "", "".join(text for _, text in texts))  # Dots skip nothing.
    # A word that stands before both pegs is its word for a peg, even if it is "block".
    return Testimony(re.sub(r"\bfrom (\w{1,20} )(\w{1,20} to )\1", r"from \2", whole), lines)


def _items(kind: str, run: Recording) -> Testimony:
    found = [(index, event.value) for index, event in enumerate(run.events) if event.kind == kind]
    return Testimony([value for _, value in found], [[index] for index, _ in found])


printed, written_raw, on_standard_error = (partial(_text, it) for it in ("print", "write", "log"))
on_a_board, yielded = partial(_items, "move"), partial(_items, "yield")


def returned(run: Recording) -> Testimony:
    """What our call gave back; or else the last list that one of its own calls did."""
    values = [run.result, *(event.value for event in reversed(run.of_kind("return")))]
    value = next((it for it in values if it and isinstance(it, list)), [])
    if len(value) == 2 and set(map(type, value)) == {int, list}:  # The moves, and their number.
        value = max(value, key=lambda part: isinstance(part, list))
    is_cut = run.stop and len(run.of_kind("call")) > len(run.of_kind("return"))
    return Testimony(run.result if isinstance(run.result, str) else [] if is_cut else value, [])


def logged(run: Recording) -> Testimony:
    """The longest list that only grows, and not by bare numbers."""
    logs: dict[str, list[int]] = defaultdict(list)
    shrinking = {event.value[0] for event in run.of_kind("pop")}
    for index, (kind, _, value, _) in enumerate(run.events):
        if kind == "append" and value[0] not in shrinking and not isinstance(value[1], int):
            logs[value[0]].append(index)
    longest = max(logs.values(), key=len, default=[])
    return Testimony([run.events[index].value[1] for index in longest], [[at] for at in longest])


def on_lists(run: Recording) -> Testimony:
    """A disk that leaves one list and joins another, in either order."""
    moves, events, last = [], [], {}
    for index, (kind, _, value, _) in enumerate(run.events):
        if kind in ("pop", "append"):
            last[kind] = value
            (source, disk), (target, same) = last.get("pop", value), last.get("append", value)
            if disk == same and source != target:
                moves.append([disk, source, target])
                events.append([index])
                last.clear()
    are_numbered = all(disk in range(run.disks + 1) for disk, _, _ in moves)
    return Testimony([move if are_numbered else move[1:] for move in moves], events)


# A script is there to print its answer. A function that we call may print for other reasons.
OTHERS = yielded, logged, written_raw, on_standard_error
OF_A_SCRIPT: tuple[Witness, ...] = on_a_board, printed, on_lists, returned, *OTHERS
OF_A_CALL: tuple[Witness, ...] = on_a_board, returned, printed, on_lists, *OTHERS
