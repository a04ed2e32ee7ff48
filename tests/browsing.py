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
