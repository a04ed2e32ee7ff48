"""The limits on a process, with a made-up process and a made-up clock."""

from types import SimpleNamespace
from typing import NamedTuple

import pytest

from hanoikit.programs.running import limits
from hanoikit.programs.running.launch import Launch, Limits, Scratch
from hanoikit.programs.running.recording import Cause

LIMITS = Limits(processor_time=5, clock_time=20, memory=1000, files=1000, output=1000)


class Look(NamedTuple):
    """What is found at one look. Times are counted from the start."""

    used: float = 0
    now: float = 0
    memory: int = 0
    grows: str = ""  # A file in the scratch folder, which gets 600 more bytes.


class Opaque:
    def memory_info(self):
        raise IndexError


class Fake:
    """It shows each look in turn, and then ends. One of its family cannot be inspected."""

    def __init__(self, looks, folder):
        self.looks, self.folder, self.look, self.is_ended = iter(looks), folder, Look(), False

    def has_ended(self, within):
        self.look = next(self.looks, None)
        if self.look and self.look.grows:
            with (self.folder / self.look.grows).open("ab") as file:
                file.write(b" " * 600)
        return self.look is None

    def family(self):
        return [Opaque(), self]

    def memory_info(self):
        return SimpleNamespace(rss=self.look.memory)

    def processor_time(self):
        return self.look.used

    def end(self):
        self.is_ended = True
        return 7


JOB = Look(grows="recordings")
CASES = {
    "within every limit": (["x"], [Look(5, 20, 1000)], None),
    "busy": (["x"], [Look(used=6)], Cause.TIME),
    "held up for a while": (["x"], [Look(now=19)], None),
    "waits for ever": (["x"], [Look(now=21)], Cause.CLOCK),
    "memory": (["x"], [Look(memory=1001)], Cause.MEMORY),
    "output": (["x"], [Look(grows="output"), Look(grows="errors")], Cause.OUTPUT),
    "files": (["x"], [Look(grows="work/a"), Look(grows="work/b")], Cause.OUTPUT),
    "a slow start of Python": (None, [Look(used=9), JOB._replace(used=9), Look(used=13)], None),
    "a start that never comes": (None, [Look(now=21)], Cause.CLOCK),
    "each job has its own time": (None, [JOB, JOB._replace(used=4, now=15), Look(8, 30)], None),
    "a later job is busy": (None, [JOB, JOB._replace(used=4), Look(used=10)], Cause.TIME),
}


@pytest.mark.parametrize("name", CASES)
def test_the_first_limit_that_is_met(name, tmp_path, monkeypatch):
    command, looks, cause = CASES[name]
    process, scratch = Fake(looks, tmp_path), Scratch(tmp_path)
    scratch.work.mkdir()
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: process.look.now))
    status, stop = limits.see_through(process, Launch(scratch, command, "", {}, None, LIMITS))
    assert (status, stop and stop.cause) == (7, cause)


def test_a_process_is_ended_when_nobody_wants_its_result(tmp_path):
    def looks():
        yield Look()
        raise EOFError

    process = Fake(looks(), tmp_path)
    with pytest.raises(EOFError):
        limits.see_through(process, Launch(Scratch(tmp_path), ["x"], "", {}, None, LIMITS))
    assert process.is_ended
