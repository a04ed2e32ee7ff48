import io
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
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
            timeout=20,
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
