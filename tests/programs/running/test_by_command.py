"""A program that is run by the command after --run."""

import sys

import pytest
from sample_programs import (
    ASKING,
    BUGGY_WORDY,
    WORDY,
)


@pytest.mark.slow
def test_another_language(tested):
    run = f'"{sys.executable}" {{file}}'
    assert tested(ASKING, run=run)
    assert tested(WORDY + "import sys; hanoi(int(sys.argv[1]), *'ABC')", run=run + " {disks}")
    report = tested(BUGGY_WORDY + "hanoi(int(input()), *'ABC')", run=run)
    assert (report.verdict, report.disks, report.line) == ("failed", 2, None)
    report = tested(WORDY + "hanoi(3, *'ABC')", run=run)
    assert report.verdict == "untested" and "--disks 3" in report.reason
    assert tested(WORDY + "hanoi(3, *'ABC')", run=run, disks=3)
    assert tested(WORDY + "hanoi(3, *'ABC')", run=run, disks=2).verdict == "untested"
    report = tested(BUGGY_WORDY + "hanoi(3, *'ABC')", run=run)
    assert (report.verdict, report.disks) == ("failed", 3)
