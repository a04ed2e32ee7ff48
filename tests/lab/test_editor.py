"""The editor's keys."""

import pytest
from browsing import code_in, press, write

pytestmark = pytest.mark.slow

# The code that is there, what is typed at its end, and what that adds.
TYPING = [
    ("def f():\n    pass  # Here.", "\nx", "\n    x"),
    ("def f():  # Why.", "\nx", "\n    x"),
    ("def f():\n    x = 1  # Why:", "\nx", "\n    x"),
    ("def f():\n    if x:\n        return", "\nx", "\n    x"),
    ("def f():\n  if x:\n    return", "\nx", "\n  x"),
    ("def f():\n\tx = 1", "\nif x:\ny\nelse:\nz", "\n\tif x:\n\t\ty\n\telse:\n\t\tz"),
    ("def f():\n\tx = 1\n", "\ty", "\ty"),
    ("def f():", "\nx = [\n1,\n2]\ny", "\n    x = [\n        1,\n        2]\n    y"),
    ("if x:\n    if y:\n        z\n", "else:\nz", "else:\n    z"),
    ("def f():\n    if x:\n        return", "\nelse:", "\n    else:"),
    ("def f():\n    if x: y", "\nelse:", "\n    else:"),
]


@pytest.fixture
def page(lab):
    page = lab(script="delete window.Worker")
    press(page, "Start writing code ›")
    return page


def test_a_new_line_is_indented_as_the_code_around_it(page):
    for code, typed, added in TYPING:
        write(page, code)
        page.keyboard.press("Control+End")
        page.keyboard.type(typed)
        assert code_in(page) == code + added


def test_the_focus_passes_the_editor_both_ways(page):
    def focus_after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("document.activeElement.id")

    write(page, "    x")
    assert focus_after("Escape", "Shift+Tab", "Shift+Tab", "Shift+Tab") == "download"
    assert focus_after("Tab", "Tab", "Tab") == "test"
    assert code_in(page) == "    x"
    focus_after("Shift+Tab", "End", "Shift+Tab")
    assert code_in(page) == "x"
