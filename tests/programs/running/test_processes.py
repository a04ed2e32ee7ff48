"""The limits on a program's process, and the end of all that it starts."""

import sys
import time
from itertools import count
from types import SimpleNamespace

import psutil
import pytest
from clocks import HUNG, PATIENCE, in_the_child, wait_until
from sample_programs import (
    ASKING,
    MOVE,
    WORDY,
    moving,
)

from hanoikit import HanoiError
from hanoikit.programs.running import processes


def start_late(monkeypatch, seconds, then):
    """The waiting loop finds that so much time has gone by at its first look, and calls `then`."""
    readings = count()

    def monotonic():
        if (reading := next(readings)) == 1:
            then()
        return time.monotonic() + (seconds if reading else 0)

    monkeypatch.setattr(processes, "time", SimpleNamespace(time=time.time, monotonic=monotonic))


def test_a_slow_start_of_ours_is_not_the_programs_time(tested, monkeypatch, tmp_path):
    gate = tmp_path / "gate"
    in_the_child(monkeypatch, f"clocks.wait_for_file({str(gate)!r})")
    monkeypatch.setattr(processes, "START_TIME", 10 * PATIENCE)
    start_late(monkeypatch, 9 * PATIENCE, then=gate.touch)
    assert tested(WORDY)


def test_a_start_that_never_comes_is_our_trouble(tested, monkeypatch, tmp_path):
    in_the_child(monkeypatch, f"clocks.wait_for_file({str(tmp_path / 'never')!r})")
    start_late(monkeypatch, processes.START_TIME + 1, then=lambda: None)
    with pytest.raises(HanoiError, match="did not start"):
        tested(WORDY)


def test_a_hang_at_a_later_size_is_not_missed(tested, hangs_are_quick):
    hang = f"open({HUNG!r}, 'w') and sum(range(10**12))"
    report = tested(moving(f"{MOVE}; n > 1 and {hang}") + "hanoi(int(input()), *'ABC')")
    assert (report.fault, report.disks) == ("timeout", 2)


def test_memory_is_limited(tested, monkeypatch):
    monkeypatch.setattr(processes, "MAX_MEMORY", 100_000_000)
    report = tested("n = input()\nx = 'x' * 200_000_000\nwhile True: pass")
    assert report.fault == "crashed" and "100 MB" in report.reason


def test_all_that_a_program_starts_is_ended(tested, tmp_path):
    sleeper = [sys.executable, "-c", f"import time; time.sleep({5 * PATIENCE})"]
    start = f"subprocess.Popen({sleeper}, start_new_session=True)"
    source = (
        f"import subprocess, sys\nopen({str(tmp_path / 'pid')!r}, 'w').write(str({start}.pid))\n"
    )
    assert tested(source + ASKING, disks=1)
    pid = int((tmp_path / "pid").read_text())
    wait_until(lambda: has_ended(pid), "its child is still running")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_child_that_cannot_be_inspected_leaves_the_memory_limit_on(tested, monkeypatch):
    class Opaque:
        def memory_info(self):
            raise IndexError

    monkeypatch.setattr(psutil.Process, "children", lambda *_, **__: [Opaque()])
    monkeypatch.setattr(processes, "MAX_MEMORY", 100_000_000)
    assert "100 MB" in tested(moving("x = 'x' * 200_000_000; sum(range(10**12))")).reason


def test_a_program_that_fills_its_folder_is_stopped(tested, monkeypatch):
    monkeypatch.setattr(processes, "MAX_FILES", 1_000_000)
    flood = "open('x', 'w').write('x' * 2_000_000); sum(range(10**12))"
    assert tested(moving(flood)).fault == "too_much_output"


@pytest.mark.slow
def test_ctrl_c_again_and_again_leaves_no_process(terminal, tmp_path):
    for name in "ab":
        note = f"open({str(tmp_path / name)!r}, 'w').write(str(__import__('os').getpid()))"
        (tmp_path / f"{name}.py").write_text(moving(f"{note}; sum(range(10**12))"))
    child = terminal(f"exec hanoi test a.py b.py --timeout {10 * PATIENCE}")
    wait_until(lambda: (tmp_path / "a").exists() and (tmp_path / "a").read_text(), "a.py never ran")
    for _ in range(5):
        child.sendintr()
    assert "Traceback" not in child.read()
    assert not psutil.pid_exists(int((tmp_path / "a").read_text()))
