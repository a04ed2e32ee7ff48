"""From a program to its verdict, through all the stages."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from clocks import PATIENCE
from sample_programs import (
    ADJACENT,
    BUGGY,
    CALL,
    DEAF,
    FOUR,
    LOOP,
    RIGHT,
    SOLVER,
)

from hanoikit import check_program


@pytest.mark.parametrize("name", RIGHT)
def test_a_correct_program_passes(judged, name):
    assert judged(RIGHT[name])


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


def test_the_recorder_and_the_judge_need_no_thread_or_process():
    script = f"""
import importlib.util, pathlib, sys  # Some versions of importlib import threading themselves.
sys.modules.update(dict.fromkeys(["threading", "subprocess", "multiprocessing", "psutil"]))
from hanoikit.programs import Contract, Lines, examine_python, run_script
host = lambda jobs: [run_script(job, pathlib.Path("mine.py")) for job in jobs]
print(examine_python(Lines.of({BUGGY!r}), host, Contract(timeout={PATIENCE})).blame.line)
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True, timeout=PATIENCE)
        == "5\n"
    )


def test_what_cannot_be_done_is_said(built, hanoi, tmp_path, monkeypatch):
    assert built("x.js")
    hanoi("trace", 3, "--program", "x.js").refused("only Python")
    Path("x.toml").write_text(
        '[[part]]\nname = "a"\nfunction = "f"\n[[part]]\nname = "b"\nfile = "*.js"'
        f"\ntimeout = {PATIENCE}"
    )
    row = json.loads(hanoi("test", "x.js", "--exercise", "x.toml", "--format", "jsonl").out)
    assert (row["a"], row["b"]) == (None, 1) and "no function f" in row["to_check"]
    monkeypatch.setenv("PATH", "")
    assert "Install Node.js" in check_program(tmp_path / "x.js").reason
