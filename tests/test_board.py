import pickle

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoikit import Board, HanoiError, IllegalMove, Puzzle, solve


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from("ABC")), max_size=60))
def test_the_board_agrees_with_brute_force_and_undoes_everything(tries):
    board, state, made = Board(4), ("A",) * 4, []
    for source, target in tries:
        legal = dict(oracle.neighbours(state, [(source, target)]))
        if legal:
            made.append(board.move(source, target))
            state = legal[made[-1]]
        else:
            with pytest.raises(IllegalMove):
                board.move(source, target)
        assert str(board.position) == oracle.written(state, "ABC")
    assert [board.undo() for _ in made] == made[::-1]
    assert str(board.position) == "4,3,2,1//"
    with pytest.raises(HanoiError, match="no move to undo"):
        board.undo()


@pytest.mark.parametrize(
    ("source", "target", "fault", "words"),
    [
        ("B", "C", "empty_peg", "peg B is empty"),
        ("A", "a", "same_peg", "another peg"),
        ("A", "C", "larger_on_smaller", "disk 2 cannot go on the smaller disk 1"),
        ("A", "D", "unknown_peg", "no peg 'D'"),
    ],
)
def test_a_refusal_names_the_rule(source, target, fault, words):
    board = Board(3)
    board.move("a", "c")
    with pytest.raises(IllegalMove, match=words) as caught:
        board.move(source, target)
    assert pickle.loads(pickle.dumps(caught.value)).fault == fault


def test_the_rules_are_kept():
    with pytest.raises(IllegalMove, match="only to B") as caught:
        Board(Puzzle(1, rules="cyclic")).move("A", "C")
    assert caught.value.fault == "not_allowed"


def test_solved_only_at_the_goal():
    puzzle = Puzzle(3, goal="B")
    board = Board(puzzle)
    for move in solve(puzzle):
        assert not board.solved
        board.move(move.source, move.target)
    assert board.solved


@pytest.mark.parametrize("allowed", oracle.connected_rules("ABC")[::4])
def test_legal_moves(allowed):
    for state in oracle.distances(("A",) * 3, allowed):
        board = Board(Puzzle(start=oracle.written(state, "ABC"), rules=allowed))
        assert sorted(board.legal_moves()) == sorted(
            move for move, _ in oracle.neighbours(state, allowed)
        )
