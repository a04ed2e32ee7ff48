"""Looking at a page."""

import os
import shutil

import pytest

# Each peg's disks from the bottom up, by where they are on the screen.
ON_SCREEN = """(count) => {
  const frame = document.querySelector("svg").getBoundingClientRect();
  const stacks = Array.from({ length: count }, () => []);
  [...document.querySelectorAll(".disk, g[transform]")]
    .map((disk) => [disk.textContent, disk.querySelector("rect").getBoundingClientRect()])
    .sort((one, other) => other[1].y - one[1].y)
    .forEach(([name, box]) =>
      stacks[Math.floor((count * (box.x + box.width / 2 - frame.x)) / frame.width)].push(name));
  return stacks.join("/");
}"""


def find_browser(*names):
    if os.name == "nt":
        pytest.skip("the browsers are not driven on Windows")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("HANOI_NEEDS_BROWSER") else pytest.skip
        give_up(f"the pages are not tested: there is no {names[0]} on the PATH")
    return path


def on_screen(page, pegs=3):
    return page.evaluate(ON_SCREEN, pegs)


def said(page):
    return page.text_content("#message")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


# In the lab.

CODE = "document.querySelector('.CodeMirror').CodeMirror"


def write(page, code):
    page.evaluate(f"code => {CODE}.setValue(code)", code)


def code_in(page):
    return page.evaluate(f"{CODE}.getValue()")


def verdict(page, code=None):
    """Tests that code, or what is in the editor. Gives the verdict, and any marked line."""
    if code is not None:
        write(page, code)
    page.keyboard.press("Control+Enter")
    page.wait_for_selector("#stop", state="hidden")
    lines = page.locator(".wrong .CodeMirror-linenumber").all_text_contents()
    return page.get_attribute("#lesson", "data-verdict"), *map(int, lines)
