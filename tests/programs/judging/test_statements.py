"""Each print statement is a channel, and recursion is about the moves."""

import pytest
from sample_programs import LOOP, SOLVER

MOVE = 'print(source, "->", target)'
DEBUGGING = {
    "its arguments": ("    if", "    print(f'{n=} {source=} {spare=} {target=}')\n    if"),
    "a guess at the move": (MOVE, f"print(source, 'to', spare, '?')\n        {MOVE}"),
    "the move in other words": (MOVE, f"print('From', source, 'to', target)\n        {MOVE}"),
}


@pytest.mark.parametrize("kind", DEBUGGING)
def test_debugging_changes_no_verdict(judged, kind):
    assert judged(SOLVER.replace(*DEBUGGING[kind]))
    buggy = SOLVER.replace("- 1, spare, source, target", "- 1, spare, target, source")
    report = judged(buggy.replace(*DEBUGGING[kind]))
    assert (report.verdict, report.line) == ("failed", 6)


def test_a_move_that_is_printed_twice_in_one_wording_is_wrong(judged):
    assert judged(SOLVER.replace(MOVE, f"{MOVE}\n        {MOVE}")).verdict == "failed"


@pytest.mark.parametrize("idle", ["power(n)", "n and loop(0, first, second, third)"])
def test_a_recursion_that_makes_no_move_does_not_count(judged, idle):
    power = "def power(n):\n    return 2 * power(n - 1) if n else 1\n"
    source = power + LOOP.replace(
        "jobs = [(n, first, second, third)]",
        f"{idle}\n    jobs = [(n, first, second, third)] * (n > 0)",
    )
    assert judged(source, function="loop", recursion="forbidden")
    assert judged(source, function="loop", recursion="required").fault == "recursion_missing"
