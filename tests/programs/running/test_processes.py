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
from systems import needs_processor_time

from hanoikit import HanoiError
from hanoikit.programs.running import launch, processes
from hanoikit.programs.running.launch import Ended, Launch, Limits, Scratch
from hanoikit.programs.running.recording import Cause, Stop

SPIN = "sum(range(10**12))"  # One step, so that only a limit of the process can end it.


def test_a_start_that_never_comes_is_our_trouble(tested, monkeypatch):
    monkeypatch.setattr(processes, "run_here", lambda *_: Ended(1, None))
    with pytest.raises(HanoiError, match="did not start"):
        tested(WORDY)


@needs_processor_time
def test_a_hang_at_a_later_size_is_not_missed(tested):
    source = moving(f"{MOVE}; n > 1 and {SPIN}") + "hanoi(int(input()), *'ABC')"
    report = tested(source, timeout=BRIEF)
    assert (report.fault, report.disks) == ("timeout", 2)


def run_python(script, folder, seconds):
    """With a limit on its processor time, and in effect none on the clock."""
    command = [sys.executable, "-c", script]
    limits = Limits.of(seconds)._replace(clock_time=PATIENCE)
    return processes.run(Launch(Scratch(folder), command, "", dict(os.environ), None, limits))


def test_our_own_processor_time_is_not_the_programs(tmp_path):
    seconds = 4 * BRIEF
    while time.process_time() <= seconds:  # Ours must be past the limit, for a mix-up to show.
        pass
    assert run_python(f"import time; time.sleep({BRIEF})", tmp_path, seconds) == Ended(0, None)


@needs_processor_time
@pytest.mark.skipif(sys.platform == "darwin", reason="psutil has no times of ended children there")
def test_the_time_of_ended_children_counts(tmp_path):
    busy = [sys.executable, "-c", f"import time\nwhile time.process_time() < {BRIEF / 2}: pass"]
    script = f"import subprocess\nfor _ in range(40): subprocess.run({busy})"
    assert run_python(script, tmp_path, 2 * BRIEF).stop == Stop(Cause.TIME)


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
