"""The lab, from disk and offline. Its libraries come from npm, or from the cache."""

import functools
import hashlib
import http.server
import json
import shutil
import threading

import course
import pytest
from browsing import CODE, code_in, press, verdict, write

from hanoikit import HanoiError
from hanoikit.lab import libraries
from hanoikit.programs import check_file

STEPS = range(len(course.PARTS))


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
def test_each_step_has_a_solution_and_its_usual_mistakes(step, tmp_path):
    def report(code):
        (tmp_path / "x.py").write_text(code)
        return check_file(tmp_path / "x.py", course.PARTS[step].contract, "x.py")

    assert report(course.solution(step)) and not report(course.PARTS[step].starter)
    for code, line in course.mistakes(step):
        assert ((found := report(code)).verdict, found.line) == ("failed", line)
    given_away = set(course.solution(step).split("\n")) - set(
        course.PARTS[step].starter.split("\n")
    )
    assert not any(line.strip() in hint for line in given_away for hint in course.PARTS[step].hints)


def test_the_course_is_written_out(hanoi, tmp_path):
    assert hanoi("lab", "-o", "x.toml").status == 0
    assert (tmp_path / "x.toml").read_text("utf-8").count("[[part]]") == 7
    hanoi("lab", "-o", "x.pdf").refused(".html")
    hanoi("lab", "-o", "x.html", "--from", ".").refused("lacks")


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A package of one file, on a server of our own."""
    files = {}  # Not on disk, where Windows would not delete one that the server still has open.

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(libraries, "JSDELIVR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(
            libraries, "SUMS", {"x@1": {"a.js": hashlib.sha256(b"whole").hexdigest()}}
        )
        monkeypatch.setattr(libraries, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setattr(shutil, "which", lambda name: None)
        yield files
        server.shutdown()


def test_a_download_is_checked_and_kept(served, tmp_path):
    get = functools.partial(libraries.libraries, None, (told := []).append, print)
    for damage in (lambda: served.update({"/x@1/a.js": b"who"})), served.clear:
        damage()
        with pytest.raises(HanoiError, match="--from"):
            get()
        assert not (tmp_path / "cache").exists()
    served["/x@1/a.js"] = b"whole"
    assert get() == {"a.js": b"whole"} and "getting x@1" in told[-1]
    served.clear()
    assert get() == libraries.libraries(tmp_path / "cache", print, print) == {"a.js": b"whole"}


@pytest.mark.slow
def test_the_whole_course_is_done_and_marked(lab, hanoi, make_lab, tmp_path):
    page = lab()
    assert make_lab().stat().st_size < 12_000_000
    for peg in "13123213212313":
        page.frame_locator("#play").locator("#pegs button").nth(int(peg) - 1).click()
    press(page, "Start writing code ›")
    for step in STEPS:
        assert verdict(page, course.solution(step)) == ("passed",)
        if step == 2:
            page.select_option("#size", "2")
            watch = page.frame_locator("#watch")
            watch.get_by_text("0 / 3 moves").wait_for()
            for _ in range(2):
                watch.locator("#step").click()
            assert watch.locator("#state li").all_text_contents()[-1] == "hanoi(1, A, C, B)"
            assert page.text_content(".running .CodeMirror-linenumber") == "4"
            assert page.text_content("#printed") == "A -> B\nA -> C\nB -> C\n"
        if step != STEPS[-1]:
            press(page, "Next step ›")
    assert page.text_content("#steps").count("✓") == 8
    write(page, "def broken(:  # é")
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(tmp_path / "ann.zip")
    hanoi("lab", "-o", "course.toml")
    marks = json.loads(
        hanoi("test", "ann.zip", "--exercise", "course.toml", "--format", "jsonl").out
    )
    assert [marks[part.name] for part in course.PARTS] == [1, 1, 1, 1, 1, 1, 0]


@pytest.mark.slow
def test_nothing_freezes_it_and_each_test_starts_afresh(lab, tmp_path):
    (tmp_path / "x.toml").write_text(
        'title = "<i>"\n[[part]]\nname = "<b>"\ntext = "</script><u>"\ntimeout = 1\n'
        '[[part]]\nname = "patient"\ntimeout = 600\n'  # For the runs that the clock must not end.
        '[[part]]\nname = "four"\npegs = 4\ntimeout = 600\n'
    )
    page, right = lab("--exercise", tmp_path / "x.toml"), course.solution(2)
    press(page, "<b>")
    assert page.locator("body :is(i, b, u)").count() == 0
    for body in (
        "while 1: pass",
        "while 1: print('<u>')",
        "sum(range(10**15))",
        "x = [0]\n    while 1: x += x",
    ):
        found = verdict(page, right.replace("    if", f"    {body}\n    if"))
        assert found[0] == "failed", (body, page.text_content("#lesson"))
    press(page, "patient")
    write(page, right + "sum(range(10**15))")
    press(page, "Test")
    press(page, "Stop")
    page.get_by_text("Stopped.").wait_for()
    spoiler = "import builtins, math\nbuiltins.len = math.floor = None\nopen('x', 'w')\n"
    verdict(page, spoiler + right)
    assert verdict(page, "import math\nopen('x', 'x')\nmath.floor(len(''))\n" + right) == (
        "passed",
    )
    assert "skipped" not in page.text_content("#lesson")
    press(page, "four")
    assert verdict(page, right)[0] == "failed" and "would do" in page.text_content("#lesson")


@pytest.mark.slow
def test_nothing_typed_is_lost(lab, tmp_path):
    page = lab()
    press(page, "Start writing code ›")
    write(page, "")
    page.keyboard.type("def f():\nx = 1")
    typed, other = "def f():\n    x = 1", lab()
    assert code_in(page) == code_in(other) == typed
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.id") == "test"
    press(other, "Start over")
    page.wait_for_function(f"() => {CODE}.getValue().includes('two_disks')")
    page.reload()
    (tmp_path / "x.py").write_bytes(b"\xef\xbb\xbfy = 2\r\n")
    page.set_input_files("#file", tmp_path / "x.py")
    page.wait_for_function(f"() => {CODE}.getValue() == 'y = 2\\n'")
    press(page, "Undo")
    press(page, "Undo")
    assert code_in(page) == typed and page.is_hidden("#unsaved")


@pytest.mark.slow
def test_a_browser_that_lacks_something_says_so(lab):
    page = lab(script="Storage.prototype.setItem = () => { throw 1 }; delete window.Worker")
    page.get_by_text("too old").wait_for()
    assert page.is_visible("#unsaved")
    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Start writing code ›")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
