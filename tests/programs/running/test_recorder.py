"""The limit of time that the recorder keeps by itself."""

from itertools import count
from types import SimpleNamespace

from sample_programs import (
    MOVE,
    moving,
)

from hanoikit.programs.running import recorder


def test_a_run_is_ended_when_its_time_is_up(judged, monkeypatch):
    readings = count()  # A second goes by between any two looks at the clock.
    clock = SimpleNamespace(process_time=lambda: next(readings), sleep=None)
    monkeypatch.setattr(recorder, "time", clock)
    slow = moving(f"{MOVE}\n        for _ in range(10_000 * (n > 1)):\n            pass")
    report = judged(slow, timeout=20)
    assert (report.fault, report.disks) == ("timeout", 2)
    assert judged(slow, disks=[1, 2], timeout=3000)
