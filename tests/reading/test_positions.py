"""Answers that are given as positions."""

import json

import pytest

from hanoikit import Puzzle, check, solve
from hanoikit.output.views import banner, lists, picture, slots


def stacks(position):
    return list(map(list, position.stacks))


def by_name(position):
    return {peg: list(position[peg]) for peg in position}


def spaced(stack):
    return " ".join(map(str, stack))


LAYOUTS = {
    "lists view": lists,
    "slots view": slots,
    "banner view": banner,
    "our notation": str,
    "nested": stacks,
    "tuples": lambda position: position.stacks,
    "dict": by_name,
    "pretty JSON": lambda position: json.dumps(by_name(position), indent=2),
    "top first": lambda position: [stack[::-1] for stack in stacks(position)],
    "zeros": lambda position: [(*stack, 0, 0, 0, 0)[:4] for stack in stacks(position)],
    "named": lambda position: "  ".join(f"{peg}={list(position[peg])}" for peg in position),
    "bars": lambda position: " | ".join(map(spaced, position.stacks)),
    "named bars": lambda position: " | ".join(
        f"{peg}: {spaced(position[peg])}" for peg in position
    ),
    "table": lambda position: f"| 7 | {' | '.join(spaced(it) or '-' for it in position.stacks)} |",
    "deques": lambda position: "".join(
        f"{peg}: deque({list(position[peg])})\n" for peg in position
    ),
    "lisp": lambda position: " ".join(f"({spaced(stack)})" for stack in position.stacks),
    "a list per line": lambda position: "\n".join(map(str, stacks(position))) + "\n",
    "numbered pegs": lambda position: "".join(
        f"Tower {number}: {spaced(stack)}\n" for number, stack in enumerate(position.stacks, 1)
    ),
    "roles": lambda position: "Source: {} Auxiliary: {} Target: {}".format(*stacks(position)),
}


def path(puzzle):
    solution = solve(puzzle)
    return [solution.position_after(count) for count in range(solution.length + 1)]


@pytest.mark.parametrize("caption", ["", "Step {}: ", "Move {}\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(layout, caption):
    def written(positions):
        return "\n".join(
            f"{caption.format(k)}{LAYOUTS[layout](it)}" for k, it in enumerate(positions)
        )

    for disks in 2, 3, 4:
        positions = path(disks)
        for given in positions, positions[1:]:
            report = check(disks, written(given))
            assert (report.verdict, report.length) == ("optimal", 2**disks - 1), written(given)
    report = check(4, written(positions[:4] + positions[5:]))
    assert (report.verdict, report.fault, report.first_illegal) == ("illegal", "not_one_move", 4)


@pytest.mark.parametrize("puzzle", [1, 7, Puzzle(3, pegs=4), Puzzle(start="3/2/1", goal="A")])
def test_a_whole_path_as_one_value(puzzle):
    for layout in stacks, by_name, lambda position: position:
        values = list(map(layout, path(puzzle)))
        assert check(puzzle, values).verdict == "optimal"
    for indent in None, 2:
        assert check(puzzle, json.dumps(list(map(stacks, path(puzzle))), indent=indent))


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("[] [1, 2] []", "larger_on_smaller"),
        ("[] [] [2, 1]", "not_one_move"),
        ("[2] [1] []", "not_one_move"),
        ("[] [1] []", "not_one_move"),
        ("[2] [1] [1]", "not_one_move"),
    ],
)
def test_a_step_that_is_no_legal_move(step, fault):
    report = check(2, f"[2, 1] [] []\n[2] [1] []\n{step}")
    assert (report.fault, report.first_illegal, report.line) == (fault, 2, 3)


def test_the_rules_hold_for_positions_too():
    assert check(2, "[2, 1] [] []\n[1] [] [2]").fault == "wrong_disk"
    assert check(Puzzle(1, rules="cyclic"), "[1] [] []\n[] [] [1]").fault == "not_allowed"


def test_captions():
    steps = "\n".join(str(stacks(position)) for position in path(2))
    text = f"Goal: [[], [], [2, 1]]\nStart:\n{steps}\nFinal state:\n[[], [], [2, 1]]"
    assert check(2, text).verdict == "optimal"
    assert not check(2, f"{steps}\n[[1], [2]]") and not check(2, f"{steps}\nI give up.")
    assert not check(1, "I cannot.\nInitial: [[1], [], []]\nGoal: [[], [], [1]]")
    assert check(2, steps.replace("[[], [1], [2]]", "...")).fault == "cut_short"


def test_what_cannot_be_followed():
    assert check(2, "".join(map(picture, path(2)))).fault == "only_stacks"
    assert check(2, "A: [2, 1]\nB: []\nA: [2]\nB: [1]").fault == "only_stacks"
