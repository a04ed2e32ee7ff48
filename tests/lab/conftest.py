from functools import cache

import pytest

from hanoikit.lab import building

PACKED_ONCE = cache(building._as_text)


@pytest.fixture(autouse=True)
def packing_once(monkeypatch):
    """To pack Python is most of the work of making a lab, and it gives the same every time."""
    monkeypatch.setattr(building, "_as_text", PACKED_ONCE)


@pytest.fixture
def lab(browser, make_lab):
    """Opens a lab in a tab. All its tabs share their storage, and must make no request."""
    trouble = []
    context = browser.new_context(offline=True, viewport={"width": 1366, "height": 650})
    context.on(
        "request", lambda it: it.url[:4] in ("file", "data", "blob") or trouble.append(it.url)
    )
    context.on("weberror", lambda error: trouble.append(error.error))
    context.set_default_timeout(90_000)

    def open_lab(*options, script=""):
        page = context.new_page()
        page.add_init_script(script)
        page.goto(make_lab(*options).as_uri())
        return page

    yield open_lab
    context.close()
    assert trouble == []


@pytest.fixture
def lab_of(lab, tmp_path):
    """Hands out an exercise, and opens its lab with no Python, which most tests do not need."""

    def hand_out(exercise, name="homework.toml"):
        (tmp_path / name).write_text(exercise, "utf-8")
        (tmp_path / "lab.html").unlink(missing_ok=True)
        return lab("--exercise", name, script="delete window.Worker")

    return hand_out
