"""Starting a process on Linux or macOS: a supervisor does it, and is kept for the next time."""

import atexit
import os
import pickle
import select
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from hanoikit.errors import HanoiError
from hanoikit.programs.running.confinement import environment_for
from hanoikit.programs.running.launch import Ended, Launch
from hanoikit.programs.running.python_command import python_running

START = (
    "from hanoikit.programs.running import child; cold = set(sys.modules); "
    "from hanoikit.programs.running import supervisor; sys.path[:] = own; supervisor.main(cold)"
)

_idle: list["Supervisor"] = []


def run_on_unix(launch: Launch, interrupted: threading.Event) -> Ended:
    supervisor = _an_idle_one() or Supervisor()
    try:
        reply = supervisor.ask(launch, interrupted)
    except BaseException:
        supervisor.dismiss()
        raise
    _idle.append(supervisor)
    if isinstance(reply, OSError):
        raise reply
    return reply


def _an_idle_one() -> "Supervisor | None":
    with suppress(IndexError):
        while not (supervisor := _idle.pop()).is_alive():
            supervisor.dismiss()
        return supervisor
    return None


class Supervisor:
    """Our end of `supervisor.py`. It never sees our environment, so no fork of it can."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            python_running(START),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=environment_for(Path(tempfile.gettempdir())),
            start_new_session=True,
        )

    def ask(self, launch: Launch, interrupted: threading.Event) -> Ended | OSError:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            requests.write(pickle.dumps(launch))
            requests.flush()
            while not select.select([replies], [], [], 0.1)[0]:
                if interrupted.is_set():
                    raise KeyboardInterrupt
            reply: Ended | OSError = pickle.load(replies)
        except (EOFError, BrokenPipeError):
            raise HanoiError(f"our own {sys.executable} has ended too soon; try again") from None
        return reply

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def dismiss(self) -> None:
        """It ends any run that it has, and then itself."""
        with suppress(BrokenPipeError):
            self._process.communicate()


@atexit.register
def dismiss_all() -> None:
    while _idle:
        _idle.pop().dismiss()


os.register_at_fork(after_in_child=_idle.clear)  # A fork of ours must not share their pipes.
