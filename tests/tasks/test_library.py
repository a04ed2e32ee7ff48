"""What the library gives is what the commands give."""

import json
import re

import numpy as np
import oracle
import pytest

from hanoikit import Board, HanoiError, Puzzle, check, make_tasks, methods, solve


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


@pytest.mark.parametrize("allowed", oracle.connected_rules("ABC")[::4])
def test_legal_moves(allowed):
    for state in oracle.distances(("A",) * 3, allowed):
        board = Board(Puzzle(start=oracle.written(state, "ABC"), rules=allowed))
        assert sorted(board.legal_moves()) == sorted(
            move for move, _ in oracle.neighbours(state, allowed)
        )


def test_numpy_is_taken_for_numbers_and_lists():
    start = [np.array([2, 1]), np.array([], int), []]
    puzzle = Puzzle(np.int8(2), pegs=np.arange(3), start=start, goal=np.int64(2))
    assert puzzle == Puzzle(2, pegs="0,1,2") == Puzzle(2, pegs=list(np.arange(3)))
    assert Puzzle(2, pegs="0,1,2", rules=np.array([[0, 1], [1, 2], [2, 0]])).rules == "cyclic"
    assert check(puzzle, np.array([[1, 0, 1], [2, 0, 2], [1, 1, 2]]))
    assert Board(puzzle).move(np.int64(0), np.int64(1), disk=np.int64(1)).target == "1"
    assert solve(np.int64(64), memory=np.int64(10**9))[np.int64(0)] == next(
        methods.binary(np.int64(64))
    )
    with pytest.raises(HanoiError):
        Puzzle(np.array([1, 2]))


def test_a_worksheet(hanoi, tmp_path):
    assert hanoi("tasks", "3..4", "--count", 2, "--rules", "cyclic", "-o", "sheet.html") == (
        0,
        "",
        "",
    )
    sheet, key = (tmp_path / "sheet.html").read_text("utf-8").split('id="key"')
    assert sheet.count("<svg") == 8 and sheet.count("A to B, B to C, C to A") == 4
    parts = zip(
        make_tasks([3, 4], count=2, rules="cyclic"),
        sheet.split("<h2>")[1:],
        key.split("<h2>")[1:],
        strict=True,
    )
    for task, blank, filled in parts:
        assert blank.count("<li>") > task["optimum"] and task["id"] in blank
        assert (
            check(Puzzle.from_record(task), re.findall("<li>(.*?)</li>", filled)).verdict
            == "optimal"
        )
    hanoi("tasks", 8, "--start", "A", "--goal", "C", "-o", "x.html").refused("127 moves")
    hanoi("tasks", 5, "--count", 201, "-o", "x.html").refused("200 tasks")


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ("--start 2,1// --goal 1", "the only shortest"),
        ("--start 1/2/ --goal 2/1/", "are other shortest"),
    ],
)
def test_a_key_says_whether_other_solutions_exist(hanoi, tmp_path, puzzle, words):
    assert hanoi("tasks", 2, "--pegs", "0,1,2", *puzzle.split(), "-o", "x.htm").status == 0
    page = (tmp_path / "x.htm").read_text("utf-8")
    assert words in page and "“disk 1: 0 to 1”" in page


def test_a_count_for_each_size(hanoi):
    assert hanoi("count", "1..3", "--rules", "adjacent").out == "1 2\n2 8\n3 26\n"
