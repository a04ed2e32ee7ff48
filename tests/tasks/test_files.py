"""Files of records: nothing is lost, and nothing is garbled."""

import csv
import datetime
import gzip
import io
import json
import subprocess
import zipfile

import openpyxl
import pytest
from systems import unix_only

from hanoikit.tasks import workbooks

GOOD = {"id": "a", "disks": 1, "answer": "A C", "meta": {"id": 1, "tries": [{"id": 2}, {"id": 3}]}}


def graded(hanoi, content, *options):
    status, out, err = hanoi("grade", "-", "--format", "jsonl", *options, stdin=content)
    return status, [json.loads(line, parse_constant=pytest.fail) for line in out.splitlines()], err


def faults(hanoi, content):
    return [result["fault"] for result in graded(hanoi, content)[1]]


NAMES = {
    "cp1252": ["José Muñoz", "Müller", "Hélène", "Søren", "João", "Zoë O’Brien", "Éric"],
    "cp1250": ["Łukasz", "Dvořák", "Kamiński", "Kováč", "Němec", "Petrović", "Ştefan", "Erdős"],
    "cp1251": ["Иванов", "Анна Петрова", "Олег", "Шевченко Ірина"],
    "gbk": ["张三", "王伟", "李小龙"],
    "cp932": ["山田太郎", "さとう", "スズキ"],
    "cp949": ["김민수", "이영희"],
}


@pytest.mark.parametrize("page", NAMES)
def test_a_class_list_in_a_code_page_is_refused_until_that_is_named(hanoi, tmp_path, page):
    rows = "".join(f"{name},1,A C\n" for name in NAMES[page])
    content = f"id,disks,answer\n{rows}".encode(page)
    (path := tmp_path / "class.csv").write_bytes(content)
    for command in ["grade", path], ["tasks", 2, "--exclude", path]:
        hanoi(*command).refused("class.csv", "line 2", "--encoding", page)
        assert hanoi(*command, "--encoding", page).status == 0
    _, results, err = graded(hanoi, content, "--encoding", page)
    assert [result["id"] for result in results] == NAMES[page] and "--encoding" not in err


def test_an_accent_far_into_the_file(hanoi):
    rows = f"id,disks,answer,pad\na,1,A C,{'x' * 600_000}\n"
    assert graded(hanoi, f"{rows}Müller,1,A C,\n".encode())[1][1]["id"] == "Müller"
    assert hanoi("check", 1, stdin=f"{'.' * 600_000}\né\nA C".encode("cp1252")).status == 0
    mixed = f"{rows}Müller,1,A C,\n".encode("cp1252")
    hanoi("grade", "-", stdin=mixed).refused("line 3", "--encoding")
    hanoi("grade", "-", "--encoding", "hex", stdin=rows).refused("no encoding")


@pytest.mark.parametrize("indent", [None, 2])
def test_one_fault_in_an_array_is_one_broken_record(hanoi, indent):
    text = json.dumps([GOOD] * 3, indent=indent)
    assert faults(hanoi, f"// The answers\n# of week 3\n{text}") == [None] * 3
    assert faults(hanoi, text[:-1]) == [None] * 3 + ["broken_record"]
    assert faults(hanoi, text[:-20]) == [None] * 2 + ["broken_record"]
    for right, typo in ('"disks"', "disks"), ('"A C"', '"A C'), ('"id": 2', '"id" 2'), ("3", "3,,"):
        broken = json.dumps([GOOD, GOOD | {"mark": 0}], indent=indent).replace(right, typo, 1)
        assert faults(hanoi, broken) == ["broken_record", None], broken


@pytest.mark.parametrize("said", ['I said "go" and', 'I said "go"', '"'])
def test_one_stray_quote_in_csv_is_one_broken_record(hanoi, said):
    content = f'id,disks,answer\na,1,A C\nb,2,"{said}\nA, B\nA, C\n[1,1,2]\nB C"\nc,1,"A C"\n'
    assert [(it["id"], it["solved"]) for it in graded(hanoi, content)[1]][::2] == [
        ("a", True),
        ("c", True),
    ]
    assert faults(hanoi, content) == [None, "broken_record", None]


def test_totals_comments_and_nameless_columns(hanoi):
    status, (result,), err = graded(hanoi, "id,disks,answer,\n# note\na,1,A C,late\nTotal,1,,\n")
    assert (status, result["column 4"]) == (0, "late") and "line 4 is a total" in err


def test_wrapped_and_deep_json(hanoi):
    for indent in None, 2:
        hanoi("grade", "-", stdin=json.dumps({"results": [GOOD]}, indent=indent)).refused(
            "'results'"
        )
    for depth in 500, 990, 5000:
        deep = "[" * depth + "]" * depth
        for field in "answer", "note":
            assert faults(hanoi, f'{{"disks": 1, "answer": "", "{field}": {deep}}}') == [
                "broken_record"
            ]


def test_what_json_cannot_hold_stays_text(hanoi):
    _, (result,), _ = graded(
        hanoi, '{"disks": 1, "answer": "A C", "big": [1e999], "id": "\\u009b"}'
    )
    assert (result["big"], result["id"]) == (["1e999"], "\x9b")
    assert "\x9b" not in hanoi("grade", "-", "--format", "jsonl", stdin='{"id": "\\u009b"}').out
    assert "\x1b" not in hanoi("grade", "no\x1b[2J.csv").err


