import random
import tracemalloc
from itertools import pairwise

import oracle
import pytest

from hanoikit import Board, OutOfReach, Puzzle, check, solve
from hanoikit.solving import gates, search
from hanoikit.solving.budget import Budget

PEGS = tuple("ABCD")
AMPLE = Budget(10**9)
CIRCLE = list(pairwise("ABCDA"))
RULES = {
    "classic": oracle.all_moves(PEGS),
    "cyclic": CIRCLE,
    "adjacent": [*pairwise("ABCD"), *pairwise("DCBA")],
    "star": [move for move in oracle.all_moves(PEGS) if "A" in move],
    **{
        f"random {seed}": sorted({*CIRCLE, *random.Random(seed).sample(oracle.all_moves(PEGS), 3)})
        for seed in range(3)
    },
}


def puzzle_of(start, goal, allowed="classic"):
    return Puzzle(start=oracle.written(start, PEGS), goal=oracle.written(goal, PEGS), rules=allowed)


def random_pair(disks, seed):
    dice = random.Random(seed)
    return [*dice.choices(PEGS, k=disks - 1), "A"], [*dice.choices(PEGS, k=disks - 1), "B"]


def replayed(puzzle, moves):
    board = Board(puzzle)
    for disk, source, target in moves:
        board.move(source, target, disk=disk)
    assert board.solved
    return len(moves)


def by_gates(start, goal, allowed, k):
    moves = gates.by_gates(PEGS, frozenset(allowed), list(start), list(goal), AMPLE, k)
    replayed(puzzle_of(start, goal, allowed), moves)
    return moves


@pytest.mark.parametrize("k", [1, 2, 3, 5])
@pytest.mark.parametrize("rules", RULES)
def test_against_brute_force(rules, k):
    dice = random.Random(f"{rules} {k}")
    start = tuple(dice.choices(PEGS, k=6))
    distances = oracle.distances(start, RULES[rules])
    goals = [goal for goal in distances if goal[-1] != start[-1]]
    for goal in goals[0], goals[-1], *dice.sample(goals, 4):
        assert len(by_gates(start, goal, RULES[rules], k)) == distances[goal]


def test_the_largest_disk_may_move_twice():
    start, twice = tuple("AAAAB"), 0
    distances = oracle.distances(start, RULES["classic"])
    for goal in [goal for goal in distances if goal[-1] == "A" and goal.count("B") > 2]:
        moves = by_gates(start, goal, RULES["classic"], 2)
        assert len(moves) == distances[goal]
        twice += [move.disk for move in moves].count(5) > 1
    assert twice


@pytest.mark.parametrize("k", [3, 6])
def test_costs_above_255(k):
    start = ("A",) * 8
    distances = oracle.distances(start, CIRCLE)
    goal = max((goal for goal in distances if goal[-1] != "A"), key=distances.get)
    assert len(by_gates(start, goal, CIRCLE, k)) == distances[goal] > 255


@pytest.mark.parametrize(("disks", "rules"), [(12, "classic"), (13, "classic"), (11, "cyclic")])
def test_against_the_plain_search(disks, rules):
    start, goal = random_pair(disks, disks)
    plain = search.shortest(PEGS, frozenset(RULES[rules]), start, goal, AMPLE)
    puzzle = puzzle_of(start, goal, rules)
    assert replayed(puzzle, solve(puzzle)) == len(plain)


@pytest.mark.parametrize("disks", [9, 14])
def test_towers_against_frame_stewart(disks):
    moves = by_gates("A" * disks, "D" * disks, RULES["classic"], disks // 2)
    assert len(moves) == solve(Puzzle(disks, pegs=4)).length


@pytest.mark.parametrize("memory", [6_000_000, 12_000_000])
@pytest.mark.slow
def test_it_keeps_to_its_memory_and_gives_a_true_lower_bound(memory, monkeypatch):
    monkeypatch.setattr(gates, "_tables", {})
    heard = []
    tracemalloc.start()
    with pytest.raises(OutOfReach, match="MB") as caught:
        budget = Budget(memory, lambda bound, used: heard.append(used))
        gates.shortest(PEGS, frozenset(RULES["classic"]), ["A"] * 20, ["D"] * 20, budget)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert max(peak, *heard) <= memory and 80 < caught.value.lower_bound <= 289


def test_tables_are_kept_within_a_bound(monkeypatch):
    monkeypatch.setattr(gates, "_tables", {})
    monkeypatch.setattr(gates, "KEPT_TABLES", 40_000)
    for k in 5, 4, 5, 3:
        by_gates("A" * 7, "B" * 7, RULES["classic"], k)
    assert [k for _, k in gates._tables] == [5, 3]


def test_thirty_disks_near_the_goal_need_no_table(monkeypatch):
    monkeypatch.setattr(gates, "by_gates", None)
    solution = solve(Puzzle(30, pegs=4))
    middle = solution.length // 2
    start, goal = solution.position_after(middle - 15), solution.position_after(middle + 15)
    assert solve(Puzzle(start=start, goal=goal)).length == 30


def test_what_remains_is_known_for_fourteen_disks():
    puzzle = puzzle_of(*random_pair(14, 1))
    moves = list(solve(puzzle))
    report = check(puzzle, moves[:2])
    assert report.remaining == len(moves) - 2
