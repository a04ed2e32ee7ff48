import pickle

import numpy as np
import pytest

from hanoikit import Board, HanoiError, Puzzle, check, methods, solve


def test_a_puzzle_is_a_value():
    puzzle = Puzzle(3, pegs="left, middle ,right", goal="MIDDLE")
    assert {puzzle} == {Puzzle(3, pegs=["left", "middle", "right"], start="left", goal="middle")}
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert (puzzle.goal["Middle"], str(puzzle.start)) == ((3, 2, 1), "3,2,1//")
    assert list(puzzle.start) == ["left", "middle", "right"]
    with pytest.raises(AttributeError):
        puzzle.disks = 4


def test_names_may_be_numbers_or_in_any_script():
    assert Puzzle(1, pegs=[0, 1, 2], start=2, goal=0).goal[0] == (1,)
    assert Puzzle(1, pegs="左,बीच,über", start="U\u0308BER").start["über"] == (1,)


@pytest.mark.parametrize("disks", [-1, 2.5, "2.5", 10_001, True, "", "9" * 5000, [3]])
def test_a_bad_number_of_disks_is_refused(disks):
    with pytest.raises(HanoiError, match="from 0 to 10,000"):
        Puzzle(disks)


@pytest.mark.parametrize(
    ("pegs", "cause"),
    [
        ("A,B,a", "twice"),
        ("A,B", "3 to 26"),
        (27, "3 to 26"),
        ("A,,C", "cannot name"),
        ("=SUM(1),B,C", "cannot name"),
        ("a\nb,c,d", "cannot name"),
        (3.5, "a count or names"),
    ],
)
def test_bad_pegs_are_refused(pegs, cause):
    with pytest.raises(HanoiError, match=cause):
        Puzzle(3, pegs=pegs)


@pytest.mark.parametrize(
    "start",
    [
        " 3, 2 / 1 / ",
        "[[3,2],[1],[]]",
        '{"a":[3,2],"B":[1]}',
        "{'B': [1], 'C': [], 'A': [3, 2]}",
        [(3, 2), [1], []],
        {"A": [3, 2], "B": [1]},
        Puzzle(start="3,2/1/").start,
    ],
)
def test_every_spelling_of_a_position(start):
    assert Puzzle(start=start) == Puzzle(3, pegs=3, start="3,2/1/", goal="C")


def test_a_position_implies_the_pegs():
    assert str(Puzzle(goal="/1//2").start) == "2,1///"
    puzzle = Puzzle(start={"x": [1], "y": [], "z": []})
    assert Puzzle(start=puzzle.goal, goal="x").pegs == ("x", "y", "z")


def test_a_position_keeps_its_peg_names():
    assert Puzzle(start=Puzzle(2).start, pegs="C,B,A").start["A"] == (2, 1)


def test_rules_have_one_spelling():
    assert Puzzle(1, rules="c:a, A:B,B:C") == Puzzle(1, rules="Cyclic")
    assert Puzzle(1, rules=[("C", "A"), "B:C", "B:A", "A:B"]).rules == "A:B,B:A,B:C,C:A"


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"start": "2,1/1/"}, "disk 1 appears twice"),
        ({"start": "3/1/"}, "disk 2 is missing"),
        ({"start": "1,2//"}, "bottom first"),
        ({"start": "2/1"}, "each of the 3 pegs"),
        ({"start": "2/1//", "pegs": 3}, "each of the 3 pegs"),
        ({"start": "3,2,1"}, "empty ones too"),
        ({"start": {1: [2, 1], "1": [1]}, "pegs": "1,2,3"}, "twice"),
        ({"start": "0/1/"}, "from 1"),
        ({"start": "[[1.5],[],[]]"}, "from 1"),
        ({"start": "[3,2,1]"}, "in a list"),
        ({"start": "[" * 100_000}, "cannot read"),
        ({"start": '{"A":[1],"A":[]}'}, "each peg once"),
        ({"start": {"A": [1], "a": []}}, "twice"),
        ({"start": {"Q": [1]}}, "no peg 'Q'"),
        ({"start": "1//", "goal": "//2,1"}, "must agree"),
        ({"start": "B"}, "give a number of disks"),
        ({"disks": 1, "rules": "cyclical"}, "classic, cyclic"),
        ({"disks": 1, "rules": 5}, "classic, cyclic"),
        ({"disks": 1, "rules": "A:A"}, "itself"),
    ],
)
def test_contradictions_are_refused(stated, cause):
    with pytest.raises(HanoiError, match=cause):
        Puzzle(**stated)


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
