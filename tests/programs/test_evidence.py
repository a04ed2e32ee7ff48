"""What passes, what fails and what is left untested, for programs as people write them."""

import ast
import random
import re
import subprocess
import sys

import pytest

from hanoikit import HanoiError
from hanoikit.programs.code.names import SIZE_NAMES, role_of

SOLVER = """\
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)
"""
LOOP = """\
def loop(n, first, second, third):
    jobs = [(n, first, second, third)]
    while jobs:
        k, a, b, c = jobs.pop()
        if k == 1:
            print(a, "->", c)
        else:
            jobs.append((k - 1, b, a, c))
            jobs.append((1, a, b, c))
            jobs.append((k - 1, a, c, b))
"""
STACK = """\
class Stack:
    def __init__(self):
        self.held = []
    def put(self, disk):
        self.held.append(disk)
    def take(self):
        return self.held.pop()
"""
BASE_OF_ONE = """\
def hanoi(n, source, spare, target):
    if n == 1:
        print(source, "->", target)
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, source, target)
"""
ADJACENT = """\
def walk(n, one, far, near):
    if n:
        walk(n - 1, one, far, near)
        print(one, "->", near)
        walk(n - 1, far, one, near)
        print(near, "->", far)
        walk(n - 1, one, far, near)
"""
FOUR = """\
def four(n, a, b, c, d):
    if n == 1:
        print(a, "->", d)
    elif n > 1:
        four(n - 2, a, c, d, b)
        print(f"{a} -> {c}\\n{a} -> {d}\\n{c} -> {d}")
        four(n - 2, b, a, c, d)
"""
BUGGY = SOLVER.replace("spare, source, target", "spare, target, source")
ASK = "n = int(input())\n"
CALL = "hanoi(n, 'A', 'B', 'C')\n"
DEAF = SOLVER + "def solve(n, start, end):\n    hanoi(n, 1, 2, 3)\n"


def moving(statement):
    return SOLVER.replace('print(source, "->", target)', statement)


