"""Programs in files: how they are called, what is said about them, and their limits."""

import errno
import json
import pickle
import sys
import time

import psutil
import pytest
from systems import unix_only

from hanoikit import HanoiError
from hanoikit.programs.contract import command_words
from hanoikit.programs.running import in_child, processes, scratch

SOLVER = """\
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(f"Move disk {n} from {source} to {target}")
        hanoi(n - 1, spare, source, target)
"""
MOVE = 'print(f"Move disk {n} from {source} to {target}")'
BUGGY = SOLVER.replace("spare, source, target", "spare, target, source")
ASKING = SOLVER + "hanoi(int(input('Disks? ')), 'A', 'B', 'C')\n"


def moving(statement):
    return SOLVER.replace(MOVE, statement)


RIGHT = {
    "asks, and asks again": SOLVER + "while True:\n    hanoi(int(input()), 1, 2, 3)\n",
    "asks for cases first": SOLVER + "for _ in range(int(input())):\n  hanoi(int(input()), *'xyz')",
    "takes an argument": SOLVER + "import sys\nhanoi(int(sys.argv[1]), 'L', 'M', 'R')",
    "has a constant": SOLVER + "N = 30\ndef main():\n    hanoi(N, 'x', 'y', 'z')\nmain()",
    "has examples": SOLVER + "hanoi(2, *'ABC')\nhanoi(3, *'ABC')\ninput('Press Enter')",
    "changes lists": moving("target.append(source.pop())") + "A = [3, 2, 1]\nhanoi(3, A, [], [])",
    "is given lists": moving("target.insert(0, source.pop(0))"),
    "keeps a log": "log = []\n" + moving("log.append((source, target, n))") + "hanoi(2, 1, 2, 3)",
    "logs": "import logging\nlogging.basicConfig()\n"
    + moving("logging.error(f'{source} -> {target}')"),
    "counts from the largest": moving("print(N - n, source, target)") + "N = 3\nhanoi(N, *'ABC')",
    "puts the disk last": moving("print(source, target, n)") + "hanoi(3, 1, 2, 3)",
    "renames its pegs": moving("print(source + 1, '->', target + 1)") + "hanoi(3, 0, 1, 2)",
    "waits for a key": moving(f"{MOVE}; key = input('Press Enter')"),
    "asserts its own size": "log = []\n"
    + moving("log.append((source, target))")
    + "hanoi(3, *'ABC')\nassert len(log) == 7",
    "narrates its calls": SOLVER.replace(
        "    if", "    print('tower:', n, source, target)\n    if"
    ),
    "sleeps": "from time import sleep\n" + moving(f"{MOVE}; sleep(9)"),
    "opens a window": "import tkinter\n" + ASKING + "tkinter.Tk().mainloop()",
    "exits": ASKING + "import os\nos._exit(0)",
    "reopens its output": "import sys\nsys.stdout = open(1, 'w', closefd=False)\n" + ASKING,
    "wraps its output": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
    + ASKING,
    "makes a folder": "import os\n" + SOLVER + "hanoi(int(input()), os.mkdir('x') or 'A', *'BC')",
    "uses a thread": SOLVER
    + "import threading\nthreading.Thread(target=hanoi, args=(int(input()), *'ABC')).start()",
    "is UTF-16": SOLVER.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_correct_program_passes(tested, name):
    assert tested(RIGHT[name])


@pytest.mark.parametrize(
    ("source", "fault", "disks", "line", "words"),
    [
        (BUGGY, "not_at_goal", 2, 5, "from B to A. The disk is on B, and has to go to C"),
        (SOLVER.replace("n > 0", "True"), "endless_recursion", 1, 3, "n went 1, 0, -1, -2"),
        (SOLVER.replace("n > 0", "n != 9"), "endless_recursion", 1, 2, "base case never"),
        (SOLVER.replace("n > 0", "n > 1"), "not_at_goal", 1, 2, "without a move"),
        (SOLVER.replace("n - 1, spare", "n, spare"), "endless_recursion", 1, 5, "no smaller"),
        (SOLVER.replace("if n", "while n"), "too_much_output", 1, 2, "loop stays true"),
        (SOLVER + "    return n", "wrong_count", 2, 6, "returns 2"),
        (moving("print(source, spare); print(spare, target)"), "not_shortest", 1, 4, "A to B"),
        (moving("print('Disk ' + n)"), "crashed", 1, 4, "TypeError"),
        (moving("print n"), "syntax_error", None, 4, "Python 2"),
        (ASKING.replace("input", "raw_input"), "crashed", 1, 6, "Python 2"),
        (SOLVER + "hanoi(3, 'source', 'target', 'spare')", "wrong_peg", 1, 6, "source to target"),
        (b"\1\2", "syntax_error", None, 1, "syntax error"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_fault_is_explained(tested, source, fault, disks, line, words):
    report = tested(source)
    assert (report.verdict, report.fault, report.disks, report.line) == (
        "failed",
        fault,
        disks,
        line,
    )
    assert words in report.reason and "spare, source, target" not in str(report).replace("n, s", "")
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


@pytest.mark.parametrize(
    "source",
    [
        "x = 1",
        moving("pass"),
        moving("target.push(source.top)"),
        "import no_such_module\n" + moving("no_such_module.show(source, target)"),
        SOLVER.replace("n > 0", "n >= 0")
        .replace("(n", "(top")
        .replace(" n ", " top ")
        .replace("{n}", "{top}"),
    ],
    ids=["no function", "no moves", "objects", "missing module", "counts from 0"],
)
def test_our_own_doubt_is_untested(tested, source):
    report = tested(source)
    assert report.verdict == "untested" and ("--call" in report.reason) == ("def" in source)
    assert "hanoi(" not in report.reason  # No call is suggested that may crash.


def test_a_call_of_the_users(tested, tmp_path):
    (tmp_path / "helper.py").write_text("calls = []\n" + SOLVER)
    source = (
        "from helper import *\nassert not calls\ndef go(k, _):\n calls.append(k); hanoi(k, *'ABC')"
    )
    assert tested(source, call="go(n, None)")
    for options in {"call": "go(3)"}, {"call": "go("}, {"disks": [0]}, {"timeout": 0}, {"run": "x"}:
        with pytest.raises(HanoiError):
            tested(source, **options)


@pytest.mark.slow
def test_another_language(tested):
    run = f'"{sys.executable}" {{file}}'
    assert tested(ASKING, run=run)
    assert tested(SOLVER + "import sys; hanoi(int(sys.argv[1]), *'ABC')", run=run + " {disks}")
    report = tested(BUGGY + "hanoi(int(input()), *'ABC')", run=run)
    assert (report.verdict, report.disks, report.line) == ("failed", 2, None)
    report = tested(SOLVER + "hanoi(3, *'ABC')", run=run)
    assert report.verdict == "untested" and "--disks 3" in report.reason
    assert tested(SOLVER + "hanoi(3, *'ABC')", run=run, disks=3)
    assert tested(SOLVER + "hanoi(3, *'ABC')", run=run, disks=2).verdict == "untested"
    report = tested(BUGGY + "hanoi(3, *'ABC')", run=run)
    assert (report.verdict, report.disks) == ("failed", 3)


def test_time_is_limited_even_if_the_program_catches_everything(tested):
    spin = "while True:\n  try:\n    while True: pass\n  except BaseException: pass\n"
    assert tested("n = input()\n" + spin, timeout=0.1).fault == "timeout"
    assert tested("def hanoi(n):\n  while 1: pass", timeout=0.1).line == 2


@pytest.mark.slow
def test_a_slow_start_of_ours_is_not_the_programs_time(tested, monkeypatch):
    monkeypatch.setattr(
        in_child, "START_CHILD", f"import time; time.sleep(3.5); {in_child.START_CHILD}"
    )
    assert tested(SOLVER, timeout=0.5)
    monkeypatch.setattr(processes, "START_TIME", 0.1)
    with pytest.raises(HanoiError, match="did not start"):
        tested(SOLVER)


@pytest.mark.slow
def test_a_hang_at_a_later_size_is_not_missed(tested):
    source = moving(f"{MOVE}; n > 1 and sum(range(10**12))") + "hanoi(int(input()), *'ABC')"
    report = tested(source, timeout=0.2)
    assert (report.fault, report.disks) == ("timeout", 2)


def test_memory_is_limited(tested, monkeypatch):
    monkeypatch.setattr(processes, "MAX_MEMORY", 100_000_000)
    report = tested("n = input()\nx = 'x' * 200_000_000\nwhile True: pass")
    assert report.fault == "crashed" and "100 MB" in report.reason


def test_all_that_a_program_starts_is_ended(tested, tmp_path):
    sleeper = [sys.executable, "-c", "import time; time.sleep(30)"]
    start = f"subprocess.Popen({sleeper}, start_new_session=True)"
    source = (
        f"import subprocess, sys\nopen({str(tmp_path / 'pid')!r}, 'w').write(str({start}.pid))\n"
    )
    assert tested(source + ASKING, disks=1)
    pid = int((tmp_path / "pid").read_text())
    for _ in range(100):
        if not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("its child is still running")


def test_a_child_that_cannot_be_inspected_leaves_the_memory_limit_on(tested, monkeypatch):
    class Opaque:
        def memory_info(self):
            raise IndexError

    monkeypatch.setattr(psutil.Process, "children", lambda *_, **__: [Opaque()])
    monkeypatch.setattr(processes, "MAX_MEMORY", 100_000_000)
    assert "100 MB" in tested(moving("x = 'x' * 200_000_000; sum(range(10**12))")).reason


def test_a_program_that_fills_its_folder_is_stopped(tested, monkeypatch):
    monkeypatch.setattr(processes, "MAX_FILES", 1_000_000)
    flood = "open('x', 'w').write('x' * 2_000_000); sum(range(10**12))"
    assert tested(moving(flood)).fault == "too_much_output"


@pytest.mark.slow
def test_a_full_disk_is_our_trouble(hanoi, tmp_path, monkeypatch):
    def full(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(scratch, "TemporaryDirectory", full)
    (tmp_path / "mine.py").write_text(SOLVER)
    hanoi("test", "mine.py").refused("temporary folder", "No space left")


@unix_only
def test_a_link_after_run_stays_a_link(tmp_path):
    (tmp_path / "python").symlink_to(sys.executable)
    assert command_words(f"{tmp_path}/python {{file}}")[0] == f"{tmp_path}/python"


@pytest.mark.slow
def test_ctrl_c_again_and_again_leaves_no_process(terminal, tmp_path):
    for name in "ab":
        note = f"open({str(tmp_path / name)!r}, 'w').write(str(__import__('os').getpid()))"
        (tmp_path / f"{name}.py").write_text(moving(f"{note}; sum(range(10**12))"))
    child = terminal("exec hanoi test a.py b.py --timeout 60")
    while not ((tmp_path / "a").exists() and (tmp_path / "a").read_text()):
        time.sleep(0.05)
    for _ in range(5):
        child.sendintr()
    assert "Traceback" not in child.read()
    assert not psutil.pid_exists(int((tmp_path / "a").read_text()))


def test_a_batch(hanoi, tmp_path):
    (tmp_path / "class").mkdir()
    sources = {
        "=a.py": SOLVER,
        "b.py": BUGGY,
        "c.py": moving("raise TypeError('\\x1b[2J')") + "'\\d' is 1",
        "d.txt": "",
    }
    for name, source in sources.items():
        (tmp_path / "class" / name).write_text(source)
    status, out, err = hanoi("test", "class", "--feedback", "lessons")
    assert err.count("\n") == 1 and "d.txt" in err and "function" in out.split("\n")[0]
    assert status == 1 and "3 programs: 1 passed, 2 failed" in out and "\x1b" not in out
    assert (
        "line 5:  hanoi(n - 1, spare, target, source)"
        in (tmp_path / "lessons/b.py.txt").read_text()
    )
    status, out, err = hanoi("test", "class/=a.py", "missing.py", "--format", "jsonl")
    first, second = map(json.loads, out.splitlines())
    assert list(first) == [
        "id",
        "verdict",
        "fault",
        "disks",
        "line",
        "called_as",
        "reason",
        "function",
        "recursive",
    ]
    assert (status, first["verdict"], second["fault"]) == (
        2,
        "passed",
        "cannot_open",
    ) and "missing" in err
    assert hanoi("test", "class/=a.py", "--disks", "2..3").status == 0
    hanoi("test", "class", "--disks", "1..99").refused("1 to 12")
    assert "no Python files" in hanoi("test", "lessons").err


def test_watching_a_program(hanoi, tmp_path):
    (tmp_path / "mine.py").write_text(BUGGY)
    lines = hanoi("trace", 3, "--program", "mine.py").out.splitlines()
    assert lines[4].startswith(">   5") and "> line 5" in lines[-2] and "fault:" in lines[-2]
    assert "mistake:" in "".join(lines[:-3]) and "illegal" in lines[-2]
    for name in "x.html", "x.svg", "x.gif", "x.png":
        assert hanoi("draw", 3, "--program", "mine.py", "-o", name) == (0, "", "")
    hanoi("draw", 3, "--program", "mine.py", "--tree", "-o", "x.svg")
    assert (tmp_path / "x.svg").read_text().count('rx="8" fill="#b3261e"') == 1
    hanoi("trace", 3, "--program", "mine.py", "--method", "stack").refused("--method")
    hanoi("trace", 3, "--call", "f(n)").refused("--program")


def test_the_tree_of_our_own_method(hanoi, tmp_path):
    hanoi("draw", 3, "--tree", "-o", "x.svg")
    labels = [text for text in (tmp_path / "x.svg").read_text().split(">") if text[1:3] == ", "]
    assert sorted(label[0] for label in labels) == list("1111223")
    hanoi("draw", 7, "--tree", "-o", "x.svg").refused("at most 6")
    hanoi("draw", 3, "--tree", "-o", "x.gif").refused("--tree")
