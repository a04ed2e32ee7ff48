"""A recording as one line of JSON, on its way out of the program's process.

A pickle would be shorter to write, but would let the program run code in our process.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from hanoikit.programs.running.recording import (
    Cause,
    Deed,
    Entered,
    Event,
    ListName,
    Opaque,
    Raised,
    Recording,
    Refused,
    Returned,
    Skipped,
    StandIn,
    Stop,
)

TAG = "\0"
EVENTS = {kind.__name__: kind for kind in get_args(Event)}
STAND_INS = {kind.__name__: kind for kind in (Opaque, ListName)}

# Made now, before a program can change the module.
_dumps = json.JSONEncoder(check_circular=False).encode


def written(recording: Recording) -> str:
    disks, events, result, stop, *rest = recording
    rows = list(map(_row, events))
    return _dumps((disks, rows, result, stop and _plain_stop(stop), *rest))


def read(line: bytes) -> Recording:
    """Raises ValueError, TypeError or LookupError for a line that is not whole."""
    disks, rows, result, stop, *rest = json.loads(line)
    events = [_event(EVENTS[kind], fields) for kind, *fields in rows]
    return Recording(disks, events, result, stop and _stop(stop), *rest)


def read_all(path: Path) -> Iterator[Recording]:
    """Up to the first line that is not whole, since its process may have been ended."""
    with suppress(ValueError, TypeError, LookupError), path.open("rb") as lines:
        yield from map(read, lines)


def _row(event: Event) -> tuple[Any, ...]:
    """Only the last of an event's fields may have a type that JSON lacks."""
    last: Any = event[-1]
    if type(event) is Entered:
        last = {name: _tagged(value) for name, value in last.items()}
    elif type(event) is Returned:
        last = _tagged(last)
    elif type(last) is Stop:
        last = _plain_stop(last)
    return type(event).__name__, *event[:-1], last


def _event(kind: Any, fields: list[Any]) -> Event:
    if kind is Entered:
        fields[-1] = {name: _untagged(tagged) for name, tagged in fields[-1].items()}
    elif kind is Returned:
        fields[-1] = _untagged(fields[-1])
    elif kind in (Raised, Skipped):
        fields[-1] = _stop(fields[-1])
    elif kind is Refused:
        fields[-1] = Deed(fields[-1])
    event: Event = kind(*fields)
    return event


def _tagged(value: object) -> object:
    """A stand-in goes as a dict with a key that no recorded dict has."""
    return {TAG: type(value).__name__, "text": value} if isinstance(value, StandIn) else value


def _untagged(value: Any) -> object:
    return STAND_INS[value[TAG]](value["text"]) if type(value) is dict and TAG in value else value


def _plain_stop(stop: Stop) -> tuple[Any, ...]:
    return stop.cause.name, *stop[1:]


def _stop(fields: Any) -> Stop:
    return Stop(Cause[fields[0]], *fields[1:])
