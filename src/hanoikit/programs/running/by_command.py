"""The host of a program that is run by a command, once for each size."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hanoikit.programs.contract import command_words
from hanoikit.programs.running.processes import run_command
from hanoikit.programs.running.recording import (
    TOP_LEVEL,
    Cause,
    Job,
    Printed,
    Recording,
    Stop,
    in_turn,
)
from hanoikit.programs.running.scratch import in_scratch
from hanoikit.reading.decoding import Decoded

FLOOD = 50_000  # Characters that are read of an output that never ends.

CommandFor = Callable[[int], Sequence[str]]  # A number of disks.


@dataclass(frozen=True)
class CommandHost:
    command_for: CommandFor
    read_crash: Callable[[int, str], Stop]  # From an exit status, and what came on standard error.

    def __call__(self, jobs: Sequence[Job]) -> list[Recording]:
        return in_turn(lambda job: in_scratch(partial(self._run, job)), jobs)

    def _run(self, job: Job, folder: Path) -> Recording:
        command = self.command_for(job.disks)
        status, stop, *streams = run_command(command, folder, f"{job.disks}\n", job.timeout)
        output, errors = ("".join(Decoded(io.BytesIO(stream))) for stream in streams)
        if not stop and status and (status < 0 or errors.strip() or not output.strip()):
            stop = self.read_crash(status, errors)
        if stop and stop.cause is Cause.OUTPUT:
            output = output[:FLOOD]
        return Recording(job.disks, [Printed(0, TOP_LEVEL, output)], None, stop)


def host_for(template: str, path: Path) -> CommandHost:
    """The host that runs a file by the command after --run."""
    words = command_words(template)

    def command_for(disks: int) -> list[str]:
        sized = (word.replace("{disks}", str(disks)) for word in words)
        return [word.replace("{file}", str(path.absolute())) for word in sized]

    def read_crash(status: int, errors: str) -> Stop:
        return Stop(Cause.STATUS, message=" ".join(errors.split())[:300], number=status)

    return CommandHost(command_for, read_crash)
