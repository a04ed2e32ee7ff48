import json
from itertools import product

import oracle
import pytest

from hanoikit import Puzzle, solve


def tasks(hanoi, arguments):
    status, out, _ = hanoi("tasks", *arguments.split())
    assert status == 0
    return list(map(json.loads, out.splitlines()))


def puzzle_of(task):
    return Puzzle(**{name: task[name] for name in ("disks", "pegs", "rules", "start", "goal")})


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ("", lambda start, goal, far: far > 0),
        ("--goal B", lambda start, goal, far: far > 0 and goal == ("B", "B")),
        ("--distance 3", lambda start, goal, far: far == 3),
        ("--distance 4 --start A", lambda start, goal, far: far == 4 and start == ("A", "A")),
        ("--distance 2 --goal A", lambda start, goal, far: far == 2 and goal == ("A", "A")),
    ],
)
@pytest.mark.parametrize("pegs", ["ABC", "ABCD"])
def test_all_that_exist_can_be_had_and_no_more(hanoi, options, wanted, pegs):
    allowed = list(zip(pegs, pegs[1:] + pegs[0], strict=True))
    expected = [
        (oracle.written(start, pegs), oracle.written(goal, pegs), far)
        for start in product(pegs, repeat=2)
        for goal, far in oracle.distances(start, allowed).items()
        if wanted(start, goal, far)
    ]
    arguments = f"2 --pegs {len(pegs)} --rules cyclic {options} --count"
    made = [
        (puzzle_of(task), task["optimum"]) for task in tasks(hanoi, f"{arguments} {len(expected)}")
    ]
    assert sorted((str(one.start), str(one.goal), far) for one, far in made) == sorted(expected)
    hanoi("tasks", *arguments.split(), len(expected) + 1).refused(f"only {len(expected)} ")


@pytest.mark.parametrize(("disks", "distance"), [(64, 10**18), (20, 2**20 - 1), ("30 --pegs 4", 9)])
def test_a_distance_among_many_disks(hanoi, disks, distance):
    made = tasks(hanoi, f"{disks} --count 5 --distance {distance}")
    assert [solve(puzzle_of(task)).length for task in made] == [distance] * 5


def test_a_seed_gives_the_same_tasks_for_ever(hanoi):
    made = tasks(hanoi, "3..4 --seed 7") + tasks(hanoi, "4 --seed 7 --distance 6")
    assert [(task["id"], task["start"], task["goal"]) for task in made] == [
        ("7-1", "1//3,2", "1/2/3"),
        ("7-2", "4,3/2,1/", "2//4,3,1"),
        ("7-1", "/3/4,2,1", "4,1/3/2"),
    ]


def test_solved_tasks_are_graded_optimal(hanoi):
    made = tasks(hanoi, "1..5 --count 4 --pegs L,M,R --rules adjacent")
    assert "only in these directions: L to M, M to L, M to R, R to M" in made[0]["prompt"]
    for task in made:
        task["answer"] = "\n".join([task["prompt"], "<answer>", *map(str, solve(puzzle_of(task)))])
    out = hanoi("grade", "-", stdin=json.dumps(made)).out
    assert out.splitlines()[-1].split()[:6] == ["all", "20", "20", "20", "0", "-"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("8..3", "backwards"),
        ("3 --count 0", "--count"),
        ("30 --count 999999999", "too many"),
        ("3 --distance 8", "only 0"),
        ("3 --distance 10^18", "only 0"),
        ("3 --start A --goal C --count 2", "only 1"),
        ("4 --start 2/1/", "must agree"),
    ],
)
def test_refusals(hanoi, arguments, cause):
    hanoi("tasks", *arguments.split()).refused(cause)
