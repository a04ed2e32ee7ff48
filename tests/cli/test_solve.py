import subprocess
import sys
from decimal import Decimal

import pytest

from hanoikit import Move
from hanoikit.solving.by_method import METHODS


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "1 --format short --show each --view lists",
            "A = [1]\nB = []\nC = []\n1 from A to C\nA = []\nB = []\nC = [1]\n",
        ),
        (
            "2 --format short --show each --view slots --only 1",
            "A = [2, 1]\nB = [None, None]\nC = [None, None]\n1 from A to B\n"
            "A = [2, None]\nB = [1, None]\nC = [None, None]\n",
        ),
        (
            "2 --method iterative --format arrow --show ends --view banner",
            "--------------------------\nA:1 2 \nB:\nC:\n==========================\n"
            "A-->B block=1\nA-->C block=2\nB-->C block=1\n"
            "--------------------------\nA:\nB:\nC:1 2 \n==========================\n",
        ),
        ("2 --format numbered --only 3..99", "3. Move disk 1 from B to C\n"),
        ("2 --format pairs --only ..2 --from c --to a", "C B\nC A\n"),
        ("2 --format pairs --only 2..", "A C\nB C\n"),
        ("1 --rules cyclic --format pairs", "A B\nB C\n"),
        ("--start /1//2 --format short", "1 from B to D\n"),
        ("64 --only 1_000^6", "Move disk 19 from A to B\n"),
        ("1 --pegs 左,b,über --format %{source}{{{target}", "%左{über\n"),
    ],
)
def test_exact_outputs(hanoi, arguments, expected):
    assert hanoi("solve", *arguments.split()) == (0, expected, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-3", "negative"),
        ("2.5", "whole number"),
        ("10001", "10,000"),
        ("slove 3", "no command 'slove'"),
        ("count", "number of disks"),
        ("3 --to D", "no peg 'D'"),
        ("3 --pegs A,B,A", "twice"),
        ("3 --pegs =SUM(1),B,C", "letters, digits or _"),
        ("--start 1,2,3//", "bottom first"),
        ("4 --start 3,2/1/", "must agree"),
        ("3 --rules A:B,B:C", "cannot be reached"),
        ("3 --rules cyclic --method stack", "rules forbid"),
        ("16 --pegs 4 --rules cyclic --method stack", "4 pegs"),
        ("--start 2/1/ --method binary", "start is not a tower"),
        ("12 --pegs 5 --exact --memory 0.1MB", "at least"),
        ("3 --memory 2", "500MB"),
        ("9 --pegs 5 --only 99", "no move 99"),
        ("3 --only 8", "7 moves"),
        ("3 --only 0", "from 1"),
        ("3 --only 5..2", "backwards"),
        ("3 --only 1-3", "such as"),
        ("3 --only 9^999999999", "digits"),
        ("3 --only 2^" + "9" * 5000, "digits"),
        ("3 --format cvs", "did you mean csv"),
        ("3 --format {source.__class__}", "no field"),
        ("3 --format {0}", "no field"),
        ("3 --format {disk!r}", "no field"),
        ("3 --format {disk", "brace"),
        ("3 --format {disk:999999999999}", "width"),
        ("3 --format {disk:{move}}", "cannot be formatted"),
        ("3 --format {source:d}", "cannot be formatted"),
        ("3 --format csv --show each", "--show"),
        ("101 --show ends --view picture", "--view lists"),
        ("3 --view art", "picture"),
        ("3 --fromat csv", "--format"),
        ("5000 --method recursive --format csv", "stack"),
        ("64 --method binary --only 10000002", "fast path"),
        ("64 --method binary --format none", "fast path"),
        ("3 -o nowhere/moves.txt", "No such file"),
        ("3 -o .", "directory"),
        ("3 -o new/", "name of a file"),
        ("64 -o moves.txt", "room"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_one_line(hanoi, arguments, cause, tmp_path):
    hanoi(*arguments.split()).refused(cause)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", ["0", "3 --to A", "3 --to A --method stack", "0 --only 1.."])
def test_nothing_to_do_is_no_error(hanoi, arguments):
    status, out, err = hanoi(*arguments.split())
    assert (status, out) == (0, "") and "no moves" in err


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("options", [(), ("--show", "each")])
def test_the_method_named_is_the_one_that_runs(hanoi, monkeypatch, name, options):
    arguments = (6, "--from", "B", "--only", "5..40", *options)
    assert hanoi(*arguments, "--method", name) == hanoi(*arguments)
    monkeypatch.setitem(METHODS, name, lambda *_: iter([Move(1, "B", "A")]))
    assert "from B to A" in hanoi(1, "--method", name, *options).out


@pytest.mark.parametrize(("typed", "moves"), [("3\n", 7), (" 2\r\n", 3), ("\n", 31), ("", 31)])
def test_it_asks_for_the_disks(hanoi, typed, moves):
    _, out, err = hanoi("solve", stdin=typed)
    assert out.count("\n") == moves and "How many disks" in err
    assert ("for 5 disks" in err) == (moves == 31)


def test_a_bad_reply_is_never_a_default(hanoi):
    assert hanoi("solve", stdin="three\n")[:2] == (2, "")


def test_count_prints_every_digit(hanoi):
    assert hanoi("count", 64).out == "18446744073709551615\n"
    assert int(Decimal(hanoi("count", 10_000).out)) == 2**10_000 - 1


def test_move_numbers_of_any_size_are_written(hanoi):
    out = hanoi(4000, "--only", "10^1200", "--format", "{move:>05} {move:,}").out
    assert out == f"{10**1200} {10**1200:,}\n"


def test_lengths_past_pythons_digit_limit(hanoi):
    assert int(Decimal(hanoi("count", 10_000, "--rules", "adjacent").out)) == 3**10_000 - 1
    out = hanoi(10_000, "--rules", "adjacent", "--only", "10^4700", "--format", "csv").out
    assert out.splitlines()[1].startswith(f"1{'0' * 4700},1,")


def test_a_presumed_length_is_noted(hanoi):
    _, out, err = hanoi("count", 6, "--pegs", 5)
    assert out == "15\n" and "presumed shortest" in err
    assert hanoi("count", 6, "--pegs", 5, "--exact") == (0, "15\n", "")


def test_a_search_shows_progress_and_stops_on_ctrl_c(terminal):
    child = terminal("hanoi count 20 --pegs 5 --exact")
    child.expect(r"at least \d\d moves")
    child.sendintr()
    assert "Traceback" not in child.read() and child.wait() == 130


def test_help_and_version(hanoi):
    assert "hanoi 5 --show each" in hanoi("--help").out
    assert "Examples" in hanoi("solve", "-h").out
    version = subprocess.check_output(
        [sys.executable, "-m", "hanoikit", "--version"], text=True, timeout=60
    )
    assert version.startswith("hanoikit 0.")


def test_a_count_for_each_size(hanoi):
    assert hanoi("count", "1..3", "--rules", "adjacent").out == "1 2\n2 8\n3 26\n"


def test_solving_imports_neither_pillow_nor_numpy():
    script = "import sys, hanoikit.cli as c; c.main(['5', '--pegs', '4']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).split()
    assert "click" in modules and not {"PIL", "numpy"} & set(modules)
