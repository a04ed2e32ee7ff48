"""A program that the machine holds up, and a `hanoi` that is killed or suspended."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from clocks import BRIEF, PATIENCE, has_ended, wait_until
from sample_programs import ASKING, PROGRAMS

from hanoikit import check_program
from hanoikit.programs import language_of
from hanoikit.programs.running import launch, processes

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")
SLOW_ON_LINUX = [pytest.mark.slow, linux_only]
C = pytest.param("x.c", marks=SLOW_ON_LINUX)
JAVA = pytest.param("x.java", marks=SLOW_ON_LINUX)


def gated(folder, name, then=""):
    """A right program that makes the file `waiting`, and then idles until there is folder/gate."""
    gate = (folder / "gate").as_posix()
    if (language := language_of(Path(name))) and not shutil.which(language.compiler):
        pytest.skip(f"there is no {language.compiler} on the PATH")
    sources = {
        "x.py": "import os, threading\nopen('waiting', 'w').close()\n"
        f"while not os.path.exists({gate!r}):\n    threading.Event().wait(0.1)\n{then}\n{ASKING}",
        "x.c": "#include <fcntl.h>\n#include <unistd.h>\n"
        + PROGRAMS["x.c"].replace(
            "main() {",
            f'main() {{ creat("waiting", 0600); while (access("{gate}", 0)) usleep(99999); {then}',
        ),
        "x.java": PROGRAMS["x.java"].replace(
            "[] a) {",
            '[] a) throws Exception { new java.io.File("waiting").createNewFile();'
            f'while (!new java.io.File("{gate}").exists()) Thread.sleep(100);',
        ),
    }
    (folder / name).write_text(sources[name])
    return folder / name


def waiting_below(ancestor):
    def find():
        for process in ancestor.children(recursive=True):
            with suppress(psutil.Error):
                if Path(process.cwd(), "waiting").exists():
                    return process
        return None

    return wait_until(find, "the program has not started")


@pytest.mark.parametrize("name", ["x.py", C, JAVA])
def test_a_stall_is_not_the_programs_time(name, tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "LEAST_WAIT", PATIENCE)
    with ThreadPoolExecutor() as pool:
        report = pool.submit(check_program, gated(tmp_path, name), 3, timeout=BRIEF)
        program = waiting_below(psutil.Process())
        program.suspend()
        time.sleep(4 * BRIEF)
        (tmp_path / "gate").touch()
        program.resume()
        assert report.result(PATIENCE)


@pytest.mark.parametrize("name", ["x.py", C])
@pytest.mark.parametrize("is_held_up_again", [False, True])
def test_a_run_that_meets_only_the_clock_is_run_once_more(
    name, is_held_up_again, tmp_path, monkeypatch
):
    run_here, sharers = processes.run_here, []

    def run(launch, interrupted):
        if launch.command and not launch.typed:  # The compiler.
            return run_here(launch, interrupted)
        sharers.append(processes._turns._inside)
        if len(sharers) > 1 and not is_held_up_again:
            (tmp_path / "gate").touch()
            return run_here(launch, interrupted)
        ended = run_here(launch._replace(limits=launch.limits._replace(clock_time=0)), interrupted)
        launch.scratch.recordings.write_text(" ")  # Python has started, however slow that was.
        return ended

    monkeypatch.setattr(processes, "run_here", run)
    report = check_program(gated(tmp_path, name), 3, timeout=PATIENCE)
    assert sharers[:2] == [1, 0]
    assert bool(report) != is_held_up_again and ("wait" in report.reason) == is_held_up_again


@pytest.fixture
def endless(tmp_path):
    """Starts `hanoi test` on a program that will spin after its gate. Gives both processes."""
    started = []

    def start(name, timeout):
        spin = "sum(range(10**12))" if name == "x.py" else "for (;;);"
        script = (
            "import sys; from hanoikit.cli import main;"
            "from hanoikit.programs.running import launch;"
            f"launch.LEAST_WAIT = {10 * PATIENCE}; main(sys.argv[1:])"
        )
        words = "test", gated(tmp_path, name, spin), "--disks=3", f"--timeout={timeout}"
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        started.append(
            psutil.Popen(
                [sys.executable, "-c", script, *words], env=environment, stdout=subprocess.DEVNULL
            )
        )
        started.append(waiting_below(started[0]))
        return started

    yield start
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(started[:1], PATIENCE)


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize("name", ["x.py", "x.c"])
@pytest.mark.parametrize(("mishap", "timeout"), [("kill", 10 * PATIENCE), ("suspend", BRIEF)])
def test_nothing_runs_on_without_hanoi(endless, tmp_path, name, mishap, timeout):
    hanoi, program = endless(name, timeout)
    getattr(hanoi, mishap)()
    (tmp_path / "gate").touch()
    wait_until(lambda: has_ended(program), "the program runs on")
