"""The page in Firefox, driven through its own protocol, Marionette."""

import json
import os
import socket
import subprocess
import time
from itertools import count

import course
import pytest
from browsing import ON_SCREEN, find_browser

RIGHT, ELEMENT = "\ue014", "element-6066-11e4-a52e-4f735466cecf"


@pytest.fixture
def firefox(tmp_path):
    """Gives a function that sends one command."""
    program, profile = find_browser("firefox-esr", "firefox"), tmp_path / "profile"
    profile.mkdir()
    settings = {"marionette.port": 0, "ui.prefersReducedMotion": 1}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {v});\n' for k, v in settings.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet)
    try:
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + 60
        while not (port.exists() and port.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=60) as link:
            stream, numbers = link.makefile("rb"), count()

            def receive():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

            def send(name, **parameters):
                message = json.dumps([0, next(numbers), f"WebDriver:{name}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession")
            yield send
    finally:
        process.terminate()
        process.wait()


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


@pytest.mark.slow
def test_a_step_of_the_lab(firefox, make_lab):
    def value(expression):
        return firefox("ExecuteScript", script=f"return {expression}", args=[])

    firefox("Navigate", url=make_lab().as_uri())
    value("document.getElementById('begin').click()")
    value(f"document.querySelector('.CodeMirror').CodeMirror.setValue({course.solution(0)!r})")
    value("document.getElementById('test').click()")
    deadline = time.monotonic() + 90
    while not value("document.getElementById('printed').textContent"):
        assert time.monotonic() < deadline, value("document.body.innerText")
        time.sleep(0.2)
    assert value("document.getElementById('lesson').dataset.verdict") == "passed"
