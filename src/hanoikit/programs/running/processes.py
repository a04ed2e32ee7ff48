"""Running a command within limits, and ending all that it started. This is not a sandbox."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil

from hanoikit.errors import HanoiError
from hanoikit.programs.running.recording import MAX_OUTPUT, Cause, Stop

MAX_MEMORY, MAX_FILES = 1_000_000_000, 100_000_000  # Bytes.
START_TIME = 30  # Seconds.
MARK = "HANOI_TEST"  # In the environment, by which a program's orphans are recognised.

interrupted = threading.Event()  # Ends the commands that other threads are waiting for.


class Ended(NamedTuple):
    status: int
    stop: Stop | None
    output: bytes
    errors: bytes


def run_command(
    command: Sequence[str], folder: Path, typed: str, timeout: float, progress: Path | None = None
) -> Ended:
    """With a file `progress`, the time starts when that grows, and again whenever it does."""
    given, output, errors, work = (folder / name for name in ("input", "output", "errors", "work"))
    given.write_text(typed)
    work.mkdir(exist_ok=True)
    began = time.time()
    with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
        environment = os.environ | {MARK: str(folder), "HANOI_INPUT": typed.strip()}
        environment |= {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "LANGUAGE": "en"}
        try:
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=work,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise HanoiError(f"cannot run {command[0]!r}: {error.strerror}") from None
        try:
            stop = _wait(process, folder, timeout, progress)
        finally:
            _end_family(process, str(folder), began)
    return Ended(process.returncode, stop, _beginning(output), _beginning(errors))


def _wait(
    process: "subprocess.Popen[bytes]", folder: Path, timeout: float, progress: Path | None
) -> Stop | None:
    deadline, done = time.monotonic() + (START_TIME if progress else timeout), 0
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.03)
        if _size(folder / "output") + _size(folder / "errors") > MAX_OUTPUT:
            return Stop(Cause.OUTPUT)
        if process.returncode is not None:
            return None
        if files_made(folder) > MAX_FILES:
            return Stop(Cause.OUTPUT)
        if progress and (size := _size(progress)) > done:
            deadline, done = time.monotonic() + timeout, size
        if interrupted.is_set():
            raise KeyboardInterrupt
        if time.monotonic() > deadline:
            if progress and not done:
                raise HanoiError(f"Python did not start within {START_TIME} s; try again")
            return Stop(Cause.TIME)
        if _memory(process.pid) > MAX_MEMORY:
            return Stop(Cause.MEMORY, number=MAX_MEMORY // 10**6)


def files_made(folder: Path) -> int:
    """Bytes in the folders that a program has worked in."""
    walk = islice(os.walk(folder), 1, 1000)
    return sum(_size(Path(inner, name)) for inner, _, names in walk for name in names[:1000])


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.lstat().st_size
    return 0


def _memory(pid: int) -> int:
    """A process that cannot be inspected counts for nothing, and the others still count."""
    family, used = [], 0
    with suppress(Exception):
        family.append(psutil.Process(pid))
        family += family[0].children(recursive=True)
    for member in family:
        with suppress(Exception):
            used += member.memory_info().rss
    return used


def _end_family(process: "subprocess.Popen[bytes]", mark: str, began: float) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for pid in psutil.pids():
        with suppress(Exception):  # psutil has many ways to fail on a strange process.
            other = psutil.Process(pid)
            if other.create_time() > began - 5 and other.environ().get(MARK) == mark:
                other.kill()


def _beginning(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(MAX_OUTPUT)
    return b""
