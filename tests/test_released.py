"""Files that version 1 wrote still open whole, and its seeds still give the same tasks."""

import dataclasses
import json
import pickle
from pathlib import Path

import pytest

from hanoikit import Move, Puzzle, check, solve

RELEASED = Path(__file__).with_name("released")


def test_pickles():
    values = pickle.loads((RELEASED / "values.pickle").read_bytes())
    puzzle = Puzzle(start="3,2/1/", goal="C", rules="cyclic")
    assert (values["puzzle"], values["position"]) == (puzzle, puzzle.start)
    assert (values["move"], values["error"].fault) == (Move(1, "A", "C"), "empty_peg")
    assert list(values["solution"]) == list(solve(puzzle))
    report = check(2, "A B\nA B")
    assert dataclasses.replace(values["report"], reason=report.reason) == report
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_program_report():
    report = pickle.loads((RELEASED / "program-report.pickle").read_bytes())
    assert (report.verdict, report.line, report.function) == ("failed", 5, None)
    assert "mine.py, line 5:  hanoi(n - 1, spare, target, source)" in str(report)
    assert dataclasses.asdict(report)["recursive"] is None


def test_the_report_on_a_notebook_prints_as_it_did():
    report = pickle.loads((RELEASED / "notebook-report.pickle").read_bytes())
    assert (report.verdict, report.fault, report.line) == ("failed", "not_at_goal", 5)
    assert (report.function, report.recursive) == ("hanoi", True)
    assert f"{report}\n" == (RELEASED / "notebook-report.txt").read_text(encoding="utf-8")


def test_a_list_of_moves():
    assert check(3, RELEASED / "moves.csv").verdict == "optimal"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("tasks", "3..4 --count 2 --seed 7"),
        ("tasks-four-pegs", "6..7 --pegs 4 --count 3 --distance 9 --seed 2"),
        ("tasks-twelve-disks", "12 --pegs 4 --count 3 --distance 30 --seed 3"),
        ("tasks-cyclic", "8 --pegs 4 --rules cyclic --count 2 --distance 40 --seed 4"),
    ],
)
def test_seeds(hanoi, name, arguments):
    assert hanoi("tasks", *arguments.split()).out == (RELEASED / f"{name}.jsonl").read_text()


def test_a_workbook(hanoi):
    rows = hanoi("grade", RELEASED / "tasks.xlsx", "--format", "jsonl").out.splitlines()
    tasks = (RELEASED / "tasks.jsonl").read_text().splitlines()
    for row, task in zip(map(json.loads, rows), map(json.loads, tasks), strict=True):
        assert (row["id"], row["optimum"]) == (task["id"], task["optimum"])
