"""The learner's name, and a download that is opened again."""

import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import course
import pytest
from browsing import code_in, press, write

from hanoikit.lab.downloads import read_download

RELEASED = Path(__file__).parents[1] / "released/lab-download.zip"


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_download_that_was_zipped_again_is_read():
    data = zipped({"ann/a.py": b"\xef\xbb\xbfx\r\n", "__MACOSX/ann/._a.py": b"\xff"})
    assert read_download(data, ["a.py", "b.py"]) == {"texts": {"a.py": "x\n"}}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ann/a.py": "", "bob/a.py": ""}, "more than one"),
        ({"a.py": "#" * 2_000_000}, "too long"),
        ({"a.py": b"\xff"}, "not text"),
    ],
)
def test_a_doubtful_zip_is_refused_whole(files, cause):
    assert cause in read_download(zipped(files), ["a.py"])["refusal"]


@pytest.mark.slow
def test_a_download_has_the_name_and_opens_whole(lab, hanoi, tmp_path):
    def open_zip(path):
        page.set_input_files("#file", path)
        page.get_by_text("Steps opened: 7 of 7").wait_for()

    page = lab()
    page.fill("#author", "../Zoë O'Lee")
    press(page, "3 Recursion")
    write(page, course.solution(2))
    page.reload()
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "Zoë O'Lee.zip"
    download.value.save_as(own := tmp_path / "Zoë O'Lee.zip")
    marks = json.loads(hanoi("test", own, "--exercise", course.COURSE, "--format", "jsonl").out)
    assert (marks["student"], marks["total"]) == ("Zoë O'Lee", 1)

    page.fill("#author", "")
    open_zip(RELEASED)
    with ZipFile(RELEASED) as archive:
        for part in course.PARTS:
            page.locator("#steps").get_by_text(part.name).click()
            assert code_in(page) == archive.read(part.own_file).decode()
    open_zip(own)
    press(page, "3 Recursion")
    assert (code_in(page), page.input_value("#author")) == (course.solution(2), "../Zoë O'Lee")
    press(page, "Undo")
    assert "second try" in code_in(page)
