"""Every control can be pressed, in a window of any size."""

import course
import pytest
from browsing import press, verdict

# Between the smallest and the largest, each side grows by about a seventh at a time.
LONG_SIDES = [round(480 * 4 ** (step / 10)) for step in range(11)]
SHORT_SIDES = [round(320 * 3.375 ** (step / 4)) for step in range(5)]
LYING = [(long, short) for long in LONG_SIDES for short in SHORT_SIDES if short < long]
SIZES = LYING + [(short, long) for long, short in LYING[::2]] + [(1080, 1920)]

# A press is noted and then swallowed, so that the page stays as it is.
NOTE_PRESSES = """
window.controls = () => [...document.querySelectorAll("button, select, input, summary, #editor")]
  .filter((control) => control.checkVisibility());
for (const kind of ["pointerdown", "mousedown", "mouseup", "click"]) {
  addEventListener(kind, (event) => {
    if (!top.isSwallowing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (kind === "pointerdown" && top.aim.contains(event.target)) top.missed.pop();
  }, true);
}"""
ALL_CONTROLS = """() => {
  const frames = [...document.querySelectorAll("iframe")].filter((it) => it.checkVisibility());
  window.all = [window, ...frames.map((it) => it.contentWindow)].flatMap((it) => it.controls());
  return all.length;
}"""
# Scrolls to a control, and gives its centre in the window.
AIM = """(index) => {
  window.aim = all[index];
  missed.push(`${aim.id || aim.textContent} at ${innerWidth}x${innerHeight}`);
  aim.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = aim.getBoundingClientRect();
  const frame = aim.ownerDocument.defaultView.frameElement?.getBoundingClientRect();
  return [box.x + box.width / 2 + (frame?.x ?? 0), box.y + box.height / 2 + (frame?.y ?? 0)];
}"""


def missed_controls(page):
    page.evaluate("window.missed = [], window.isSwallowing = true")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for index in range(page.evaluate(ALL_CONTROLS)):
            page.mouse.click(*page.evaluate(AIM, index))
    return page.evaluate("window.isSwallowing = false, missed")


@pytest.mark.slow
def test_every_control_is_pressed_at_its_centre(lab):
    page = lab(script=NOTE_PRESSES)
    page.wait_for_selector("#starting", state="hidden")
    assert missed_controls(page) == []  # Those of the game.
    press(page, "3 Recursion")
    page.frame_locator("#watch").locator("#stage").wait_for()
    assert missed_controls(page) == []

    assert verdict(page, course.mistakes(2)[0][0])[0] == "failed"
    page.frame_locator("#watch").get_by_text("Go to the fault").click()
    assert missed_controls(page) == []
    assert {"slider", "finding", "size"} <= {*page.evaluate("all.map((it) => it.id)")}
