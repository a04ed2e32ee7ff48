"""Several people's programs, where some of them cannot be confined or are refused something."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from clocks import PATIENCE
from sample_programs import ASKING, BUGGY, PROGRAMS, moving

from hanoikit.classroom import safety
from hanoikit.programs.running import processes

RUN = "--run", f'"{sys.executable}" {{file}}', "--disks", 2, "--timeout", PATIENCE
EXERCISE = f'[[part]]\nname = "one"\ndisks = "1..2"\ntimeout = {PATIENCE}\n'


@pytest.fixture
def hand_in(hanoi):
    def write(files, exercise=EXERCISE):
        Path("x.toml").write_text(exercise)
        for name, source in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(source)

    return write


@pytest.fixture
def no_landlock(monkeypatch):
    monkeypatch.setattr(safety, "has_landlock", lambda: False)


def test_a_class_is_refused_before_anything_runs(hanoi, hand_in, no_landlock, monkeypatch):
    monkeypatch.setattr(processes, "run_here", lambda *_: pytest.fail("something was run"))
    hand_in({"class/ann/a.py": ASKING, "class/bob/b.js": PROGRAMS["x.js"], "c.py": ASKING})
    hanoi("test", "c.py", "class/bob/b.js").refused("b.js", "--trust", "container")
    hanoi("test", "class", "--exercise", "x.toml").refused("b.js", "--trust", "container")
    hanoi("test", "c.py", "class/ann/a.py", *RUN).refused("--run", "--trust")


def test_what_still_runs(hanoi, hand_in, no_landlock):
    hand_in({"a.py": ASKING, "b.py": ASKING})
    assert hanoi("test", "a.py", "b.py", "--timeout", PATIENCE).status == 0
    assert hanoi("test", "a.py", *RUN).status == 0
    assert hanoi("test", "a.py", "b.py", *RUN, "--trust").status == 0


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")
def test_gradescope_has_its_container(hanoi, hand_in, no_landlock):
    hand_in({"in/a.js": PROGRAMS["x.js"], "in/b.js": PROGRAMS["x.js"]}, EXERCISE + 'file = "a.js"')
    out = hanoi("test", "in", "--exercise", "x.toml", "--format", "gradescope").out
    assert [part["score"] for part in json.loads(out)["tests"]] == [1]


def test_a_refusal_is_an_empty_cell(hanoi, hand_in, tmp_path):
    nosy = moving(f"open({str(tmp_path / 'class/ann/a.py')!r})")
    hand_in({"class/ann/a.py": ASKING, "class/bob/b.py": nosy, "class/cy/c.py": BUGGY})
    out = hanoi("test", "class", "--exercise", "x.toml", "--format", "jsonl").out
    rows = list(map(json.loads, out.splitlines()))
    assert [row["one"] for row in rows] == [1, None, 0] and "tried to read" in rows[1]["to_check"]