RIGHT = {
    "prints only the end": moving("target.append(source.pop())")
    + "x, y, z = [3, 2, 1], [], []\nhanoi(3, x, y, z)\nprint(z)",
    "a peg numbered as its size": SOLVER + "n = 3\nlast = 3\nhanoi(n, 1, 2, last)",
    "dots between its moves": moving("print('...'); print(source, '->', target)"),
    "no name for its source": SOLVER.replace("source", "tmp").replace(
        "hanoi(n, tmp, spare, target):",
        "go(n, target, aux, x):\n    hanoi(n, target, aux, x)\ndef hanoi(n, tmp, spare, target):",
    ),
    "raises its size": SOLVER + ASK + "n = max(n, 3)\n" + CALL,
    "a number that is no count": SOLVER + ASK + CALL + "print('Moves of the smallest:', 2**n // 2)",
    "a menu": SOLVER + "if input('1 or 2? ') == '2':\n    hanoi(int(input()), *'ABC')",
    "a range check": SOLVER + ASK + "if n < 3:\n    raise SystemExit('too few')\n" + CALL,
    "a wrapper's range check": SOLVER + "def go(n):\n    assert n > 2\n    " + CALL,
    "catches everything": SOLVER + f"while True:\n  try:\n    {ASK}    {CALL}  except:\n    pass",
    "two demonstrations": SOLVER + "hanoi(2, *'ABC')\nprint()\nhanoi(4, *'XYZ')",
    "two solvers": SOLVER + LOOP + "hanoi(3, *'ABC')\nloop(3, *'ABC')",
    "an unused wrong solver": BUGGY + LOOP + "loop(3, *'ABC')",
    "a stub beside it": SOLVER + "def other(n, a, b, c):\n    pass",
    "a helper with a loop": "def show(n, a, b):\n  for _ in 'x': print(a, '->', b)\n"
    + moving("show(n, source, target)"),
    "annotations": "def go(A: List[int], B, C):\n    hanoi(len(A), A, B, C)\n"
    + moving("target.append(source.pop())"),
    "a notebook": "get_ipython().system('ls')\n" + SOLVER + "hanoi(3, *'ABC')",
    "input in a string": "'The input is n.'\n" + SOLVER + "hanoi(3, *'ABC')\nkey = input()",
    "its own stacks": STACK + moving("target.put(source.take())"),
    "a loop on lists": LOOP.replace('print(a, "->", c)', "c.append(a.pop())"),
    "pegs from 0": SOLVER.replace("spare, target):", "target):\n    spare = 3 - source - target")
    .replace("target, spare)", "spare)")
    .replace("spare, source, target)", "spare, target)"),
    "no function": "n = 3\nfor m in range(1, 2**n):\n"
    "    a, b = (m & m - 1) % 3, ((m | m - 1) + 1) % 3\n"
    "    print(*(('ACB', 'ABC')[n % 2][it] for it in (a, b)))",
    "an echo and a count": SOLVER + ASK + "print(n)\nprint(2**n - 1)\n" + CALL,
    "a constant": SOLVER + ASK + "print('3 disks take 7 moves')\n" + CALL,
    "a running counter": "done = []\n"
    + moving("done.append(0); print(source, '->', target); print('Moves:', len(done))"),
}
WRONG = {
    "a printed count": (SOLVER + ASK + CALL + "print('Total moves:', 2**n)", 8, "prints 2"),
    "its pegs": (DEAF, 6, "never uses them"),
    "its spare": (SOLVER + "def go(n, a, b, c):\n    hanoi(n, a, 'B', 'C')", 6, "from A to C"),
    "the top level": (SOLVER + "hanoi(3, 'A', 'C', 'C')", 6, "peg C twice"),
    "a misspelt call": (SOLVER + "hanio(3, *'ABC')", 6, "NameError"),
    "text for a number": (SOLVER + "n = input()\n" + CALL, 6, "never made a number"),
    "the call before an empty pop": (
        moving("target.append(source.pop())").replace("spare, source,", "source, spare,"),
        5,
        "Then line 4 crashed",
    ),
    "the first call": (
        SOLVER.replace("source, target, spare", "source, spare, target"),
        3,
        "until disk 1 is out of the way, on B. Here B is `spare`.",
    ),
    "no return": (BASE_OF_ONE.replace("        return\n", ""), 2, "Nothing returns"),
    "names in quotes": (moving("print('Move from source to target')"), 4, "inside the quotes"),
    "no f": (moving("print('{source} -> {target}')"), 4, "an f before"),
    "only a base case": (BASE_OF_ONE[: BASE_OF_ONE.index("    hanoi")], 2, "only its base case"),
    "a caught error": (SOLVER + "try:\n  hanoi(input(), *'ABC')\nexcept: pass", 7, "text"),
    "a dropped generator": (
        moving("yield source, target").replace("hanoi(n - 1, so", "yield from hanoi(n - 1, so")
        + "for move in hanoi(3, *'ABC'):\n    print(*move)",
        5,
        "lost",
    ),
    "a job": (LOOP.replace("b, a, c", "b, c, a"), 8, "Move 3"),
    "odd sizes": (
        "def hanoi(n):\n  for m in range(1, 2**n):\n"
        "    print((m & m - 1) % 3, ((m | m - 1) + 1) % 3)",
        3,
        "only for an odd number",
    ),
    "both solvers": (BUGGY + LOOP.replace("b, a, c", "b, c, a"), 5, "from B to A"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_correct_program_passes(judged, name):
    assert judged(RIGHT[name])


@pytest.mark.parametrize("name", WRONG)
def test_the_cause_is_blamed_and_explained(judged, name):
    source, line, words = WRONG[name]
    report = judged(source)
    assert (report.verdict, report.line) == ("failed", line) and words in report.reason


def test_a_pass_says_what_was_skipped(judged):
    assert "Line 1 was skipped (NameError" in judged(RIGHT["a notebook"]).reason
    assert "skipped, at line 6" in judged(RIGHT["a menu"]).reason
    assert "skipped" not in judged(SOLVER + ASK + CALL).reason


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (BUGGY + LOOP, "hanoi failed; loop passed. Choose one, as in --function"),
        (FOUR, "--pegs 4"),
        ("def hanoi(n, a, b, c):\n    pass\nhanoi(3, *'ABC')", "It makes no move yet."),
        (SOLVER.replace("    if", "    assert n < 4\n    if"), "--disks 1..3"),
        ("def hanoi(n, a, b, c):\n    pass", "It makes no move yet."),
        (LOOP.replace("    jobs = [", "    assert n > 2\n    jobs = ["), "--disks 3..4"),
    ],
    ids=["several solvers", "four pegs", "called", "too many", "empty", "a range check"],
)
def test_advice(judged, source, words):
    report = judged(source)
    assert report.verdict == "untested" and words in report.reason and "--call" not in report.reason


