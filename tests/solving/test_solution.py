import pickle
from itertools import islice, permutations

import published
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoikit import Board, Puzzle, methods, solve
from hanoikit.solving.stretches import Blocks

MOVES = list(methods.recursive(14))
slices = st.builds(
    slice,
    *[st.none() | st.integers(-17_000, 17_000)] * 2,
    st.sampled_from([None, 1, -1, 2, -3, 5000, -5000]),
)


def test_lengths_are_the_published_ones():
    *_, lengths = published.LENGTHS["A000225"]
    assert [solve(disks).length for disks in range(len(lengths))] == lengths


@pytest.mark.parametrize("pegs", list(permutations("ABC")))
def test_every_move_and_position_matches_the_recursion_on_a_board(pegs):
    puzzle = Puzzle(6, start=pegs[0], goal=pegs[2])
    solution, board = solve(puzzle), Board(puzzle)
    for index, move in enumerate(methods.recursive(6, *pegs)):
        assert solution.position_after(index) == board.position
        assert solution[index] == solution[index - 63] == board.move(move.source, move.target)
    assert solution.position_after(63) == board.position


@given(slices, slices)
def test_slices_behave_like_a_lists(outer, inner):
    moves, expected = solve(14)[outer][inner], MOVES[outer][inner]
    assert (list(moves), list(reversed(moves))) == (expected, expected[::-1])
    assert (moves.length, bool(moves)) == (len(expected), bool(expected))


@given(st.integers(1, 2**64 - 1))
def test_any_move_of_64_disks_follows_from_its_bits(number):
    disk, source, target = move = solve(64)[number - 1]
    assert move == (
        len(f"{number:b}".split("1")[-1]) + 1,
        "ACB"[(number & number - 1) % 3],
        "ACB"[((number | number - 1) + 1) % 3],
    )
    assert solve(64).position_after(number - 1)[source][-1] == disk
    assert solve(64).position_after(number)[target][-1] == disk


def test_ten_thousand_disks():
    solution = solve(10_000)
    assert solution.length == 2**10_000 - 1
    assert solution[2**9999 - 1] == (10_000, "A", "C")
    assert solution.position_after(2**9999)["B"] == tuple(range(9999, 0, -1))
    assert list(islice(reversed(solution), 2)) == [(1, "B", "C"), (2, "A", "C")]
    assert solution and "e+3010" in repr(solution)
    with pytest.raises(OverflowError, match=r"\.length"):
        len(solution)


def test_a_pickle_holds_the_puzzle():
    stored = pickle.dumps(solve(200)[10**18 :: 7])
    assert len(stored) < 2000
    assert pickle.loads(stored)[1] == solve(200)[10**18 + 7]


@pytest.mark.parametrize("index", [7, -8, 10**30])
def test_out_of_range_is_an_index_error(index):
    with pytest.raises(IndexError):
        solve(3)[index]
    with pytest.raises(IndexError):
        solve(3).position_after(index + 1)


def test_a_full_cache_changes_no_move(monkeypatch):
    monkeypatch.setattr(Blocks, "BUDGET", 20_000)
    assert list(solve(14)) == MOVES
