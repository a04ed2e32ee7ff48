"""What differs between systems and shells. These run the command through the system's own shell."""

import os
import subprocess
import sys
import threading

import click
import pytest
from systems import unix_only

from hanoikit.cli import screen

HANOI = f'"{sys.executable}" -m hanoikit'


def shell(command, folder, typed=b"", **variables):
    """That is cmd.exe on Windows."""
    environment = os.environ | variables
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        input=typed,
        capture_output=True,
        env=environment,
        timeout=60,
    )


def test_output_is_redirected_to_a_file(tmp_path):
    assert shell(f"{HANOI} 1 > out.txt", tmp_path).stderr == b""
    assert (tmp_path / "out.txt").read_bytes() == b"Move disk 1 from A to C\n"


@pytest.mark.parametrize("files", ["answers/*.txt", "answers", "ans*"])
def test_patterns_and_folders(hanoi, tmp_path, files):
    (tmp_path / "answers").mkdir()
    for name in "a.txt", "b.txt", ".hidden":
        (tmp_path / "answers" / name).write_text("A C")
    assert "2 answers: 2 solved" in hanoi("check", 1, files).out
    hanoi("check", 1, "answers/*.doc").refused("*.doc")


def test_an_empty_folder_does_not_stop_the_rest(hanoi, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.txt").write_text("A C")
    assert "2 answers: 1 solved" in hanoi("check", 1, "a.txt", "empty").out
    hanoi("test", "empty").refused("no Python files")


@pytest.mark.parametrize("number", ["1e18", "10**18", "100E16"])
def test_a_power_that_every_shell_lets_through(tmp_path, number):
    assert shell(f"{HANOI} 64 --only {number}", tmp_path).stdout == b"Move disk 19 from A to B\n"


def test_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "hanoikit", "30"], **pipes) as process:
        deadline = threading.Timer(60, process.kill)
        deadline.start()
        process.stdout.readline()
        process.stdout.close()
        ending = process.stderr.read(), process.wait()
        deadline.cancel()
    assert ending == (b"", 141)


def test_output_is_utf_8_whatever_the_code_page(tmp_path):
    run = shell(
        f"{HANOI} play 1 --pegs 左,中,右", tmp_path, "左 右\n".encode(), PYTHONIOENCODING="cp1252"
    )
    assert run.stderr == b"" and "from 左 to 右" in run.stdout.decode()


def test_the_keys_of_a_windows_console(monkeypatch):
    pressed = iter(["\xe0K", "\x00M", "b", "\b", "\xe0S"])

    def getchar():
        if key := next(pressed, None):
            return key
        raise EOFError

    monkeypatch.setattr(click, "getchar", getchar)
    keys = screen.windows_keys()
    assert [next(keys) for _ in range(6)] == ["\x1b[D", "\x1b[C", "b", "\x7f", "\x1b[~", "\x04"]


@unix_only
@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_a_command_goes_on_without_standard_error(tmp_path, redirect):
    run = shell(
        f"{HANOI} count 8 --pegs 5 {redirect}; {HANOI} tasks 1 -o x.csv {redirect}", tmp_path
    )
    assert (run.returncode, run.stdout) == (0, b"23\n")
    assert (tmp_path / "x.csv").read_text().count("\n") == 1


def test_a_dumb_terminal_gets_no_escape_codes(terminal):
    child = terminal("export TERM=dumb; hanoi trace 1 --step; hanoi play 1")
    child.sendline("A C")
    shown = child.read()
    assert "Solved" in shown and "\x1b" not in shown
