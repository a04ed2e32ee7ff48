"""A function, which runs in the process of its caller."""

from clocks import BRIEF, PATIENCE
from sample_programs import (
    defined,
)

from hanoikit import Board, check_program


def test_a_function_starts_afresh_at_each_size():
    function = defined(
        "count = 0\n"
        "def hanoi(n, a, b, c, log=[]):\n"
        "    global count\n"
        "    if n:\n"
        "        hanoi(n - 1, a, c, b)\n"
        "        count += 1\n"
        "        log.append((a, c))\n"
        "        hanoi(n - 1, b, a, c)\n"
        "    return count, log\n"
    )
    assert check_program(function, timeout=PATIENCE)


def test_a_function_that_drives_a_board():
    def play(game, n, source, target, helper):
        assert isinstance(game, Board)
        if n:
            play(game, n - 1, source, target, helper)
            game.move(source, target)
            play(game, n - 1, helper, target, source)

    report = check_program(play, timeout=PATIENCE)
    assert (report.disks, report.line) == (2, play.__code__.co_firstlineno + 3)


def test_a_loop_on_one_line_is_ended():
    endless = defined("def hanoi(n):\n  while 1: pass")
    assert check_program(endless, timeout=BRIEF).fault == "timeout"
