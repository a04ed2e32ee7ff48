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
SHAPES["recurses through a helper"] = """\
def hanoi(n, source, spare, target):
    if n > 0:
        split(n, source, spare, target)
def split(n, source, spare, target):
    hanoi(n - 1, source, target, spare)
    show(source, target)
    hanoi(n - 1, spare, source, target)
def show(source, target):
    print(source, "->", target)
"""
SHAPES["peg objects"] = """\
def hanoi(n, *names):
    pegs = [Peg(name) for name in names]
    pegs[0].disks += range(n, 0, -1)
    carry(n, *pegs)
def carry(n, source, spare, target):
    if n > 0:
        carry(n - 1, source, target, spare)
        source.give(target)
        carry(n - 1, spare, source, target)
class Peg:
    def __init__(self, name):
        self.name, self.disks = name, []
    def give(self, other):
        other.disks.append(self.disks.pop())
        print(self.name, "->", other.name)
"""
SHAPES["adjacent"] = """\
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(source, "->", spare)
        hanoi(n - 1, target, spare, source)
        print(spare, "->", target)
        hanoi(n - 1, source, spare, target)
"""
SHAPES["cyclic"] = """\
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(source, "->", spare)
        forward(n - 1, target, spare, source)
        print(spare, "->", target)
        hanoi(n - 1, source, spare, target)
def forward(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)
"""
SHAPES["four pegs"] = """\
def hanoi(n, source, spare, other, target):
    if n > 0:
        k = n + 1 - round((2 * n + 1) ** 0.5)
        hanoi(k, source, other, target, spare)
        three(n - k, source, other, target)
        hanoi(k, spare, source, other, target)
def three(n, source, spare, target):
    if n > 0:
        three(n - 1, source, target, spare)
        print(source, "->", target)
        three(n - 1, spare, source, target)
"""
# The options, the moves that are allowed, and the published lengths for 1 to 4 disks.
CLASSIC = {}, oracle.all_moves("ABC"), (1, 3, 7, 15)
PUZZLES = {
    "peg objects": ({"call": "hanoi(n, 'A', 'B', 'C')", "goal": "C"}, *CLASSIC[1:]),
    "adjacent": ({"rules": "adjacent"}, ["AB", "BA", "BC", "CB"], (2, 8, 26, 80)),
    "cyclic": ({"rules": "cyclic"}, ["AB", "BC", "CA"], (2, 7, 21, 59)),
    "four pegs": ({"pegs": 4}, oracle.all_moves("ABCD"), (1, 3, 5, 9)),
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
        for new in sorted(set(changes(line)) - {line}) if line[0] == " " else ():
            yield index + 1, "".join([*lines[:index], new, *lines[index + 1 :]])


def defined(source):
    """As a notebook does it."""
    name, namespace = f"<cell {hash(source)}>", {}
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), namespace)
    return namespace["hanoi"]


def is_right(function, disks, allowed, lengths):
    pegs, state = sorted({peg for move in allowed for peg in move}), ("A",) * disks
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            moves = list(function(disks, *pegs) or [])
        for move in moves or re.findall(r"([A-D]).*([A-D])", printed.getvalue()):
            near = oracle.neighbours(state, list(map(tuple, allowed)))
            state = {found[1:]: after for found, after in near}[move]
    except (RecursionError, LookupError, NameError, TypeError):
        return False
    count = len(moves) or printed.getvalue().count("\n")
    return state == (pegs[-1],) * disks and count == lengths[disks - 1]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.slow
def test_mutants(shape, judged):
    options, *rules = PUZZLES.get(shape, CLASSIC)
    assert judged(SHAPES[shape], **options)
    blamed = []
    for line, source in mutants(SHAPES[shape]):
        function, report = defined(source), judged(source, function="hanoi", **options)
        wrong = next((it for it in range(1, 5) if not is_right(function, it, *rules)), None)
        if report.verdict == "untested":  # Only if it never moves anything.
            assert re.search(r"n >= [01]:\s+return|n (?:< [01]|== 0):\n", source), source
            continue
        assert (report.verdict, report.disks) == ("failed" if wrong else "passed", wrong), source
        blamed += [report.line == line] * bool(wrong)
        if wrong and report.line != line:
            print(line, source.splitlines()[line - 1], report.reason)
    print(shape, sum(blamed), "of", len(blamed))
    assert len(blamed) > 25 and sum(blamed) >= 0.9 * len(blamed)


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
