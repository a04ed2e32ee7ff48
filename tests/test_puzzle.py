import pickle

import pytest

from hanoikit import HanoiError, Puzzle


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
