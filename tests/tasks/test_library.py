"""What the library gives is what the commands give."""

import json

import numpy as np
import pytest

from hanoikit import HanoiError, Puzzle, check, make_tasks


def test_make_tasks_yields_the_commands_records(hanoi):
    out = hanoi("tasks", "3..5", "--count", 4, "--seed", 7, "--pegs", 4, "--distance", 5).out
    tasks = make_tasks(np.arange(3, 6), count=np.int64(4), seed=7, pegs=4, distance=5)
    assert list(tasks) == list(map(json.loads, out.splitlines()))
    for bad in {"count": 0}, {"seed": "x"}, {"exclude": "train.jsonl"}:
        with pytest.raises(HanoiError):
            make_tasks(3, **bad)


@pytest.mark.parametrize("answer", ["1 2\n1 3\n2 3", "", "A -> B", "left to right"])
def test_check_agrees_with_grade(hanoi, answer):
    for task in *make_tasks(2, start="A", goal="C"), {"Disks": 2.0, "start": "A", "goal": "a"}:
        out = hanoi(
            "grade", "-", "--format", "jsonl", stdin=json.dumps(task | {"answer": answer})
        ).out
        assert json.loads(out)["reason"] == check(Puzzle.from_record(task), answer).reason


@pytest.mark.parametrize("name", ["train.jsonl", "train.csv", "train.xlsx"])
def test_excluded_puzzles_are_left_out(hanoi, name):
    hanoi("tasks", 2, "--count", 40, "-o", name, *["--format", "csv"] * name.endswith("csv"))
    rest = hanoi("tasks", 2, "--count", 32, "--seed", 1, "--exclude", name).out.splitlines()
    tasks = [*make_tasks(2, count=40), *map(json.loads, rest)]
    assert len(set(map(Puzzle.from_record, tasks))) == 9 * 8
    hanoi("tasks", 2, "--count", 33, "--exclude", name).refused("only 32", "excluded")
