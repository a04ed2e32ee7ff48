import csv
import json
import re

import pytest
from systems import unix_only

RIGHT, LONG, WRONG = "A B\nA C\nB C\n", "A B\nA C\nB A\nA C\n", "A B\nA B\n"


@pytest.mark.parametrize(
    ("answer", "options", "status"),
    [
        (RIGHT, ["--optimal"], 0),
        (LONG, [], 0),
        (LONG, ["--optimal"], 1),
        (WRONG, [], 1),
        ("", [], 1),
    ],
)
def test_exit_status(hanoi, answer, options, status):
    assert hanoi("check", 2, *options, stdin=answer).status == status


@unix_only
def test_one_bad_file_does_not_stop_the_rest(hanoi, tmp_path):
    (tmp_path / "=cmd.txt").write_text(RIGHT)
    (tmp_path / "b\x1b.txt").write_text(WRONG)
    files = "=cmd.txt", "missing.txt", "b\x1b.txt"
    status, out, err = hanoi("check", 2, *files, "--format", "csv")
    rows = [(row["id"], row["verdict"]) for row in csv.DictReader(out.splitlines())]
    assert rows == [("'=cmd.txt", "optimal"), (files[1], "unreadable"), (files[2], "illegal")]
    assert status == 2 and "missing.txt" in err
    out = hanoi("check", 2, *files).out
    assert "3 answers: 1 solved, 1 optimal, 1 unreadable" in out and "\x1b" not in out


def test_the_fields_of_a_record(hanoi):
    record = json.loads(hanoi("check", "--start", "2,1//", "--format", "jsonl", stdin=WRONG).out)
    assert record.pop("reason") and record.pop("read_as")
    assert record == {
        "id": "-",
        "verdict": "illegal",
        "solved": False,
        "fault": "larger_on_smaller",
        "length": 2,
        "optimum": 3,
        "proven": True,
        "first_illegal": 2,
        "line": 2,
        "position": "2/1/",
        "remaining": 2,
        "first_detour": None,
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("answer.txt", "number of disks"),
        ("3 missing.txt", "No such file"),
        pytest.param("3 /dev/zero", "longer than the limit", marks=unix_only),
        ("3 --pegs 4 --any-pegs", "classic"),
    ],
)
def test_refusals(hanoi, arguments, cause):
    hanoi("check", *arguments.split()).refused(cause)


def test_it_says_that_it_is_waiting(terminal):
    child = terminal("hanoi check 1")
    child.expect("waiting")
    child.sendline("A to C")
    child.sendeof()
    child.expect("optimal")


def test_explain_has_a_row_for_each_line(hanoi):
    out = hanoi("check", 2, "--explain", stdin="Well, hi \x1b]x\nA -> B\nA -> ?\n").out
    rows = [row.split() for row in out.splitlines()[-3:]]
    assert rows[0][:4] == ["1", "no", "move", "prose"] and "\x1b" not in out
    assert rows[1][:4] == ["2", "A", "to", "B"]
    assert rows[2][:2] == [">", "3"] and "near miss" in out


def test_explain_folds_long_runs_but_not_the_fault(hanoi):
    moves = hanoi(8).out.splitlines()
    moves[99] = "Move disk 8 from A to A"
    out = hanoi("check", 8, "--explain", stdin="\n".join(moves)).out.partition("taken as")[2]
    assert len(out.splitlines()) == 12 and "95 more lines" in out
    assert re.search(r"> +100 +move 100: disk 8, A to A", out)
    hanoi("check", 2, "--explain", "--format", "csv").refused("--explain")
