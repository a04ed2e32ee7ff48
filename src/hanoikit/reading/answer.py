"""What the reader hands to the judge."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hanoikit.errors import HanoiError

Written = tuple[int | None, str, str]  # A move as written: the disk, if named, source and target.


@dataclass(frozen=True)
class Answer:
    """A list of moves. It may have millions, so `moves()` makes them afresh for each pass."""

    moves: Callable[[], Iterator[Written]]
    length: int
    read_as: str
    line_of: Callable[[int], int | None] = lambda number: None
    cut_at: int | None = None  # The line at which it breaks off, or skips.
    resumes: bool = False  # Whether there are more moves after that.


class Unreadable(HanoiError):
    """Text that has no list of moves, or no single honest reading."""

    def __init__(self, message: str, fault: str, line: int | None = None) -> None:
        super().__init__(message, fault, line)
        self.fault, self.line = fault, line
