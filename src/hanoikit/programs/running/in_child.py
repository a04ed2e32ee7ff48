"""The host of a Python file: a child process, which runs `child.py`."""

import errno
import marshal
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hanoikit.programs.running import transport
from hanoikit.programs.running.child import JOBS, RECORDINGS
from hanoikit.programs.running.processes import files_made, run_command
from hanoikit.programs.running.recording import Cause, Job, Recording, Stop
from hanoikit.programs.running.scratch import in_scratch

GRACE = 2.5  # Seconds for a child to report that its own time is up, even on a busy machine.
START_CHILD = (
    "import pathlib, sys; sys.path.append(sys.argv[1]); "
    "from hanoikit.programs.running.child import main; main(pathlib.Path(sys.argv[2]))"
)


@dataclass(frozen=True)
class ChildHost:
    path: Path
    has_own_folder: bool  # Otherwise the files beside it may be other people's.
    needs_its_data: bool  # Whether the small files beside it are copied to where it runs.

    def __call__(self, jobs: Sequence[Job]) -> list[Recording]:
        return in_scratch(lambda folder: self._run(jobs, folder))

    def _run(self, jobs: Sequence[Job], folder: Path) -> list[Recording]:
        path = str(self.path.absolute())
        request = path, self.has_own_folder, self.needs_its_data, list(map(tuple, jobs))
        (folder / JOBS).write_bytes(marshal.dumps(request))
        library = str(Path(__file__).parents[3])
        command = [sys.executable, "-B", "-c", START_CHILD, library, str(folder)]
        ended = run_command(command, folder, "", jobs[0].timeout + GRACE, folder / RECORDINGS)
        recordings, stop = list(_recorded(folder / RECORDINGS)), ended.stop
        if ended.status == errno.ENOSPC or any(map(_has_found_no_room, recordings)):
            if files_made(folder) < 100_000:
                raise OSError(errno.ENOSPC, "no space is left on its disk")
            stop = Stop(Cause.OUTPUT)
        if len(recordings) < len(jobs) and not (recordings and recordings[-1].is_last):
            died = Stop(Cause.STATUS, number=ended.status)
            recordings.append(Recording(jobs[len(recordings)].disks, [], None, stop or died))
        return recordings


def _has_found_no_room(run: Recording) -> bool:
    return bool(run.stop and run.stop.cause is Cause.LACK and run.stop.number == errno.ENOSPC)


def _recorded(path: Path) -> Iterator[Recording]:
    with (
        suppress(OSError, ValueError, TypeError, LookupError),
        path.open(encoding="utf-8") as lines,
    ):
        yield from map(transport.read, lines)
