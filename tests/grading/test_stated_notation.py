"""An answer whose notation is stated."""

import json
from pathlib import Path

import pytest

from hanoikit import HanoiError, Puzzle, check, solve


@pytest.mark.parametrize("notation", ["{source}->{disk}->{target}", "{disk}{target}", "numbered"])
@pytest.mark.parametrize("puzzle", [Puzzle(4), Puzzle(start="3,1/2/", goal="B"), Puzzle(5, pegs=4)])
def test_what_solve_writes_in_a_notation_is_read_in_it(puzzle, notation):
    template = {"numbered": "{move}. Move disk {disk} from {source} to {target}"}.get(
        notation, notation
    )
    lines = [template.format(move=n, **move._asdict()) for n, move in enumerate(solve(puzzle), 1)]
    report = check(puzzle, "Here it is:\n\n  " + "\r\n".join(lines) + "\nDone.", notation=notation)
    assert (report.verdict, report.length) == ("optimal", len(lines))
    assert "2 other lines passed over" in report.read_as


@pytest.mark.parametrize(
    ("text", "fault", "line"),
    [
        ("1C\n2C", "larger_on_smaller", 2),
        ("2B", "wrong_disk", 1),
        ("1B\n1B", "same_peg", 2),
        ("1D", "unknown_peg", 1),
    ],
)
def test_without_a_source_an_illegal_move_is_still_found(text, fault, line):
    report = check(2, text, notation="{disk}{target}")
    assert (report.verdict, report.fault, report.line) == ("illegal", fault, line)


def test_the_reader_does_not_run_and_thinking_does_not_count():
    assert check(2, "A -> B\nA -> C\nB -> C", notation="{disk}{target}").fault == "no_moves"
    assert check(2, "<think>\n1C\n</think>\n1B\n2C\n1C", notation="{disk}{target}").solved


def test_letter_case_tags_and_a_disk_too_many():
    assert check(2, "<answer>1b\n2c\n1c</answer>", notation="{disk}{target}").solved
    assert check(2, "1B\n3C", notation="{disk}{target}").fault == "wrong_disk"


def test_any_pegs():
    assert check(2, "y:z\ny:x\nz:x", notation="{source}:{target}", any_pegs=True).solved


def test_a_refusal_of_one_shape_names_the_option():
    assert "--notation" in check(2, "1B\n2C\n1C").reason
    assert "--notation" not in check(2, "I give up.\nIt is too hard.").reason


@pytest.mark.parametrize(
    "options", [{"notation": "{target}"}, {"notation": "{disk}{target}", "strict": True}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(HanoiError, match="notation"):
        check(2, "1B", **options)


def test_the_commands(hanoi):
    assert hanoi("check", 2, "--notation", "{disk}{target}", stdin="1B\n2C\n1C").status == 0
    Path("x.jsonl").write_text(json.dumps({"disks": 2, "answer": "1B\n2C\n1C"}))
    assert "Solved in 3" in hanoi("grade", "x.jsonl", "--notation", "{disk}{target}").out
    hanoi("grade", "x.jsonl", "--notation", "pairs", "--strict").refused("--notation")
