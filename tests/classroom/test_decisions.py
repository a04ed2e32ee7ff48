"""What the teacher types into the workbook of marks is never lost."""

import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from downloads import EXAMPLES, EXERCISE, RIGHT, WRONG
from openpyxl.comments import Comment

CLASS = {"ann.py": RIGHT, "bob.py": WRONG, "=cy.pdf": "%PDF"}
OPTIONS = "-o", "marks.xlsx", "--feedback", "lessons"


def sheet():
    header, *rows = openpyxl.load_workbook("marks.xlsx")["marks"].values
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def type_in(student, /, **cells):
    book = openpyxl.load_workbook("marks.xlsx")
    marks = book["marks"]
    row = next(row[0].row for row in marks.rows if row[0].value == student)
    for name, value in cells.items():
        header = [cell.value for cell in marks[1]]
        column = header.index(name) + 1 if name in header else len(header) + 1
        marks.cell(1, column).value, marks.cell(row, column).value = name, value
    book.save("marks.xlsx")


def test_decisions_are_kept_shown_counted_and_told(marked):
    marked(CLASS, *OPTIONS)
    type_in("bob", one=1.5, comment="Nearly.", tutor="Dee")
    type_in("=cy", one="2,5", total=2.5)
    for _ in range(2):
        marked(CLASS, *OPTIONS)
        cells = "one", "total", "decided", "comment", "tutor", "to_check"
        assert [[row[name] or None for name in cells] for row in sheet().values()] == [
            [2.5, 2.5, "one", None, None, None],
            [2.5, 2.5, None, None, None, None],
            [1.5, 1.5, "one", "Nearly.", "Dee", None],
        ]
    feedback = Path("lessons/bob.txt").read_text()
    assert feedback.startswith("bob: 1.5 of 2.5") and "Nearly." in feedback
    type_in("bob", one=None)
    marked(CLASS, *OPTIONS)
    assert (sheet()["bob"]["one"], sheet()["bob"]["decided"]) == (0, None)


def test_changed_files_are_to_check_until_the_teacher_has_looked(marked):
    marked(CLASS, *OPTIONS)
    type_in("bob", one=1)
    changed = CLASS | {"ann.py": WRONG, "bob.py": RIGHT}
    for _ in range(2):
        marked(changed, *OPTIONS)
        assert "have changed" in sheet()["bob"]["to_check"] and sheet()["bob"]["one"] == 1
        assert not sheet()["ann"]["to_check"] and sheet()["ann"]["one"] == 0
    type_in("bob", to_check=None)
    marked(changed, *OPTIONS)
    assert not sheet()["bob"]["to_check"] and sheet()["bob"]["one"] == 1


def test_sorting_and_a_smaller_download_lose_nothing(marked):
    marked(CLASS, *OPTIONS)
    type_in("bob", one=1)
    book = openpyxl.load_workbook("marks.xlsx")
    book["marks"].move_range("A3:G3", rows=2)
    book.save("marks.xlsx")
    marked({"ann.py": WRONG}, *OPTIONS)
    marked(CLASS, *OPTIONS)
    assert {name: row["one"] for name, row in sheet().items()} == {
        "=cy": None,
        "ann": 2.5,
        "bob": 1,
    }


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="there is no LibreOffice")
def test_a_workbook_that_libreoffice_has_saved(marked, tmp_path):
    files = CLASS | {"007.py": WRONG}
    marked(files, *OPTIONS)
    type_in("007", one="=1+1", comment="Late.")
    for _ in range(2):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = "--headless", "--convert-to", "xlsx", "--outdir", "saved", "marks.xlsx"
        subprocess.run(["soffice", profile, *convert], check=True, capture_output=True)
        shutil.move("saved/marks.xlsx", "marks.xlsx")
        assert marked(files, *OPTIONS).status == 1
        assert [(row["one"], row["decided"]) for row in sheet().values()] == [
            (2, "one"),
            (None, None),
            (2.5, None),
            (0, None),
        ]


