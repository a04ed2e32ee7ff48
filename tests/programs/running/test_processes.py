"""The limits on a program's real process, and the end of all that it starts."""

import os
import sys
import time
from contextlib import suppress

import psutil
import pytest
from clocks import BRIEF, PATIENCE, has_ended, wait_until
from sample_programs import (
    ASKING,
    MOVE,
    WORDY,
    moving,
)

from hanoikit import HanoiError
from hanoikit.programs.running import launch, processes
from hanoikit.programs.running.launch import Ended, Launch, Limits, Scratch

SPIN = "sum(range(10**12))"  # One step, so that only a limit of the process can end it.


def test_a_start_that_never_comes_is_our_trouble(tested, monkeypatch):
    monkeypatch.setattr(processes, "run_here", lambda *_: Ended(1, None))
    with pytest.raises(HanoiError, match="did not start"):
        tested(WORDY)


def test_a_hang_at_a_later_size_is_not_missed(tested):
    source = moving(f"{MOVE}; n > 1 and {SPIN}") + "hanoi(int(input()), *'ABC')"
    report = tested(source, timeout=BRIEF)
    assert (report.fault, report.disks) == ("timeout", 2)


def test_our_own_processor_time_is_not_the_programs(tmp_path):
    limits = Limits.of(4 * BRIEF)._replace(clock_time=PATIENCE)
    while time.process_time() <= limits.processor_time:
        pass
    sleeper = [sys.executable, "-c", f"import time; time.sleep({BRIEF})"]
    ended = processes.run(Launch(Scratch(tmp_path), sleeper, "", dict(os.environ), None, limits))
    assert ended == Ended(0, None)


def test_memory_is_limited(tested, monkeypatch):
    monkeypatch.setattr(launch, "MAX_MEMORY", 100_000_000)
    report = tested(f"n = input()\nx = 'x' * 200_000_000\n{SPIN}")
    assert report.fault == "crashed" and "100 MB" in report.reason


def test_a_program_that_fills_its_folder_is_stopped(tested, monkeypatch):
    monkeypatch.setattr(launch, "MAX_FILES", 1_000_000)
    assert (
        tested(moving(f"open('x', 'w').write('x' * 2_000_000); {SPIN}")).fault == "too_much_output"
    )


def test_all_that_a_program_starts_is_ended(tested, tmp_path):
    sleeper = [sys.executable, "-c", f"import time; time.sleep({5 * PATIENCE})"]
    start = f"subprocess.Popen({sleeper}, start_new_session=True)"
    source = (
        f"import subprocess, sys\nopen({str(tmp_path / 'pid')!r}, 'w').write(str({start}.pid))\n"
    )
    assert tested(source + ASKING, disks=1, trust=True)
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int((tmp_path / "pid").read_text()))
        wait_until(lambda: has_ended(child), "its child is still running")


@pytest.mark.slow
def test_ctrl_c_again_and_again_leaves_no_process(terminal, tmp_path):
    for name in "ab":
        note = f"open({str(tmp_path / name)!r}, 'w').write(str(__import__('os').getpid()))"
        (tmp_path / f"{name}.py").write_text(moving(f"{note}; {SPIN}"))
    child = terminal(f"exec hanoi test a.py b.py --trust --timeout {10 * PATIENCE}")
    pid = wait_until(lambda: (tmp_path / "a").exists() and (tmp_path / "a").read_text(), "no run")
    program = psutil.Process(int(pid))
    for _ in range(5):
        child.sendintr()
    assert "Traceback" not in child.read()
    wait_until(lambda: has_ended(program), "a.py is still running")