def test_a_terminal_gets_no_escape_sequence_in_csv(terminal, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": "\\u001b[2J", "disks": 1, "answer": "A C"}')
    assert "\\x1b[2J,optimal" in terminal("hanoi grade in.jsonl --format csv").read()


@pytest.mark.parametrize("date", ["3/2/2001", "03/02/01", "2001-03-02", "2-Mar-01"])
def test_a_position_that_has_become_a_date(hanoi, date):
    status, (result,), _ = graded(hanoi, f"start,goal,answer\n{date},C,A C\n")
    assert status == 2 and "into the date" in result["reason"]


def test_the_round_trip_through_a_workbook(hanoi, tmp_path):
    hanoi(
        "tasks",
        3,
        "--start",
        "3/2/1",
        "--count",
        3,
        "--seed",
        7,
        "--distance",
        3,
        "-o",
        "class.xlsx",
    )
    book = openpyxl.load_workbook(tmp_path / "class.xlsx")
    sheet = book.active
    assert [(cell.value, cell.number_format) for cell in (sheet["A2"], sheet["E2"])] == [
        ("7-1", "@"),
        ("3/2/1", "@"),
    ]
    sheet["I2"] = hanoi("solve", "--start", "3/2/1", "--goal", sheet["F2"].value).out
    sheet["J1"], sheet["J2"], sheet["E4"] = "name", "=1+1_x001B_", datetime.date(2001, 3, 2)
    sheet["J2"].data_type = "s"
    book.save(tmp_path / "class.xlsx")

    assert hanoi("grade", "class.xlsx", "-o", "marks.xlsx").status == 2
    header, *rows = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.rows
    assert [row[1].value for row in rows] == ["optimal", "unreadable", "unreadable"]
    assert "into the date" in rows[2][4].value and header[-1].value == "name"
    assert (rows[0][-1].value, rows[0][-1].data_type) == ("=1+1_x001B_", "s")


def test_several_sheets(hanoi, tmp_path):
    book = openpyxl.Workbook()
    for title, column in ("Mon", "answer"), ("Tue", "answers"), ("Wed", "answer"):
        sheet = book.create_sheet(title)
        for row in ["disks", column, "sum"], [1, "A C", "=1+1"], ["Class total", 1]:
            sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    _, results, err = graded(hanoi, (tmp_path / "class.xlsx").read_bytes())
    assert [(it["sheet"], it["sum"]) for it in results] == [("Mon", "=1+1"), ("Wed", "=1+1")]
    assert "'Tue' has no column" in err


def test_the_limits_of_a_workbook(hanoi, tmp_path, monkeypatch):
    hanoi("check", 64, "-o", "marks.xlsx", stdin="A B")
    assert openpyxl.load_workbook(tmp_path / "marks.xlsx").active["G2"].value == str(2**64 - 1)
    record = json.dumps(GOOD | {"essay": "x" * 40_000})
    hanoi("grade", "-", "-o", "long.xlsx", stdin=record).refused("'essay'", "32,767")
    hanoi("grade", "marks.xlsx").refused("no sheet has a column named answer")
    hanoi("grade", "-", stdin=b"PK\x03\x04oops").refused("damaged")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 2_000_000)
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK", 1_000_000)
    hanoi("grade", "-", stdin=packed.getvalue()).refused("over 1 MB")


def test_tasks_as_csv_can_be_filled_in(hanoi):
    (task,) = csv.DictReader(io.StringIO(hanoi("tasks", 1, "--goal", "C", "--format", "csv").out))
    writer = csv.DictWriter(sheet := io.StringIO(), task)
    writer.writeheader()
    writer.writerow(task | {"answer": f"{task['start']} -> C"})
    assert task["answer"] == "" and faults(hanoi, sheet.getvalue()) == [None]


def test_packed_files_and_a_header_of_two_lines(hanoi):
    sheet = 'Week 3\n"Full\nname",disks,"Your\nanswer"\nAnn,1,A C\nBo,1,\nCy,1,No\n'
    status, results, err = graded(
        hanoi, gzip.compress(sheet.encode()), "--answer-field", "your answer"
    )
    assert (status, results[0]["Full\nname"], results[0]["id"]) == (0, "Ann", "line 5")
    assert err.split()[-1] == "1"  # Of the two that are unreadable.
    packed = gzip.compress(json.dumps(GOOD).encode())
    assert faults(hanoi, packed) == [None]
    hanoi("grade", "-", stdin=packed[:-9]).refused(".gz", "cut off")


def test_an_answer_that_is_too_long_is_a_refusal(hanoi, monkeypatch):
    monkeypatch.setattr("hanoikit.reading.answer.MAX_LINES", 2)
    assert graded(hanoi, json.dumps(GOOD | {"answer": "A C\n" * 3}))[0] == 2


def test_hidden_sheets_empty_formulas_escapes_and_a_far_cell(hanoi):
    book, saved, patched = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for sheet in book.active, book.create_sheet("key"):
        sheet.append(["id", "disks", "answer", "note"])
        sheet.append(["a", 1, "A C", '=""'])
    book["key"].sheet_state = "hidden"
    book.active["XFD1048576"].number_format = "@"
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(patched, "w") as new:
        for name in old.namelist():  # As Excel saves it.
            text = old.read(name).replace(b'<c r="D2"', b'<c r="D2" t="str"')
            new.writestr(name, text.replace(b">a<", b">_x005F_x001B_<"))
    _, (result,), err = graded(hanoi, patched.getvalue())
    assert (result["id"], result["note"]) == ("_x001B_", None) and "'key' is hidden" in err


@unix_only
def test_a_full_disk_gives_no_traceback(tmp_path):
    command = "trap '' XFSZ; ulimit -f 8; hanoi tasks 4 --count 99 -o x.xlsx"
    ended = subprocess.run(
        ["bash", "-c", command], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stderr.count("\n"), [*tmp_path.iterdir()]) == (2, 1, [])
