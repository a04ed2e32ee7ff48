"""A recording comes out of the program's process as it went in."""

from typing import get_args

import pytest
from clocks import PATIENCE

from hanoikit.programs.running import transport
from hanoikit.programs.running.recording import (
    TOP_LEVEL,
    Cause,
    Deed,
    Entered,
    Event,
    Job,
    ListName,
    Opaque,
    Refused,
    Returned,
    WrittenRaw,
)
from hanoikit.programs.running.script import run_script

BUSY = """\
import sys
from hanoikit import Board, solve
no_such_name
left, right = [2, 1], []
def moves():
    yield "A", "C"
def carry(source, target, thing, text):
    target.append(source.pop())
    input("Press Enter").strip()
    return thing
def hanoi(n, board):
    size = int(input())
    carry(left, right, object(), "[left]")
    board.move("A", "B")
    print("A \\u2192 C", list(moves()), len(solve(1)))
    print("done", file=sys.stderr)
    return [1.5, None, True, {"n": n}] if size == 2 else size / 0
"""


def recorded(disks, folder):
    job = Job(disks, PATIENCE, BUSY, f"{disks}\n", call="hanoi(n, Board(n))", has_variables=True)
    recording = run_script(job, folder / "mine.py")
    recording.events.append(WrittenRaw(0, TOP_LEVEL, "raw\n"))  # As the child process does.
    recording.events.append(Refused(0, TOP_LEVEL, "marks.txt", Deed.READ))
    return recording


def typed(value):
    """Equality alone cannot tell Printed from Logged, or a stand-in from a text."""
    if isinstance(value, dict):
        return dict, {key: typed(item) for key, item in value.items()}
    return type(value), list(map(typed, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize(("disks", "cause"), [(2, None), (3, Cause.MISCALCULATION)])
def test_a_recording_keeps_its_types(tmp_path, disks, cause):
    recording = recorded(disks, tmp_path)
    assert (recording.stop and recording.stop.cause) is cause
    line = transport.written(recording)
    assert "\n" not in line and typed(transport.read(line)) == typed(recording)


def test_the_sample_has_every_kind_of_event_and_of_stand_in(tmp_path):
    recording = recorded(3, tmp_path)
    assert set(map(type, recording.events)) == set(get_args(Event))
    given = [value for call in recording.of_kind(Entered) for value in call.arguments.values()]
    assert {ListName, Opaque, str} <= set(map(type, given))
    assert Opaque in {type(event.value) for event in recording.of_kind(Returned)}
