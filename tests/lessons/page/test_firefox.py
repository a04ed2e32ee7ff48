"""The lesson page in Firefox."""

import pytest
from browsing import ON_SCREEN

RIGHT, ELEMENT = "\ue014", "element-6066-11e4-a52e-4f735466cecf"


@pytest.mark.slow
def test_a_lesson_is_stepped_through_and_a_game_is_won(firefox, hanoi, tmp_path):
    def value(expression):
        return firefox("ExecuteScript", script=f"return {expression}", args=[])

    def act(kind, actions):
        firefox("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def type_in(keys):
        act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def find(selector):
        return firefox("FindElement", using="css selector", value=selector)

    hanoi("draw", 2, "-o", "x.html")
    firefox("Navigate", url=(tmp_path / "x.html").as_uri())
    seen = []
    for _ in range(int(value("document.getElementById('slider').max"))):
        type_in(RIGHT)
        seen.append(value(f"({ON_SCREEN})(3)"))
    assert list(dict.fromkeys(seen)) == ["2,1//", "2/1/", "/1/2", "//2,1"]

    firefox("ElementClick", id=find("#try")[ELEMENT])
    ends = [
        {"type": "pointerMove", "origin": find(it), "x": 0, "y": 0} for it in (".disk", "#stage")
    ]
    act(
        "pointer",
        [
            ends[0],
            {"type": "pointerDown", "button": 0},
            ends[1],
            {"type": "pointerUp", "button": 0},
        ],
    )
    firefox("Refresh")
    type_in("1323")
    assert "Perfect! Solved in 3 moves" in value("document.getElementById('message').textContent")
