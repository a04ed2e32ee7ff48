"""The commands that test, trace and draw a program."""

import json

from clocks import PATIENCE
from sample_programs import (
    BUGGY_WORDY,
    WORDY,
    moving,
)


def test_a_batch(hanoi, tmp_path):
    (tmp_path / "class").mkdir()
    sources = {
        "=a.py": WORDY,
        "b.py": BUGGY_WORDY,
        "c.py": moving("raise TypeError('\\x1b[2J')") + "'\\d' is 1",
        "d.txt": "",
    }
    for name, source in sources.items():
        (tmp_path / "class" / name).write_text(source)
    status, out, err = hanoi("test", "class", "--feedback", "lessons", "--timeout", PATIENCE)
    assert err.count("\n") == 1 and "d.txt" in err and "function" in out.split("\n")[0]
    assert status == 1 and "3 programs: 1 passed, 2 failed" in out and "\x1b" not in out
    assert (
        "line 5:  hanoi(n - 1, spare, target, source)"
        in (tmp_path / "lessons/b.py.txt").read_text()
    )
    status, out, err = hanoi(
        "test", "class/=a.py", "missing.py", "--format", "jsonl", "--timeout", PATIENCE
    )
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
    assert hanoi("test", "class/=a.py", "--disks", "2..3", "--timeout", PATIENCE).status == 0
    hanoi("test", "class", "--disks", "1..99").refused("0 to 12")
    assert "no Python files" in hanoi("test", "lessons").err


def test_watching_a_program(hanoi, tmp_path):
    (tmp_path / "mine.py").write_text(BUGGY_WORDY)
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
