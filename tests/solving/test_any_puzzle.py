import pickle
import random
import sys
import tracemalloc
from itertools import pairwise, product

import oracle
import published
import pytest

from hanoikit import Board, HanoiError, OutOfReach, Puzzle, solve
from hanoikit.solving import plain_search
from hanoikit.solving.budget import Budget

THREE_PEG_RULES = oracle.connected_rules("ABC")


def puzzle_of(start, goal, pegs, allowed="classic"):
    return Puzzle(start=oracle.written(start, pegs), goal=oracle.written(goal, pegs), rules=allowed)


def replay(puzzle, moves):
    """The position before each move, and at the end, which must be the goal."""
    board = Board(puzzle)
    positions = [board.position]
    for move in moves:
        assert board.move(move.source, move.target) == move
        positions.append(board.position)
    assert board.solved
    return positions


def assert_consistent(solution, length):
    moves = list(solution)
    positions = replay(solution.puzzle, moves)
    assert solution.length == len(moves) == length
    assert list(reversed(solution)) == moves[::-1]
    for index in range(0, length, 1 + length // 20):
        assert (solution[index], solution.position_after(index)) == (moves[index], positions[index])


def test_there_are_18_rules_and_the_rest_are_refused():
    assert len(THREE_PEG_RULES) == 18
    for picks in product([0, 1], repeat=6):
        allowed = [move for move, pick in zip(oracle.all_moves("ABC"), picks, strict=True) if pick]
        if allowed not in THREE_PEG_RULES:
            with pytest.raises(HanoiError, match="cannot be reached"):
                Puzzle(1, rules=allowed)


@pytest.mark.parametrize("allowed", THREE_PEG_RULES)
def test_every_pair_of_up_to_three_disks(allowed):
    for disks in range(4):
        for start in product("ABC", repeat=disks):
            for goal, distance in oracle.distances(start, allowed).items():
                solution = solve(puzzle_of(start, goal, "ABC", allowed))
                assert len(replay(solution.puzzle, solution)) - 1 == solution.length == distance


@pytest.mark.parametrize("allowed", THREE_PEG_RULES)
def test_the_farthest_positions_are_towers(allowed):
    far = {start: oracle.distances(start, allowed) for start in product("ABC", repeat=4)}
    towers = [(peg,) * 4 for peg in "ABC"]
    farthest = max(far[start][goal] for start in towers for goal in towers)
    assert farthest == max(max(distances.values()) for distances in far.values())


def samples(seed, pegs, disks, allowed, count):
    dice = random.Random(seed)
    start = tuple(dice.choices(pegs[: dice.randint(1, len(pegs))], k=disks))
    distances = oracle.distances(start, allowed)
    for _ in range(count):
        goal = tuple(dice.choices(dice.sample(pegs, dice.randint(1, len(pegs))), k=disks))
        yield start, goal, distances[goal]


@pytest.mark.parametrize(("seed", "allowed"), list(enumerate(THREE_PEG_RULES)))
def test_samples_of_six_disks(seed, allowed):
    for start, goal, distance in samples(seed, "ABC", 6, allowed, 10):
        assert_consistent(solve(puzzle_of(start, goal, "ABC", allowed)), distance)


@pytest.mark.parametrize(("pegs", "disks"), [("ABCD", 6), ("ABCDE", 5), ("ABCDEFGHI", 3)])
@pytest.mark.parametrize("seed", range(6))
def test_samples_with_more_pegs(pegs, disks, seed):
    circle, dice = list(pairwise(pegs + pegs[0])), random.Random(seed)
    allowed = oracle.all_moves(pegs)
    if seed >= 3:
        allowed = list({*circle, *dice.sample(allowed, seed - 3)})
    for start, goal, distance in samples(seed, pegs, disks, sorted(allowed), 6):
        solution = solve(puzzle_of(start, goal, pegs, allowed), exact=True)
        assert_consistent(solution, distance)
        assert solution.proven
        if distance:
            moves = plain_search.shortest(tuple(pegs), allowed, start, goal, Budget(10**9))
            assert len(replay(solution.puzzle, moves)) - 1 == distance


@pytest.mark.parametrize("name", published.LENGTHS)
def test_published_lengths(name):
    pegs, rules, start, goal, first, lengths = published.LENGTHS[name]
    for disks, length in enumerate(lengths[:10] if name == "A160002" else lengths, first):
        solution = solve(Puzzle(disks, pegs=pegs, rules=rules, start=start, goal=goal))
        assert solution.length == length
        if length < 700:
            assert_consistent(solution, length)


def test_the_largest_disk_may_move_twice():
    moves = solve(Puzzle(start="2,1/3/", goal="3/2,1/"))
    assert (moves.length, [move.disk for move in moves].count(3)) == (5, 2)


@pytest.mark.parametrize("pegs", [4, 5, 7, 26])
def test_frame_stewart_is_legal_and_lazy(pegs):
    solution = solve(Puzzle(50, pegs=pegs, start="C", goal="B"))
    assert_consistent(solution, solution.length)
    solution = solve(Puzzle(10_000, pegs=pegs))
    middle = solution.length // 2
    assert solution[middle].disk == 10_000
    stretch = Puzzle(
        start=solution.position_after(middle), goal=solution.position_after(middle + 30)
    )
    replay(stretch, solution[middle : middle + 30])


def test_only_what_is_certain_is_called_proven():
    cases = [(30, 4), (4, 5), (5, 5), (25, 26), (26, 26)]
    proven = [solve(Puzzle(disks, pegs=pegs)).proven for disks, pegs in cases]
    assert proven == [True, True, False, True, False]
    exact = pickle.loads(pickle.dumps(solve(Puzzle(8, pegs=5), exact=True)))
    assert (exact.length, exact.proven) == (23, True)


def test_ten_thousand_disks_in_a_row_change_no_setting():
    limits = sys.get_int_max_str_digits(), sys.getrecursionlimit()
    solution = solve(Puzzle(10_000, rules="adjacent"))
    assert solution.length == 3**10_000 - 1 and "e+4771" in repr(solution)
    assert solution[3**9999 - 1] == (10_000, "A", "B")
    assert limits == (sys.get_int_max_str_digits(), sys.getrecursionlimit())


def test_disks_that_never_move_do_not_deepen_the_graph():
    start, goal = ("A", *"B" * 4998, "A"), ("C", *"B" * 4998, "C")
    assert_consistent(solve(puzzle_of(start, goal, "ABC")), 3)


@pytest.mark.parametrize("seed", range(3))
def test_forty_disks_are_solved_near_the_goal(seed):
    dice, allowed = random.Random(seed), oracle.all_moves("ABCD")
    start = (*dice.choices("BC", k=39), "A")
    trail = [(*start[:-1], "D")]
    for _ in range(19):
        near = [state for _, state in oracle.neighbours(trail[-1], allowed)]
        trail.append(dice.choice([state for state in near if state[-1] == "D"]))
    goal = trail[-1]
    solution = solve(puzzle_of(start, goal, "ABCD"))
    assert 40 in [move.disk for move in solution] and solution.length <= 20
    assert_consistent(solution, solution.length)


def test_forty_scattered_disks_are_refused_unless_they_are_in_place():
    scattered = tuple(random.Random(0).choices("ABCD", k=40))
    with pytest.raises(OutOfReach, match="too many to search") as caught:
        solve(puzzle_of(scattered, ("B", *scattered[:-2], "E"), "ABCDE"))
    assert caught.value.lower_bound > 1
    start, goal = (*"ABAB", *scattered * 20), (*"DDDD", *scattered * 20)
    distance = oracle.distances(start[:4], oracle.all_moves("ABCD"))[goal[:4]]
    assert solve(puzzle_of(start, goal, "ABCD")).length == distance


def test_positions_that_fill_all_64_bits():
    start, goal = (*"AB" * 15, "A", "D"), ("C", *("AB" * 15)[1:], "A", "C")
    assert_consistent(solve(puzzle_of(start, goal, "ABCD")), 2)


@pytest.mark.parametrize(("rules", "length"), [("adjacent", 1560), ("cyclic", 10**6)])
def test_a_search_keeps_to_its_memory(rules, length):
    solve(Puzzle(2, pegs=4, rules=rules))  # Importing numpy is not the search.
    tracemalloc.start()
    with pytest.raises(OutOfReach, match="2 MB") as caught:
        solve(Puzzle(16, pegs=4, rules=rules), memory="2MB")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e6 and 50 < caught.value.lower_bound <= length
