import linecache
import sys
from itertools import islice

import pytest

from hanoikit import Puzzle, methods, solve
from hanoikit.lessons.trace import MethodTrace
from hanoikit.solving.by_method import METHODS

SOURCE_OF = {
    "move": "yield Move(",
    "call": "recursive(",
    "push": "pending",
    "pop": "pending.pop()",
    "stand": "here, direction = source",
    "turn": "direction = anticlockwise if",
    "blocked": "if stacks[here]",
    "walk": "here, direction = ahead",
    "number": "pegs = ",
    "from": "yield Move(",
    "bits": "disk = lowest_bit",
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("disks", [0, 1, 4, 5])
def test_a_trace_has_the_solutions_moves_and_marks_the_right_lines(method, disks):
    puzzle = Puzzle(disks, start="C", goal="B")
    trace = MethodTrace(method, puzzle)
    steps = list(trace.steps())
    assert [step.move for step in steps if step.move] == list(solve(puzzle))
    assert len(steps) >= (2**disks - 1) * trace.narrator.LINES_A_MOVE - 1
    for step in steps:
        if not step.text.startswith("return"):
            line = linecache.getline(methods.__file__, step.line)
            assert SOURCE_OF[step.text.split()[0]] in line


@pytest.mark.parametrize(
    ("method", "totals"),
    [
        ("recursive", f"15 moves, {2**5 - 1} calls, greatest depth 5"),
        ("stack", f"15 moves, {3 * 15 + 1} pushes and pops, greatest depth 9"),
        ("binary", "15 moves, 15 numbers counted, greatest depth 1"),
    ],
)
def test_totals(hanoi, method, totals):
    assert hanoi("trace", 4, "--method", method).out.splitlines()[-1] == totals


def test_the_walk_is_the_rule_as_stated(hanoi):
    steps = [line[15:] for line in hanoi("trace", 2, "--method", "iterative").out.splitlines()]
    assert steps[1:8] == [
        "stand at A, face B (clockwise)",
        "move 1: disk 1 from A to B",
        "turn round at A, face C (anticlockwise)",
        "move 2: disk 2 from A to C",
        "turn round at A, face B (clockwise)",
        "blocked from A to B: A is empty",
        "walk to B, face C (clockwise)",
    ]


def test_it_streams_and_puts_the_earlier_tracer_back():
    def earlier(*_):
        return None

    usual = sys.gettrace()
    sys.settrace(earlier)
    try:
        tracers = {
            sys.gettrace() for _ in islice(MethodTrace("recursive", Puzzle(64)).lines(), 200)
        }
    finally:
        sys.settrace(usual)
    assert tracers == {earlier}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("3 --pegs 4", "classic"), ("5000", "stack"), ("3 --step", "terminal"), ("64 -o x", "room")],
)
def test_refusals(hanoi, arguments, cause):
    hanoi("trace", *arguments.split()).refused(cause)


def test_stepping_forwards_and_back(terminal):
    child = terminal("hanoi trace 1 --method binary --step")
    child.expect("> number the pegs")
    child.send("  ")
    child.expect("> from")
    for key, shown in (" ", "move 1"), ("\x1b[C", "Done"), (" ", "Done"), ("\x1b[D", "move 1"):
        child.send(key)
        child.expect(f"> {shown}")
    child.send("q")
    child.read()
    assert child.wait() == 0
