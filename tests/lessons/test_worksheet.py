import re

import pytest

from hanoikit import Puzzle, check, make_tasks


def test_a_worksheet(hanoi, tmp_path):
    assert hanoi("tasks", "3..4", "--count", 2, "--rules", "cyclic", "-o", "sheet.html") == (
        0,
        "",
        "",
    )
    sheet, key = (tmp_path / "sheet.html").read_text("utf-8").split('id="key"')
    assert sheet.count("<svg") == 8 and sheet.count("A to B, B to C, C to A") == 4
    parts = zip(
        make_tasks([3, 4], count=2, rules="cyclic"),
        sheet.split("<h2>")[1:],
        key.split("<h2>")[1:],
        strict=True,
    )
    for task, blank, filled in parts:
        assert blank.count("<li>") > task["optimum"] and task["id"] in blank
        assert (
            check(Puzzle.from_record(task), re.findall("<li>(.*?)</li>", filled)).verdict
            == "optimal"
        )
    hanoi("tasks", 8, "--start", "A", "--goal", "C", "-o", "x.html").refused("127 moves")
    hanoi("tasks", 5, "--count", 201, "-o", "x.html").refused("200 tasks")


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ("--start 2,1// --goal 1", "the only shortest"),
        ("--start 1/2/ --goal 2/1/", "are other shortest"),
    ],
)
def test_a_key_says_whether_other_solutions_exist(hanoi, tmp_path, puzzle, words):
    assert hanoi("tasks", 2, "--pegs", "0,1,2", *puzzle.split(), "-o", "x.htm").status == 0
    page = (tmp_path / "x.htm").read_text("utf-8")
    assert words in page and "“disk 1: 0 to 1”" in page
