"""What a host is asked to run, and what it gives back. All of it is plain data."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

MAX_OUTPUT = 5_000_000  # Characters, for one size.
SIZE = "__disks__"  # Stands in a program's text for a number that has been replaced.
TOP_LEVEL = -1  # In place of a call.


class Job(NamedTuple):
    disks: int
    timeout: float
    text: str = ""
    call: str | None = None  # Made afterwards, in place of the `solving` statements.
    solving: Sequence[int] = ()  # Which of the statements at the top level lead to a solver.
    is_glance: bool = False  # Whether its beginning is enough.
    has_variables: bool = False


class Event(NamedTuple):
    """A "call", a "return", a "skip", or what may be a move, such as a "print" or a "yield"."""

    kind: str
    line: int  # For a call, the line that makes it.
    value: Any  # For a call, its function's name and first line, and its arguments.
    call: int = TOP_LEVEL  # The index of the call in which it happened.


class Stop(NamedTuple):
    """Why a run did not end by itself."""

    fault: str
    line: int = 0
    error: str = ""  # The name of an exception.
    message: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.error, self.message))).rstrip(".")


class Recording(NamedTuple):
    disks: int
    events: list[Event]
    result: Any = None
    stop: Stop | None = None

    @property
    def is_last(self) -> bool:
        """After a run that has met a limit, no larger size is tried."""
        return self.stop is not None and self.stop.fault in ("timeout", "too_much_output")

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]


Host = Callable[[Sequence[Job]], list[Recording]]


def in_turn(run: Callable[[Job], Recording], jobs: Sequence[Job]) -> list[Recording]:
    """One job after another, up to the first that meets a limit."""
    recordings = []
    for job in jobs:
        recordings.append(run(job))
        if recordings[-1].is_last:
            break
    return recordings