@pytest.mark.parametrize(
    ("source", "options", "fault"),
    [
        (ADJACENT, {"rules": "adjacent"}, None),
        (ADJACENT + "walk(3, 'left', 'right', 'middle')", {"rules": "adjacent"}, None),
        (SOLVER, {"rules": "cyclic"}, "not_allowed"),
        (FOUR, {"pegs": 4}, None),
        (SOLVER + "hanoi(3, 1, 2, 3)", {"pegs": 4}, "not_shortest"),
        (SOLVER + "hanoi(3, 'X', 'Y', 'Z')", {"goal": "C"}, None),
        (SOLVER + "hanoi(3, 'X', 'Z', 'Y')", {"goal": "C"}, "wrong_peg"),
        (SOLVER, {"start": "C", "goal": "B"}, None),
        (BUGGY + LOOP, {"function": "loop", "recursion": "forbidden"}, None),
        (BUGGY + LOOP, {"function": "loop", "recursion": "required"}, "recursion_missing"),
        (SOLVER + "def go(n):\n    " + CALL, {"recursion": "forbidden"}, "recursion_used"),
        (SOLVER, {"function": "other"}, "cannot_call"),
        (DEAF, {"call": "solve(n, 1, 3)"}, None),
        (DEAF, {"call": "solve(n, 2, 1)"}, "empty_peg"),
        (SOLVER, {"call": "hanoi(2, 'x', 'y', 'z')", "disks": 2}, None),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_what_is_asked(judged, source, options, fault):
    assert judged(source, **options).fault == fault


def test_the_report_names_the_function_and_its_recursion(judged):
    found = [(report.function, report.recursive) for report in map(judged, (SOLVER, LOOP, "1"))]
    assert found == [("hanoi", True), ("loop", False), (None, None)]


@pytest.mark.parametrize(
    "options",
    [{"pegs": "x,y,z"}, {"goal": "D"}, {"start": "C", "rules": "cyclic"}, {"recursion": "yes"}],
    ids=str,
)
def test_bad_options(judged, options):
    with pytest.raises(HanoiError):
        judged(SOLVER, **options)


def disguised(source, dice):
    """With docstrings and comments, and with every variable under a name that says nothing."""
    module, talk = ast.parse(source), ["input()", "the source and target", "7 moves", "argv"]
    nodes = list(ast.walk(module))
    own = {it.arg for it in nodes if isinstance(it, ast.arg)}
    own |= {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    new = {name: "".join(dice.choices("qwzxj", k=7)) for name in sorted(own - {"self"})}
    assert not any(role_of(name) or SIZE_NAMES.search(name) for name in new.values())
    for node in nodes:
        for field in ("id", "arg"):
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.FunctionDef | ast.Module):
            node.body.insert(0, ast.Expr(ast.Constant(dice.choice(talk))))
    return re.sub("$", lambda _: f"  # {dice.choice(talk)}", ast.unparse(module), flags=re.M)


@pytest.mark.parametrize("name", sorted({*RIGHT, *WRONG} - {"names in quotes", "no f"}))
def test_comments_and_idle_names_change_no_verdict(judged, name):
    source = disguised(RIGHT.get(name) or WRONG[name][0], random.Random(name))
    assert judged(source).verdict == ("passed" if name in RIGHT else "failed"), source


def test_the_recorder_and_the_judge_need_no_thread_or_process():
    script = f"""
import pathlib, sys
sys.modules.update(dict.fromkeys(["threading", "subprocess", "multiprocessing", "psutil"]))
from hanoikit.programs import Contract, Lines, examine_python, run_script
host = lambda jobs: [run_script(job, pathlib.Path("mine.py")) for job in jobs]
print(examine_python(Lines.of({BUGGY!r}), host, Contract()).blame.line)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "5\n"
