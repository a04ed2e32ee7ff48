"""Change one line of a correct program. A simulator that shares no code with hanoikit says
whether the mutant is wrong; it has to fail then, and that line should get the blame."""

import contextlib
import io
import linecache
import re
from itertools import product

import oracle
import pytest

from hanoikit import Board, check_program

SHAPES = {
    "prints": """\
def hanoi(n, source, spare, target):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    print("Move", source, "to", target)
    hanoi(n - 1, spare, source, target)
""",
    "has a base case of one": """\
def hanoi(n, source, spare, target):
    if n == 1:
        print(source, "->", target)
    else:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)
""",
    "returns": """\
def hanoi(n, source, spare, target):
    if n <= 0:
        return []
    moves = hanoi(n - 1, source, target, spare)
    moves.append((source, target))
    moves += hanoi(n - 1, spare, source, target)
    return moves
""",
    "yields": """\
def hanoi(n, source, spare, target):
    if n > 0:
        yield from hanoi(n - 1, source, target, spare)
        yield source, target
        yield from hanoi(n - 1, spare, source, target)
""",
    "calls itself three times": """\
def hanoi(n, source, spare, target):
    if n == 1:
        return print(source, target)
    hanoi(n - 1, source, target, spare)
    hanoi(1, source, spare, target)
    hanoi(n - 1, spare, source, target)
""",
}
PEGS = "source", "spare", "target"


def changes(line):
    for peg, other in product(re.finditer("|".join(PEGS), line), PEGS):
        yield line[: peg.start()] + other + line[peg.end() :]
    for one, other in product(PEGS, PEGS):
        yield line.replace(one, "@").replace(other, one).replace("@", other)
    yield from (line.replace("n - 1", size) for size in ("n", "n - 2", "n + 1"))
    tests = "n == 0", "n == 1", "n == 2", "n < 0", "n < 1", "n <= 1", "n > 1", "n >= 0", "n >= 1"
    yield from (re.sub(r"if .*:", f"if {test}:", line) for test in tests)


def mutants(source):
    lines = source.splitlines(keepends=True)
    for index, line in list(enumerate(lines))[1:]:
        for new in sorted(set(changes(line)) - {line}):
            yield index + 1, "".join([*lines[:index], new, *lines[index + 1 :]])


def defined(source):
    """As a notebook does it."""
    name, namespace = f"<cell {hash(source)}>", {}
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), namespace)
    return namespace["hanoi"]


def is_right(function, disks):
    state = ("A",) * disks
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            moves = list(function(disks, *"ABC") or [])
        for move in moves or re.findall(r"([ABC]).*([ABC])", printed.getvalue()):
            near = oracle.neighbours(state, oracle.all_moves("ABC"))
            state = {found[1:]: after for found, after in near}[move]
    except (RecursionError, KeyError):
        return False
    count = len(moves) or printed.getvalue().count("\n")
    return state == ("C",) * disks and count == 2**disks - 1


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.slow
def test_mutants(shape):
    blamed = []
    for line, source in mutants(SHAPES[shape]):
        function = defined(source)
        report = check_program(function, range(1, 5))
        wrong = next((disks for disks in range(1, 5) if not is_right(function, disks)), None)
        if report.verdict == "untested":  # Only if it never moves anything.
            assert re.search(r"n >= [01]:\s+return|n (?:< [01]|== 0):\s+yield", source)
            continue
        assert (report.verdict, report.disks) == ("failed" if wrong else "passed", wrong), source
        blamed += [report.line == line] * bool(wrong)
    assert len(blamed) > 25 and sum(blamed) >= 0.9 * len(blamed)
    print(shape, sum(blamed), "of", len(blamed))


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
    assert check_program(function)


def test_a_function_that_drives_a_board():
    def play(game, n, source, target, helper):
        assert isinstance(game, Board)
        if n:
            play(game, n - 1, source, target, helper)
            game.move(source, target)
            play(game, n - 1, helper, target, source)

    report = check_program(play)
    assert (report.disks, report.line) == (2, play.__code__.co_firstlineno + 3)


def test_the_lesson_is_in_pytests_message():
    hanoi = defined(SHAPES["prints"].replace("spare, source, target", "spare, target, source"))
    with pytest.raises(AssertionError) as failure:
        assert check_program(hanoi)
    assert "Line 6, hanoi(n - 1, spare, target, source): This call moves 1" in str(failure.value)
    assert "has to go to C." in str(failure.value)


def test_a_call_whose_moves_are_dropped():
    report = check_program(defined(SHAPES["yields"].replace("yield from ", "", 1)))
    assert (report.disks, report.line) == (2, 3) and "lost" in report.reason


def test_a_count_that_is_always_nought():
    source = SHAPES["prints"].replace("return", "return 0").replace("    hanoi", "    x = hanoi")
    assert check_program(defined(source + "    return 0\n"))
    assert check_program(defined(source + "    return x + x\n")).fault == "wrong_count"


def test_a_loop_on_one_line_is_ended():
    assert check_program(defined("def hanoi(n):\n  while 1: pass"), timeout=0.1).fault == "timeout"
