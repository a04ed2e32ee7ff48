import signal
import subprocess

import pytest
from systems import unix_only

pytestmark = unix_only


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
    child = terminal("hanoi 25 --method recursive --format pairs -o moves")
    child.expect(r"\] \d+%")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert child.wait() == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_terminated_leaves_no_half_written_file(terminal, tmp_path, name):
    child = terminal("hanoi 25 --method recursive --format pairs -o moves")
    child.expect("%")
    child.kill(number := getattr(signal, name))
    child.read()
    assert (child.wait(), list(tmp_path.iterdir())) == (128 + number, [])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/dev/fd/3 3>&1"])
def test_standard_output_by_name_is_not_replaced(tmp_path, name):
    result = shell(f"echo old >log; hanoi 1 --format pairs >>log -o {name}; cat log", tmp_path)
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
    assert child.read().count("Move disk") == moves


@pytest.mark.parametrize(
    "command",
    [
        "grade in.csv --format csv -o in.csv",
        "grade in.csv -o link.csv",
        "grade hard.csv -o ./in.csv",
        "grade - -o in.csv <in.csv",
        "grade in.csv >>in.csv",
        "check 1 in.csv -o in.csv",
        "test in.csv -o in.csv",
        "tasks 3 --exclude in.csv -o in.csv",
        "trace 3 --program in.csv -o in.csv",
        "draw 1 --answer in.csv -o link.svg",
    ],
)
def test_an_input_is_never_overwritten(tmp_path, command):
    (tmp_path / "in.csv").write_text(content := "disks,answer\n1,A C\n")
    links = "ln -s in.csv link.csv; ln -s in.csv link.svg; ln in.csv hard.csv"
    status, _, err = shell(f"{links}; hanoi {command}", tmp_path)
    assert (status, (tmp_path / "in.csv").read_text()) == (2, content) and "also an input" in err


def test_an_extension_that_contradicts_the_format_gets_a_note(hanoi):
    assert "holds jsonl" in hanoi("tasks", 3, "-o", "x.csv").err
    assert "holds text" in hanoi("trace", 1, "-o", "x.svg").err
    assert hanoi("tasks", 3, "--format", "csv", "-o", "x.csv").err == ""
