"""The folder in which a program runs."""

import errno

import pytest
from sample_programs import (
    WORDY,
)

from hanoikit.programs.running import scratch


@pytest.mark.slow
def test_a_full_disk_is_our_trouble(hanoi, tmp_path, monkeypatch):
    def full(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(scratch, "TemporaryDirectory", full)
    (tmp_path / "mine.py").write_text(WORDY)
    hanoi("test", "mine.py").refused("temporary folder", "No space left")
