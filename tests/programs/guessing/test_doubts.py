"""Each doubt has an example, and each example needs its doubt."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from examples_of import EXAMPLES, report_on

from hanoikit.programs import language_of
from hanoikit.programs.guessing.doubts import DOUBTS

FOLDER = EXAMPLES / "doubts"


def as_parameter(row):
    is_slow = language_of(Path(row.example)) or row.example == "wordy_and_large.py"
    return pytest.param(row, id=row.name, marks=[pytest.mark.slow] if is_slow else [])


def java_needs_no_class():
    if not shutil.which("javac"):
        return False
    said = subprocess.run(["javac", "-version"], capture_output=True, text=True, timeout=60)
    version = re.search(r"javac (\d+)", said.stdout + said.stderr)
    return bool(version) and int(version[1]) >= 25


@pytest.mark.parametrize("row", [as_parameter(row) for row in DOUBTS.rows])
@pytest.mark.slow
def test_an_example_needs_its_doubt(row, monkeypatch):
    if row.example == "NoClass.java" and java_needs_no_class():
        pytest.skip("this JDK builds a main that is in no class")
    with_it = report_on(FOLDER / row.example)
    monkeypatch.setattr(DOUBTS, "rows", [other for other in DOUBTS.rows if other is not row])
    without_it = report_on(FOLDER / row.example)
    assert with_it.verdict != "failed", str(with_it)
    assert (with_it.verdict, str(with_it)) != (without_it.verdict, str(without_it))


def test_each_example_belongs_to_one_doubt():
    files = [path.name for path in FOLDER.iterdir() if path.is_file()]
    assert sorted(files) == sorted(row.example for row in DOUBTS.rows)
