"""A teacher's texts."""

import pytest
from browsing import press

from hanoikit.lab.texts import as_html


def test_a_text_is_markdown():
    html = as_html("Do this:\n- one\n- `two`\n\n```python\nif a < b:\n    pass\n```")
    assert html.count("<li>") == 2
    assert "if a &lt; b:\n    pass\n</code></pre>" in html


@pytest.mark.parametrize(
    "text", ["<script>x()</script>", "a <img src=x onerror=x()>", "[a](javascript:x())"]
)
def test_html_and_scripts_stay_text(text):
    assert as_html(text).count("<") == 2  # Those of its paragraph.


@pytest.mark.slow
def test_hebrew_and_arabic_run_from_right_to_left(lab_of):
    page = lab_of(
        'title = "מגדלי האנוי"\n[[part]]\nname = "برج"\nhints = ["רמז"]\n'
        'text = "`hanoi(n)` היא פונקציה.\\n\\n- واحد\\n\\nIn English.\\n\\n    x = 1"\n'
    )
    press(page, "برج")
    press(page, "Hint 1 of 1")

    def direction(selector):
        return page.locator(selector).first.evaluate("it => getComputedStyle(it).direction")

    assert {*map(direction, ("h1", "#name", "#text p", "#text li", "#hints li"))} == {"rtl"}
    assert {*map(direction, ("#text code", "#text ul + p", "#text pre", "#editor"))} == {"ltr"}
