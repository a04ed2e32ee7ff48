"""Ways to test a limit of time, such that the speed of the machine decides nothing."""

import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

from hanoikit.programs.code.syntax import FILE_NAME
from hanoikit.programs.running import in_child, recorder

PATIENCE = 120  # Seconds. Only a test that has already gone wrong waits for so long.
HUNG = "hung"  # A file by which a program says that it will get no further.


def wait_until(condition, complaint):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, complaint
        time.sleep(0.02)


def wait_for_file(path):
    wait_until(Path(path).exists, f"there is no {path}")


def in_the_child(monkeypatch, statement):
    """Run a statement, which may use `clocks`, at the start of each program's process."""
    paths = f"sys.argv[1], {str(Path(__file__).parent)!r}"
    first = f"import sys; sys.path += {paths}; import clocks; {statement}"
    monkeypatch.setattr(in_child, "START_CHILD", f"{first}; {in_child.START_CHILD}")
    monkeypatch.setattr(in_child, "GRACE", PATIENCE)


def start_the_time_on_line(line, replace=setattr):
    """Only the watchdog can end a run, and its time starts when the program is on that line."""
    runner = threading.get_ident()

    def is_on_the_line():
        frame = sys._current_frames()[runner]
        while frame and not frame.f_code.co_filename.startswith((FILE_NAME, "<cell ")):
            frame = frame.f_back
        return frame and frame.f_lineno == line

    class Timer(threading.Timer):
        def __init__(self, interval, function):
            threading.Thread.__init__(self)
            self.interval, self.function, self.finished = interval, function, threading.Event()

        def run(self):
            deadline = time.monotonic() + PATIENCE
            while not (is_on_the_line() or self.finished.wait(0.02)):
                if time.monotonic() > deadline:
                    break
            if not self.finished.wait(self.interval):
                self.function()

    replace(threading, "Timer", Timer)
    replace(recorder, "time", SimpleNamespace(monotonic=lambda: 0, sleep=None))


def join_threads_patiently():
    """So that a thread which has to wait for its turn is not taken to be idle."""
    join = threading.Thread.join
    threading.Thread.join = lambda thread, timeout=None: join(thread, PATIENCE)