def change_the_book(change):
    book = openpyxl.load_workbook("marks.xlsx")
    change(book)
    book.save("marks.xlsx")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda: Path("~$marks.xlsx").touch(), "open in Excel"),
        (lambda: Path(".~lock.marks.xlsx#").touch(), "open in LibreOffice"),
        (lambda: type_in("bob", one="good"), "no number of points"),
        (lambda: type_in("bob", total=2), "total of 'bob' is typed"),
        (lambda: type_in("bob", to_check="Ask him."), "not in the comment column"),
        (lambda: type_in("bob", decided="Ask him."), "not in the comment column"),
        (lambda: change_the_book(lambda book: book["reports"].cell(1, 20, "x")), "'x' of its"),
        (lambda: type_in("bob", student="ann"), "several rows"),
        (lambda: change_the_book(lambda book: book.create_sheet("mine")), "'mine' would be lost"),
        (lambda: change_the_book(lambda book: book["marks"].cell(2, 20, "x")), "no name"),
        (lambda: change_the_book(lambda book: book["marks"].delete_cols(2)), "lost its column"),
        (
            lambda: change_the_book(
                lambda book: setattr(book["marks"]["A2"], "comment", Comment("Ask.", "me"))
            ),
            "notes on its cells",
        ),
        (lambda: openpyxl.Workbook().save("marks.xlsx"), "cannot tell what was typed"),
    ],
)
def test_what_cannot_be_kept_is_refused(marked, change, words):
    files = {"ann.pdf": "", "bob.pdf": ""}
    marked(files, "-o", "marks.xlsx")
    change()
    before = Path("marks.xlsx").read_bytes()
    marked(files, "-o", "marks.xlsx").refused(words)
    assert Path("marks.xlsx").read_bytes() == before


def test_no_other_output_replaces_decisions(marked, hanoi):
    marked(CLASS, *OPTIONS)
    type_in("bob", one=1)
    for result in marked(CLASS, *OPTIONS, "--format", "csv"), hanoi("test", "x.zip", *OPTIONS):
        assert result.status == 2 and "holds your decisions" in result.err


@pytest.mark.parametrize(
    ("first", "second", "student"),
    [
        (["Cy_13_assignsubmission_file_a.py"], ["Zed_13_assignsubmission_file_a.py"], "Cy"),
        (
            [f"HW_{user}_attempt_2026-03-01-10-00-00_a.py" for user in ("a_lee", "a_roe")],
            [f"HW_{user}_attempt_2026-03-01-10-00-00_a.py" for user in ("a_lee", "lee")],
            "lee",
        ),
    ],
)
def test_a_decision_never_goes_to_another_owner_of_its_id(marked, first, second, student):
    marked(dict.fromkeys(first, RIGHT), *OPTIONS)
    type_in(student, one=1)
    marked(dict.fromkeys(second, RIGHT), *OPTIONS).refused("whose id is now")


def test_namesakes_in_two_downloads_each_keep_a_row(hanoi):
    for name in "one/ann", "one/ann (2)", "one/bob", "two/ann", "two/cy":
        Path(name).mkdir(parents=True)
        Path(name, "hw.pdf").touch()
    Path("x.toml").write_text(EXERCISE)
    hanoi("test", "one", "two", "--exercise", "x.toml", "-o", "marks.xlsx")
    assert list(sheet()) == ["ann", "ann (2)", "bob", "ann (3)", "cy"]


def test_a_part_keeps_the_name_of_a_new_column(marked):
    exercise = EXERCISE.replace("one", "comment")
    marked(CLASS, *OPTIONS, exercise=exercise)
    type_in("bob", comment=1, comment_="Nearly.")
    marked(CLASS, *OPTIONS, exercise=exercise)
    assert (sheet()["bob"]["total"], sheet()["bob"]["comment_"]) == (1, "Nearly.")
    marked(CLASS, *OPTIONS).refused("no longer a part")


def test_a_released_workbook_opens(hanoi):
    def run(exercise=EXAMPLES / "homework.toml"):
        return hanoi("test", EXAMPLES / "class", "--exercise", exercise, "-o", "marks.xlsx")

    shutil.copy(Path(__file__).parents[1] / "released/marks.xlsx", "marks.xlsx")
    type_in("student1", recursive=3)
    type_in("student3", adjacent=5)
    Path("more.toml").write_text((EXAMPLES / "homework.toml").read_text().replace("= 6", "= 8"))
    run("more.toml").refused("cannot tell whether its points for 'adjacent' were typed")
    run()
    assert [(row["total"], row["decided"]) for row in sheet().values()] == [
        (9, "recursive"),
        (6, None),
        (9, "adjacent"),
    ]


@pytest.mark.parametrize("name", ["marks.csv", "marks.jsonl"])
def test_released_marks_are_no_student(hanoi, name):
    shutil.copytree(EXAMPLES / "class", "class")
    shutil.copy(Path(__file__).parents[1] / "released" / name, "class")
    assert "3 students" in hanoi("test", "class", "--exercise", EXAMPLES / "homework.toml").out
