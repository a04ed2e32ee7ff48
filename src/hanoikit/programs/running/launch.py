"""One process to start: what it runs, what it may do, and how it has ended. All is plain data."""

from pathlib import Path
from typing import NamedTuple

from hanoikit.programs.running.recording import MAX_OUTPUT, Stop

MAX_MEMORY, MAX_FILES = 1_000_000_000, 100_000_000  # Bytes.
LEAST_WAIT, WAITS_PER_SECOND = 5, 3  # The limit on the clock, for each second of processor time.
MARGIN = 4  # The system's own limits lie so far behind ours, which can say what has happened.


class Scratch(NamedTuple):
    """A run's folder. Only `work` and `code` are the program's, so it cannot swap what we read."""

    folder: Path

    @property
    def work(self) -> Path:
        """Its working folder, which is its home and its temporary folder too."""
        return self.folder / "work"

    @property
    def code(self) -> Path:
        """Copies of its files."""
        return self.folder / "code"

    @property
    def streams(self) -> tuple[Path, Path, Path]:
        """Its standard input, output and error."""
        return self.folder / "input", self.folder / "output", self.folder / "errors"

    @property
    def request(self) -> Path:
        """What a Python child has to do."""
        return self.folder / "request"

    @property
    def recordings(self) -> Path:
        """What a Python child has seen. Whenever this grows, the next job's time begins."""
        return self.folder / "recordings"


class Rights(NamedTuple):
    """Files and folders. A confined program can reach no others, and no network."""

    readable: list[Path]
    writable: list[Path]


class Limits(NamedTuple):
    """For each job of a process."""

    processor_time: float
    clock_time: float
    memory: int
    files: int
    output: int = MAX_OUTPUT
    jobs: int = 1

    @classmethod
    def of(cls, seconds: float, jobs: int = 1) -> "Limits":
        clock_time = LEAST_WAIT + WAITS_PER_SECOND * seconds
        return cls(seconds, clock_time, MAX_MEMORY, MAX_FILES, jobs=jobs)


class Launch(NamedTuple):
    scratch: Scratch
    command: list[str] | None  # None stands for `child.main`.
    typed: str
    environment: dict[str, str]
    rights: Rights | None  # None if it is trusted.
    limits: Limits


class Ended(NamedTuple):
    status: int
    stop: Stop | None  # If it has met a limit.
