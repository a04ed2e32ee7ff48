"""The three ways to run a program: a Python file, a function, or a command."""

import copy
import io
import json
import marshal
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.programs.child import JOB, RUNS
from hanoikit.programs.plan import Plan
from hanoikit.programs.processes import run_command, scratch
from hanoikit.programs.run import Namespace, Run, Stop, run
from hanoikit.programs.tracer import Event
from hanoikit.reading.decoding import Decoded

GRACE = 1.5  # Seconds for a child to start, and to report that its own time is up.
START_CHILD = (
    "import sys; sys.path.append(sys.argv[1]); from hanoikit.programs.child import main; "
    "main(sys.argv[2])"
)


def run_file(path: Path, plan: Plan, sizes: Sequence[int], timeout: float) -> list[Run]:
    """The runs up to the first that does not end by itself."""
    name = str(path.resolve())
    job = compile(plan.module, name, "exec"), plan.call, name, list(sizes), timeout, plan.windows
    with scratch() as folder:
        (folder / JOB).write_bytes(marshal.dumps(job))
        command = [
            sys.executable,
            "-B",
            "-c",
            START_CHILD,
            str(Path(__file__).parents[2]),
            str(folder),
        ]
        ended = run_command(command, folder, "", timeout + GRACE, folder / RUNS)
        runs = list(_recorded(folder / RUNS))
    if len(runs) < len(sizes) and not (runs and runs[-1].is_last):
        died = Stop("crashed", 0, "", f"Python ended with status {ended.status}")
        runs.append(Run(sizes[len(runs)], [], None, ended.stop or died))
    return runs


def _recorded(path: Path) -> Iterator[Run]:
    with suppress(OSError, ValueError, TypeError), path.open(encoding="utf-8") as lines:
        for disks, events, result, stop in map(json.loads, lines):
            yield Run(disks, [Event(*event) for event in events], result, stop and Stop(*stop))


def run_function(
    function: Callable[..., object],
    inner: FunctionType,
    call: str,
    sizes: Sequence[int],
    timeout: float,
) -> Iterator[Run]:
    """In this process. The counters, lists and defaults of `inner` are put back after each size."""
    shared, code = inner.__globals__, inner.__code__
    usual = {name: shared[name] for name in code.co_names if name in shared}
    lists = {name: list(value) for name, value in usual.items() if type(value) is list}
    sleeps = [name for name, value in usual.items() if value is time.sleep]
    defaults = inner.__defaults__

    def start(names: Namespace) -> Any:
        shared.update(dict.fromkeys(sleeps, time.sleep))
        return eval(call, shared | names | {call_name(inner): function})

    for disks in sizes:
        inner.__defaults__ = defaults and tuple(
            copy.copy(it) if it == [] else it for it in defaults
        )
        try:
            record = run(start, disks, code.co_filename, timeout)
        finally:
            inner.__defaults__ = defaults
            shared.update(usual)
            for name, items in lists.items():
                shared[name][:] = items
        yield record
        if record.is_last:
            return


def call_name(function: FunctionType) -> str:
    return function.__name__ if function.__name__.isidentifier() else "function"


def command_words(template: str) -> list[str]:
    try:
        words = shlex.split(template.replace("\\", "\\\\") if os.name == "nt" else template)
    except ValueError as error:
        raise HanoiError(f"cannot split the command after --run: {str(error).lower()}") from None
    if not any("{file}" in word for word in words):
        raise HanoiError("--run needs a command with {file} in it, such as 'java {file}'")
    if operators := {"&&", "||", "|", ";", "<", ">"}.intersection(words):
        raise HanoiError(
            f"--run uses no shell, so it cannot take {min(operators)}; put the steps in a script"
        )
    # It will run in another folder, where ./build.sh is not.
    return [str(Path(word).resolve()) if os.path.isfile(word) else word for word in words]  # noqa: PTH113


def run_other(path: Path, template: str, sizes: Sequence[int], timeout: float) -> Iterator[Run]:
    for disks in sizes:
        command = [
            word.replace("{disks}", str(disks)).replace("{file}", str(path.resolve()))
            for word in command_words(template)
        ]
        with scratch() as folder:
            status, stop, *streams = run_command(command, folder, f"{disks}\n", timeout)
        output, errors = ("".join(Decoded(io.BytesIO(stream))) for stream in streams)
        if not stop and status and (status < 0 or errors.strip() or not output.strip()):
            said = " ".join(errors.split())[:300]
            ending = f"it ended with status {status}"
            stop = Stop("crashed", message=f"{ending}: {said}" if said else ending)
        yield Run(disks, [Event("print", 0, output)], None, stop)
        if stop:
            return
