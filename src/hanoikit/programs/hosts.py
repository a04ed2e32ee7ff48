"""The hosts that need processes: a child for a Python file, or a command for any other."""

import errno
import io
import json
import marshal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from hanoikit.errors import HanoiError
from hanoikit.programs.asked import Asked
from hanoikit.programs.child import JOBS, RECORDINGS
from hanoikit.programs.processes import files_made, run_command
from hanoikit.programs.recording import Event, Job, Recording, Stop, in_turn
from hanoikit.reading.decoding import Decoded

GRACE = 2.5  # Seconds for a child to report that its own time is up, even on a busy machine.
START_CHILD = (
    "import pathlib, sys; sys.path.append(sys.argv[1]); from hanoikit.programs.child import main; "
    "main(pathlib.Path(sys.argv[2]))"
)
FLOOD = 50_000  # Characters that are read of an output that never ends.
FULL = f"[Errno {errno.ENOSPC}]"

Result = TypeVar("Result")


class NoRoom(HanoiError):
    """Our own trouble, and never a student's."""


def in_child(path: Path, asked: Asked, jobs: Sequence[Job]) -> list[Recording]:
    return in_scratch(partial(_in_child, path.absolute(), asked, jobs))


def in_scratch(work: Callable[[Path], Result]) -> Result:
    """Another program may have filled the disk, and will soon be cleared away."""
    for pause in 0, 0.5, 1:
        time.sleep(pause)
        try:
            with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as folder:
                return work(Path(folder))
        except OSError as error:
            cause = error.strerror
    raise NoRoom(f"cannot work in the temporary folder: {cause}; make room, or set TMPDIR")


def _in_child(path: Path, asked: Asked, jobs: Sequence[Job], folder: Path) -> list[Recording]:
    how = str(path), asked.has_own_folder, asked.is_homework, list(map(tuple, jobs))
    (folder / JOBS).write_bytes(marshal.dumps(how))
    command = [sys.executable, "-B", "-c", START_CHILD, str(Path(__file__).parents[2]), str(folder)]
    ended = run_command(command, folder, "", jobs[0].timeout + GRACE, folder / RECORDINGS)
    recordings, stop = list(_recorded(folder / RECORDINGS)), ended.stop
    if ended.status == errno.ENOSPC or any(FULL in str(it.stop) for it in recordings):
        if files_made(folder) < 100_000:
            raise OSError(errno.ENOSPC, "no space is left on its disk")
        stop = Stop("too_much_output")
    if len(recordings) < len(jobs) and not (recordings and recordings[-1].is_last):
        died = Stop("crashed", message=f"Python ended with status {ended.status}")
        recordings.append(Recording(jobs[len(recordings)].disks, [], None, stop or died))
    return recordings


def _recorded(path: Path) -> Iterator[Recording]:
    with suppress(OSError, ValueError, TypeError), path.open(encoding="utf-8") as lines:
        for disks, events, result, stop in map(json.loads, lines):
            yield Recording(disks, list(map(Event._make, events)), result, stop and Stop(*stop))


Command = Callable[[int], Sequence[str]]  # For a number of disks.
Crash = Callable[[int, str], Stop]  # From an exit status, and what came on standard error.


def of_template(path: Path, words: Sequence[str], disks: int) -> list[str]:
    sized = (word.replace("{disks}", str(disks)) for word in words)
    return [word.replace("{file}", str(path.absolute())) for word in sized]


def plain_crash(status: int, errors: str) -> Stop:
    said = " ".join(errors.split())[:300]
    return Stop("crashed", message=f"it ended with status {status}: {said}".rstrip(": "))


def by_command(command: Command, crash: Crash, jobs: Sequence[Job]) -> list[Recording]:
    def run(job: Job, folder: Path) -> Recording:
        ended = run_command(command(job.disks), folder, f"{job.disks}\n", job.timeout)
        status, stop, *streams = ended
        output, errors = ("".join(Decoded(io.BytesIO(stream))) for stream in streams)
        if not stop and status and (status < 0 or errors.strip() or not output.strip()):
            stop = crash(status, errors)
        output = output[:FLOOD] if stop and stop.fault == "too_much_output" else output
        return Recording(job.disks, [Event("print", 0, output)], None, stop)

    return in_turn(lambda job: in_scratch(partial(run, job)), jobs)
