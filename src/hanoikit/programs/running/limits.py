"""Watching a process until it ends, or until it meets one of its limits."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Protocol

import psutil

from hanoikit.programs.running.launch import Ended, Launch
from hanoikit.programs.running.recording import Cause, Stop

LOOK_EVERY = 0.1  # Seconds.
MAX_ENTRIES = 20_000  # Files and folders.


class Started(Protocol):
    """A process, as each system has to handle it."""

    def has_ended(self, within: float) -> bool:
        """Wait for at most so many seconds. Raises if nobody wants the result any more."""

    def family(self) -> Iterable[psutil.Process]:
        """The process, and all that it has started."""

    def processor_time(self) -> float:
        """Seconds that its whole family has used, with ended members as far as the system tells."""

    def end(self) -> int:
        """End its whole family, and give its exit status."""


def see_through(process: Started, launch: Launch) -> Ended:
    """Whatever happens, nothing of the process is left afterwards."""
    try:
        stop = _first_limit_met(process, launch)
    finally:
        status = process.end()
    return Ended(status, stop)


def _first_limit_met(process: Started, launch: Launch) -> Stop | None:
    scratch, limits = launch.scratch, launch.limits
    recorded, job_began, used_before = 0, time.monotonic(), 0.0
    while True:
        has_ended = process.has_ended(within=LOOK_EVERY)
        if sum(map(_size, scratch.streams)) > limits.output:
            return Stop(Cause.OUTPUT)
        if has_ended:
            return None
        used = process.processor_time()
        if (size := _size(scratch.recordings)) > recorded:
            recorded, job_began, used_before = size, time.monotonic(), used
        if total_of(_memory_of, process.family()) > limits.memory:
            return Stop(Cause.MEMORY, number=limits.memory // 10**6)
        if bytes_in(scratch.work) + bytes_in(scratch.code) > limits.files:
            return Stop(Cause.OUTPUT)
        has_begun = launch.command or recorded  # Python's own start is not the program's time.
        if has_begun and used - used_before > limits.processor_time:
            return Stop(Cause.TIME)
        if time.monotonic() - job_began > limits.clock_time:
            return Stop(Cause.CLOCK, number=round(limits.clock_time))


def total_of(measure: Callable[[psutil.Process], float], family: Iterable[psutil.Process]) -> float:
    """A member that is gone counts for nothing."""
    total = 0.0
    for member in family:
        with suppress(Exception):  # psutil has many ways to fail on a strange process.
            total += measure(member)
    return total


def _memory_of(member: psutil.Process) -> int:
    return member.memory_info().rss


def bytes_in(folder: Path) -> float:
    """Too many files to count take up too much as well."""
    entries = list(islice(_entries_in(folder), MAX_ENTRIES))
    return math.inf if len(entries) == MAX_ENTRIES else sum(map(_size, entries))


def _entries_in(folder: Path) -> Iterator[Path]:
    for inner, folders, files in os.walk(folder):  # Which minds nothing that vanishes meanwhile.
        yield from (Path(inner, name) for name in (*folders, *files))


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.lstat().st_size
    return 0
