import signal
import subprocess

import pexpect
import pytest


def shell(command, folder):
    run = subprocess.run(["bash", "-c", command], cwd=folder, capture_output=True, timeout=30)
    return run.returncode, run.stdout.decode(), run.stderr.decode()


def test_a_closed_pipe_ends_quietly(tmp_path):
    result = shell("set -o pipefail; hanoi solve 64 | head -1", tmp_path)
    assert result == (141, "Move disk 1 from A to B\n", "")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("64 >moves", "room"),
        ("3 >&-", "closed"),
        ("3 >/dev/full", "No space"),
        ("count 3 >/dev/full", "No space"),
    ],
)
def test_a_redirect_that_cannot_work_gets_one_line(tmp_path, command, cause):
    status, _, err = shell(f"hanoi {command}", tmp_path)
    assert (status, err.count("\n")) == (2, 1) and cause in err


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    (tmp_path / "moves").write_text("earlier")
    status, _, err = shell("ulimit -f 100; hanoi 16 -o moves", tmp_path)
    assert status == 2 and "cannot write 'moves'" in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_ctrl_c_during_the_progress_bar_leaves_the_earlier_file(terminal, tmp_path):
    (tmp_path / "moves").write_text("earlier")
    child = terminal("hanoi 23 --method recursive --format pairs -o moves")
    child.expect(r"\] \d+%")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert child.wait() == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_being_terminated_leaves_no_half_written_file(terminal, tmp_path):
    child = terminal("hanoi 23 --method recursive --format pairs -o moves")
    child.expect("%")
    child.kill(signal.SIGTERM)
    child.read()
    assert (child.wait(), list(tmp_path.iterdir())) == (143, [])


def test_standard_output_by_name_is_not_replaced(tmp_path):
    result = shell("echo old >log; hanoi 1 --format pairs -o /dev/stdout >>log; cat log", tmp_path)
    assert result == (0, "old\nA C\n", "")


def test_a_replaced_file_keeps_its_links_and_mode(hanoi, tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    assert hanoi(1, "-o", "link") == (0, "", "")
    assert (tmp_path / "real").read_text() == "Move disk 1 from A to C\n"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("command", "reply", "moves"), [("hanoi 14", "", 0), ("echo 14 | hanoi solve", "y", 16_383)]
)
def test_a_terminal_is_asked_before_a_flood(terminal, command, reply, moves):
    child = terminal(command)
    child.expect("16,383 lines")
    child.sendline(reply)
    child.expect(pexpect.EOF)
    assert child.before.count("Move disk") == moves
