"""Newer syntax is no fault of the student's, and hides none."""

import sys

import pytest
from systems import needs_the_newest_grammar

from hanoikit import check_program

NEWER = {
    'print(f"{"a"}")': (3, 12),
    "print(f\"{'\\n'.join('ab')}\")": (3, 12),
    "type Peg = str": (3, 12),
    "def first[T](items): pass": (3, 12),
    'line = t"{1}"': (3, 14),
    "try: pass\nexcept KeyError, ValueError: pass": (3, 14),
}
MISTAKES = [
    'print "a"',
    "if x\n    pass",
    "print((1)\nx = 2",
    "  x = 2",
    "if x = 1:\n    pass",
    "return 1",
    'print(f"{x")',
]


@pytest.fixture
def report_on(tmp_path):
    def report(code):
        (tmp_path / "mine.py").write_text(f"x = 1\n{code}\n")
        return check_program(tmp_path / "mine.py")

    return report


@needs_the_newest_grammar
@pytest.mark.parametrize("code", NEWER)
def test_newer_syntax_is_untested(code, report_on):
    report = report_on(code)
    assert report.verdict == "untested"
    assert ("needs a newer Python" in str(report)) == (sys.version_info < NEWER[code])


@pytest.mark.parametrize("code", MISTAKES)
def test_a_mistake_fails_on_its_line(code, report_on):
    report = report_on(code)
    assert (report.fault, report.line) == ("syntax_error", 2)


@needs_the_newest_grammar
@pytest.mark.parametrize("code", ['print "a"', "if x\n    pass"])
def test_a_mistake_after_newer_syntax_is_the_one_blamed(code, report_on):
    report = report_on(f"type Peg = str\n{code}")
    assert (report.fault, report.line) == ("syntax_error", 3)


def test_without_the_parser_this_python_decides(report_on, monkeypatch):
    monkeypatch.setitem(sys.modules, "ast_serialize", None)
    assert report_on("if x").line == 2


def test_tabs_among_spaces_are_a_mistake(report_on):
    report = report_on("if x:\n    if x:\n   \tpass")
    assert (report.fault, report.line) == ("syntax_error", 4)
