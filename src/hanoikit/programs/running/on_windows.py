"""Starting a process on Windows, in a job object that holds all that it starts.

The system ends the job when our handle closes, and so also when `hanoi` is killed. Its limits hold
while `hanoi` is suspended. A virtual environment's python.exe only starts the real Python, so it is
always the whole job that is measured and ended.
"""

import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from hanoikit.programs.running.launch import MARGIN, Ended, Launch, Limits
from hanoikit.programs.running.limits import see_through
from hanoikit.programs.running.python_command import python_running

assert sys.platform == "win32"

import win32api  # noqa: E402
import win32con  # noqa: E402
import win32job  # noqa: E402

TICKS_PER_SECOND = 10**7
# Suspended, so that it starts nothing outside the job, and away from our screen and keyboard.
AT_START = win32con.CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
START_CHILD = (
    "from hanoikit.programs.running import child; sys.path[:] = own; "
    "child.main(child.prepared(child.Scratch(child.Path(sys.argv[1]))))"
)


def run_on_windows(launch: Launch, interrupted: threading.Event) -> Ended:
    return see_through(InAJob(launch, interrupted), launch)


class InAJob:
    def __init__(self, launch: Launch, interrupted: threading.Event) -> None:
        self._job, self._interrupted = _job_with(launch.limits), interrupted
        given, output, errors = launch.scratch.streams
        with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
            self._process = subprocess.Popen(
                launch.command or python_running(START_CHILD, str(launch.scratch.folder)),
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=launch.scratch.work,
                env=launch.environment,
                creationflags=AT_START,
            )
        try:
            handle = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, self._process.pid)
            win32job.AssignProcessToJobObject(self._job, handle)
            psutil.Process(self._process.pid).resume()
        except BaseException:
            self._process.kill()
            raise

    def has_ended(self, within: float) -> bool:
        if self._interrupted.is_set():
            raise KeyboardInterrupt
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(within)
        return self._process.returncode is not None

    def family(self) -> list[psutil.Process]:
        members = []
        for pid in win32job.QueryInformationJobObject(
            self._job, win32job.JobObjectBasicProcessIdList
        ):
            with suppress(psutil.Error):
                members.append(psutil.Process(pid))
        return members

    def processor_time(self) -> float:
        # psutil misses ended children here. Under Wine this is 0, and psutil gives our own time.
        accounts = win32job.QueryInformationJobObject(
            self._job, win32job.JobObjectBasicAccountingInformation
        )
        return float(accounts["TotalUserTime"] + accounts["TotalKernelTime"]) / TICKS_PER_SECOND

    def end(self) -> int:
        members = self.family()
        win32job.TerminateJobObject(self._job, 1)
        with suppress(psutil.Error):  # Until they are gone, their folder cannot be removed.
            psutil.wait_procs(members, timeout=5)
        return self._process.wait()


def _job_with(limits: Limits) -> int:
    job: int = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value, assignment]
    kind = win32job.JobObjectExtendedLimitInformation
    settings = win32job.QueryInformationJobObject(job, kind)
    settings["JobMemoryLimit"] = MARGIN * max(limits.memory, 10**9)
    most_seconds = MARGIN * limits.processor_time * limits.jobs
    settings["BasicLimitInformation"] |= {
        "PerJobUserTimeLimit": round(most_seconds * TICKS_PER_SECOND),
        "LimitFlags": win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | win32job.JOB_OBJECT_LIMIT_JOB_MEMORY
        | win32job.JOB_OBJECT_LIMIT_JOB_TIME,
    }
    win32job.SetInformationJobObject(job, kind, settings)
    return job
