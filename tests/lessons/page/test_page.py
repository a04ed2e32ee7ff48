"""The lesson page and the animated SVG, in a real browser."""

import inspect
import re
from pathlib import Path

import pytest
from browsing import on_screen, press, said

from hanoikit import Puzzle, solve
from hanoikit.solving.by_method import METHODS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("method", METHODS)
def test_stepping_to_the_end_and_back(visit, method):
    page = visit(2)
    press(page, method)
    source = page.locator("#source li").all_text_contents()
    real = inspect.getsource(METHODS[method]).splitlines()
    assert source[0] == f'def {method}(disks, source="A", spare="B", target="C"):'
    body = 1 + next(index for index, line in enumerate(real) if "_check(" in line)
    assert source[1:] == [real[1] + '"""', *real[body:]]
    last, forward = int(page.get_attribute("#slider", "max")), [on_screen(page)]
    for _ in range(last):
        page.keyboard.press("ArrowRight")
        forward.append(on_screen(page))
        if forward[-1] != forward[-2]:
            assert "yield Move" in page.text_content("#source [aria-current]")
    assert list(dict.fromkeys(forward)) == ["2,1//", "2/1/", "/1/2", "//2,1"]
    for position in forward[-2::-1]:
        page.keyboard.press("ArrowLeft")
        assert on_screen(page) == position


def test_switching_methods_keeps_the_place_at_eight_disks(visit):
    page = visit(8)
    press(page, "moves only")
    page.locator("#slider").fill("128")
    for method in METHODS:
        press(page, method)
        assert on_screen(page) == "/7,6,5,4,3,2,1/8"
    press(page, "recursive")
    calls = page.locator("#state li").all_text_contents()
    assert calls == ["recursive(8, A, B, C)"]


@pytest.mark.slow
def test_playing_runs_to_the_end(visit):
    page = visit(2)
    page.select_option("#speed", "20")
    press(page, "Play")
    page.get_by_text("Done: 3 moves").wait_for()
    assert (on_screen(page), page.text_content("#play")) == ("//2,1", "Play")


@pytest.mark.parametrize(("motion", "animations"), [("reduce", 0), ("no-preference", 1)])
def test_reduced_motion_is_respected(visit, motion, animations):
    page = visit(1, "--rules", "cyclic", reduced_motion=motion)
    script = "document.getElementById('step').click(); document.getAnimations().length"
    assert page.evaluate(script) == animations


@pytest.mark.parametrize(
    "stated", [{"disks": 3}, {"start": "3/1/2/", "goal": "/3,2//1", "rules": "cyclic"}]
)
def test_a_game_is_won_by_hints(visit, stated):
    puzzle = Puzzle(**stated)
    page = visit("--start", puzzle.start, "--goal", puzzle.goal, "--rules", puzzle.rules)
    press(page, "Try it yourself")
    for left in range(solve(puzzle).length, 0, -1):
        assert page.text_content("#left") == str(left)
        page.keyboard.press("h")
        disk, target = re.findall(r"ove disk (\d) (?:from . )?to (.)", said(page))[-1]
        stacks = on_screen(page, len(puzzle.pegs)).split("/")
        source = next(number for number, stack in enumerate(stacks, 1) if disk in stack)
        page.keyboard.type(f"{source}{puzzle.pegs.index(target) + 1}")
    assert on_screen(page, len(puzzle.pegs)) == str(puzzle.goal)
    assert "Solved" in page.text_content("#message")


def test_dragging_clicking_refusals_and_undo(visit):
    page = visit(3)
    press(page, "Try it yourself")
    box = page.locator("#stage").bounding_box()
    a, b, c = (
        (box["x"] + box["width"] * at, box["y"] + box["height"] / 4) for at in (0.2, 0.5, 0.8)
    )
    page.mouse.move(*a)
    page.mouse.down()
    page.mouse.move(*c, steps=3)
    page.mouse.up()
    for peg in a, b, a, c:
        page.mouse.click(*peg)
    assert "disk 3 cannot go on the smaller disk 1" in page.text_content("#message")
    assert on_screen(page) == "3/2/1"
    press(page, "Undo")
    assert (on_screen(page), page.text_content("#made")) == ("3,2//1", "1")


@pytest.mark.parametrize(("pegs", "keys", "count"), [("0,1,2", "02", 3), ("11", "0111", 11)])
def test_every_peg_has_a_key(visit, pegs, keys, count):
    page = visit(1, "--pegs", pegs)
    press(page, "Try it yourself")
    page.keyboard.type(keys)
    assert on_screen(page, count).endswith("/1")


def test_a_file_name_stays_text(visit):
    name = "<!--<script><b>&$title"
    Path(name).write_text("A C\n</script>\nA C")
    page = visit(3, "--answer", name)
    assert name in page.text_content("h1") and name in page.title()
    page.keyboard.press("End")
    assert page.is_visible("#fault [data-move='2']") and page.locator("b").count() == 0


def test_long_names_fit_a_phone(visit):
    page = visit(3, "--pegs", f"{'左' * 40},{'w' * 100},c", viewport={"width": 340, "height": 700})
    page.locator("#slider").fill("9")
    for name in *METHODS, "Try it yourself":
        press(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_svg_animation_makes_the_moves(visit):
    page = visit(3, name="x.svg", reduced_motion="no-preference")
    for count in range(8):
        page.evaluate(
            "(time) => { const svg = document.documentElement;"
            "svg.pauseAnimations(); svg.setCurrentTime(time); }",
            (count + 0.95) * 0.9,
        )
        assert on_screen(page) == str(solve(3).position_after(count))
