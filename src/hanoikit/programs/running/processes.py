"""Running a process on any system, and once more, alone, if the machine may have held it up."""

import errno
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hanoikit.errors import HanoiError
from hanoikit.programs.running.launch import Ended, Launch
from hanoikit.programs.running.recording import MAX_OUTPUT, Cause

if sys.platform == "win32":
    from hanoikit.programs.running.on_windows import run_on_windows as run_here
else:
    from hanoikit.programs.running.on_unix import run_on_unix as run_here

interrupted = threading.Event()  # Ends the processes that other threads are waiting for.


class Turns:
    """Runs share the machine. One that must be alone waits for the others, and they for it."""

    def __init__(self) -> None:
        self._door, self._room, self._inside = threading.Lock(), threading.Condition(), 0

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._door, self._room:
            self._inside += 1
        try:
            yield
        finally:
            with self._room:
                self._inside -= 1
                self._room.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._door:
            with self._room:
                self._room.wait_for(lambda: not self._inside)
            yield


_turns = Turns()


def run(launch: Launch) -> Ended:
    with _turns.together():
        ended = _run_afresh(launch)
    if ended.stop and ended.stop.cause is Cause.CLOCK:
        with _turns.alone():
            shutil.rmtree(launch.scratch.work, ignore_errors=True)
            return _run_afresh(launch)
    return ended


def _run_afresh(launch: Launch) -> Ended:
    scratch = launch.scratch
    scratch.work.mkdir(exist_ok=True)
    for file, text in zip(
        (*scratch.streams, scratch.recordings), (launch.typed, "", "", ""), strict=True
    ):
        file.write_text(text, "utf-8")
    try:
        return run_here(launch, interrupted)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise
        program = launch.command[0] if launch.command else sys.executable
        raise HanoiError(f"cannot run {program!r}: {error.strerror}") from None


def beginning_of(stream: Path) -> bytes:
    with stream.open("rb") as file:
        return file.read(MAX_OUTPUT)
