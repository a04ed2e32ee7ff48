"""From a download and a site's sheet to the two files, read as that site's importer reads them."""

import csv
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from downloads import EXERCISE, RIGHT, WRONG

TITLED = 'title = "Homework 3"\n' + EXERCISE
OPTIONS = "--gradebook", "sheet.csv", "--upload", "upload", "-o", "marks.xlsx"

MOODLE = """\ufeff\
Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 1","Ann O'Lee",Submitted,,100.00,-,
"Participant 2","=Bo_b",Submitted,40.00,100.00,-,"Two
lines, ""quoted"" "
"Participant 3",Cy,Submitted,7.00,100.00,-,
"Participant 4",Dee,"No submission",8.00,100.00,-,
"""
GERMAN = {
    "Identifier": "ID",
    "Participant ": "Teilnehmer/in",
    "Maximum Grade": "Bestwertung",
    ",Grade,": ",Bewertung,",
    "100.00": '"10,00"',
    "40.00": '"4,00"',
    "7.00": '"7,00"',
    "8.00": '"8,00"',
}
FROM_MOODLE = {
    "Ann OLee_1_assignsubmission_file/hw.py": RIGHT,
    "=Bo b_2_assignsubmission_file/hw.py": WRONG,
    "Cy_3_assignsubmission_file/hw.pdf": "",
    "Eve_5_assignsubmission_file/hw.py": RIGHT,
}
CANVAS = """Student;ID;SIS Login ID;Section;Quiz (7);Homework 3 (8);Current Score\r
;;;;;Manual Posting;\r
    Points Possible;;;;1,00;1.000,00;(read only)\r
"Lee, Ann";11;0011;A;EX;;50,00\r
=Bob;12;0012;A;0,50;4,00;\r
Cy;13;0013;A;;7,00;\r
Dee;14;0014;A;;8,00;\r
Eve;15;0015;A;;EX;\r
"""
FROM_CANVAS = {
    "lab_3_LATE_11_901_hw.py": RIGHT,
    "bob_12_902_hw.py": WRONG,
    "bob_12_text.html": "",
    "cy_13_903_hw.pdf": "",
    "eve_15_905_hw.py": RIGHT,
}


@pytest.fixture
def upload(marked, tmp_path):
    def run(download, sheet, *options, exercise=TITLED):
        (tmp_path / "sheet.csv").write_bytes(sheet.encode())
        return marked(download, *OPTIONS, *options, exercise=exercise)

    return run


def grades_beside(sheet, header, delimiter=","):
    """The column of grades in the upload, once all else is seen to be as in the sheet."""
    text = Path("upload/grades.csv").read_bytes().decode()
    old, new = (list(csv.reader(io.StringIO(it), delimiter=delimiter)) for it in (sheet, text))
    column = old[0].index(header)
    assert [row[:column] + row[column + 1 :] for row in new] == [
        row[:column] + row[column + 1 :] for row in old
    ]
    return [row[column] for row in new[1:]]


def feedback(id_in):
    with zipfile.ZipFile("upload/feedback.zip") as packed:
        return {id_in(name): packed.read(name).decode() for name in packed.namelist()}


def as_moodle_reads(name):
    """A folder's name is split at underscores, into a name, an id and a plugin."""
    folder, file = name.split("/")
    _, participant, *plugin = folder.split("_", 4)
    assert plugin == ["assignsubmission", "file"] and not file.startswith((".", "~"))
    return int(participant)


def as_canvas_reads(name):
    """The first two numbers are the user's and an attachment's."""
    assert not name.split("_")[-1].startswith("link")
    return tuple(int(word) for word in name.split("_") if re.fullmatch(r"\d+", word))[:2]


def test_moodle(upload):
    result = upload(FROM_MOODLE, MOODLE)
    assert grades_beside(MOODLE, "Grade") == ["100.00", "0.00", "7.00", "8.00"]
    lessons = feedback(as_moodle_reads)
    assert sorted(lessons) == [1, 2, 3] and lessons[2].startswith("=Bo b: 0 of 2.5")
    assert "'Eve' is not in the gradebook" in result.err and "5 students" in result.err

    book = openpyxl.load_workbook("marks.xlsx")
    rows = {row[0].value: row for row in book["marks"].rows}
    assert "Nothing was handed in" in rows["Dee"][4].value
    rows["Cy"][2].value = 1
    book.save("marks.xlsx")
    upload(FROM_MOODLE, MOODLE)
    assert grades_beside(MOODLE, "Grade") == ["100.00", "0.00", "40.00", "8.00"]
    assert "not in the gradebook" in rows["Eve"][4].value
    assert "7.00" in Path("upload/earlier/grades.csv").read_text("utf-8")


def test_a_german_moodle(upload):
    sheet = MOODLE
    for english, german in GERMAN.items():
        sheet = sheet.replace(english, german)
    upload(FROM_MOODLE, sheet)
    assert grades_beside(sheet, "Bewertung") == ["10,00", "0,00", "7,00", "8,00"]


def test_blind_marking_in_moodle(upload):
    sheet = "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,5.00\n"
    upload({"Participant_7_assignsubmission_file/hw.py": RIGHT}, sheet)
    assert grades_beside(sheet, "Grade") == ["5.00"]


def test_canvas_with_semicolons(upload):
    upload(FROM_CANVAS, CANVAS)
    grades = grades_beside(CANVAS, "Homework 3 (8)", ";")
    assert grades == ["Manual Posting", "1.000,00", "1000,00", "0,00", "7,00", "8,00", "EX"]
    lessons = feedback(as_canvas_reads)
    assert sorted(lessons) == [(11, 901), (12, 902), (13, 903), (15, 905)]
    assert lessons[12, 902].startswith("bob: 0 of 2.5")


def test_a_column_that_is_not_found_can_be_named(upload):
    upload(FROM_CANVAS, CANVAS, exercise=EXERCISE).refused(
        "--column", "'Quiz (7)', 'Homework 3 (8)'"
    )
    upload(FROM_CANVAS, CANVAS, "--column", "quiz")
    assert grades_beside(CANVAS, "Quiz (7)", ";")[2:4] == ["EX", "0,00"]


@pytest.mark.parametrize(
    ("download", "sheet", "words"),
    [
        ({"Team A_1_assignsubmission_file/hw.py": RIGHT}, MOODLE, "teams"),
        ({"anon_Ab3_901_hw.py": RIGHT}, CANVAS, "anonymous"),
        (FROM_MOODLE, MOODLE.replace("100.00", '"Fail, Pass"'), "cannot be scaled"),
        (FROM_MOODLE, MOODLE.replace("Participant 2", "Participant 1"), "the same id"),
        (FROM_MOODLE, "name,mark,more\nAnn,1,2\n", "neither"),
    ],
)
def test_what_cannot_be_matched_is_refused(upload, download, sheet, words):
    upload(download, sheet).refused(words)
    assert not Path("upload/grades.csv").exists()


def test_the_upload_never_replaces_the_sheet(marked):
    Path("grades.csv").write_text(MOODLE, "utf-8")
    marked(FROM_MOODLE, "--gradebook", "grades.csv", "--upload", ".").refused("also an input")
    marked(FROM_MOODLE, "--upload", "upload").refused("--gradebook")
