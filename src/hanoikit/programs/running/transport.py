"""A recording as one line of JSON, on its way out of the program's process.

A pickle would be shorter to write, but would let the program run code in our process.
"""

import json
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
    Stop,
)

EVENTS = {kind.__name__: kind for kind in get_args(Event)}
STAND_INS = {kind.__name__: kind for kind in (Opaque, ListName)}

_dumps = json.JSONEncoder().encode  # Made now, before a program can change the module.


def written(recording: Recording) -> str:
    disks, events, result, stop = recording
    rows = [(type(event).__name__, *_with_plain_value(event)) for event in events]
    return _dumps((disks, rows, result, stop and _plain_stop(stop)))


def read(line: bytes) -> Recording:
    """Raises ValueError, TypeError or LookupError for a line that is not whole."""
    disks, rows, result, stop = json.loads(line)
    events = [EVENTS[kind](*fields) for kind, *fields in rows]
    return Recording(disks, list(map(_with_typed_value, events)), result, stop and _stop(stop))


def _with_plain_value(event: Event) -> tuple[Any, ...]:
    match event:
        case Entered(arguments=arguments):
            return *event[:-1], {name: _tagged(value) for name, value in arguments.items()}
        case Returned(value=value):
            return *event[:-1], _tagged(value)
        case Raised(stop=stop) | Skipped(stop=stop):
            return *event[:-1], _plain_stop(stop)
    return event


def _with_typed_value(event: Event) -> Event:
    match event:
        case Entered(arguments=arguments):
            typed = {name: _untagged(*tagged) for name, tagged in arguments.items()}
            return event._replace(arguments=typed)
        case Returned(value=tagged):
            return event._replace(value=_untagged(*tagged))
        case Raised(stop=stop) | Skipped(stop=stop):
            return event._replace(stop=_stop(stop))
        case Refused(deed=deed):
            return event._replace(deed=Deed(deed))
    return event


def _tagged(value: object) -> tuple[str, object]:
    return type(value).__name__, value


def _untagged(kind: str, value: object) -> object:
    return STAND_INS[kind](value) if kind in STAND_INS else value


def _plain_stop(stop: Stop) -> tuple[Any, ...]:
    return stop.cause.name, *stop[1:]


def _stop(fields: Any) -> Stop:
    return Stop(Cause[fields[0]], *fields[1:])
