from pathlib import Path

import pytest


@pytest.fixture
def visit(browser, hanoi):
    """Draws a page and opens it. It must make no request, and log no error."""
    trouble, pages = [], []

    def open_page(*arguments, name="x.html", reduced_motion="reduce", script="", **settings):
        assert hanoi("draw", *arguments, "-o", name).status == 0
        page, url = (
            browser.new_page(reduced_motion=reduced_motion, **settings),
            Path(name).resolve().as_uri(),
        )
        page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.add_init_script(script)
        page.goto(url)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
