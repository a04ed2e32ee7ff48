"""The process in which a file runs. It writes one line of JSON for each job."""

import errno
import marshal
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from hanoikit.programs.running import transport
from hanoikit.programs.running.recorder import Halt, Recorder
from hanoikit.programs.running.recording import MAX_OUTPUT, TOP_LEVEL, Cause, Job, Stop, WrittenRaw
from hanoikit.programs.running.script import run_script

JOBS, RECORDINGS, OUTPUT = "jobs", "recordings", "output"


def main(folder: Path) -> None:
    process, leave = os.getpid(), os._exit
    os._exit = lambda status: sys.exit(status) if os.getpid() == process else leave(status)
    path, has_own_folder, needs_its_data, jobs = marshal.loads((folder / JOBS).read_bytes())
    # A classmate's random.py must not stand in for the standard library's.
    installed = (index for index, entry in enumerate(sys.path) if "-packages" in entry)
    sys.path.insert(0 if has_own_folder else next(installed, len(sys.path)), str(Path(path).parent))
    real_output, printed = os.dup(1), (folder / OUTPUT).open("rb")
    try:
        with (folder / RECORDINGS).open("a", encoding="utf-8") as recordings:
            print(end=" ", file=recordings, flush=True)  # Only now does the program's time start.
            for number, job in enumerate(map(Job._make, jobs)):
                _start_afresh(folder / f"run-{number}", job.disks, real_output)
                if needs_its_data:
                    _copy_data(Path(path).parent)
                recording = run_script(job, Path(path), _with_threads)
                if os.getpid() != process:  # A copy that the program has forked.
                    break
                sys.stdout.flush()
                if text := printed.read(MAX_OUTPUT).decode(errors="replace"):
                    recording.events.append(WrittenRaw(0, TOP_LEVEL, text))
                print(transport.written(recording), file=recordings, flush=True)
                if recording.is_last:
                    break
    except OSError as error:
        leave(errno.ENOSPC if error.errno in (errno.ENOSPC, errno.EDQUOT) else 1)
    leave(0)  # Without waiting for the program's threads.


def _start_afresh(folder: Path, disks: int, output: int) -> None:
    """An empty folder, and real descriptors for a program that opens those itself."""
    folder.mkdir()
    os.chdir(folder)
    os.dup2(output, 1)
    folder.with_suffix(".in").write_text(f"{disks}\n")
    os.dup2(os.open(folder.with_suffix(".in"), os.O_RDONLY), 0)


def _copy_data(folder: Path) -> None:
    """So that it finds the small files that were handed in with it."""
    for file in islice(folder.rglob("*"), 100):
        if file.suffix not in (".py", ".ipynb") and file.is_file() and file.stat().st_size < 10**5:
            file.relative_to(folder).parent.mkdir(parents=True, exist_ok=True)
            file.relative_to(folder).write_bytes(file.read_bytes())


@contextmanager
def _with_threads(recorder: Recorder) -> Iterator[None]:
    """The program's threads are watched too, for as long as they do something."""
    earlier, seen = set(threading.enumerate()), -1
    threading.settrace(recorder)
    with watchdog(recorder):
        yield
    for thread in set(threading.enumerate()) - earlier:
        while not thread.daemon and thread.is_alive() and seen < len(recorder.events):
            seen = len(recorder.events)
            thread.join(0.2)


@contextmanager
def watchdog(recorder: Recorder) -> Iterator[None]:
    """A loop on one line gives the tracer no turn to end it."""
    thread = threading.get_ident()

    def bark() -> None:
        import ctypes

        line = recorder.place(sys._current_frames()[thread])[0]
        recorder.stop = recorder.stop or Stop(Cause.TIME, line)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Halt))

    timer = threading.Timer(recorder.job.timeout + 0.5, bark)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
