import io
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from browsing import find_browser
from hypothesis import settings

from hanoikit.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, *words):
        """One line on standard error, with those words, and nothing else."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        assert len(self.err) < 500
        for word in words:
            assert word in self.err


@pytest.fixture
def hanoi(capfd, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return Result(main(list(map(str, arguments))), *capfd.readouterr())

    return run


@pytest.fixture
def terminal(tmp_path):
    """Runs a shell command on a real pseudo-terminal."""
    if os.name == "nt":
        pytest.skip("it needs a Unix terminal")
    import pexpect

    children = []

    def spawn(command, size=(40, 120)):
        child = pexpect.spawn(
            "bash",
            ["-c", f"export TERM=xterm; {command}"],
            cwd=tmp_path,
            encoding="utf-8",
            timeout=60,
            dimensions=size,
        )
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


@pytest.fixture
def make_lab(hanoi, tmp_path):
    def make(*options):
        if not shutil.which("npm"):
            give_up = pytest.fail if os.environ.get("HANOI_NEEDS_BROWSER") else pytest.skip
            give_up("the lab is not tested: there is no npm on the PATH")
        if not (tmp_path / "lab.html").exists():
            assert hanoi("lab", *options, "-o", "lab.html").status == 0
        return tmp_path / "lab.html"

    return make


@pytest.fixture(scope="session")
def browser():
    path = find_browser("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def firefox(tmp_path):
    """Gives a function that sends Firefox one command of its own protocol, Marionette."""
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
        while not (port.exists() and port.read_text()):
            assert time.monotonic() < deadline, "Firefox has not started"
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=60) as link:
            stream, numbers = link.makefile("rb"), count()

            def receive():
                length = b""
                while (byte := stream.read(1)) != b":":
                    assert byte, "Firefox has closed the connection"
                    length += byte
                return json.loads(stream.read(int(length)))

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
        try:
            process.wait(timeout=60)
        finally:
            process.kill()
