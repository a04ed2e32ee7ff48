"""What reading gives: an Answer, or Unreadable."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.puzzle import Puzzle

MAX_LINES, MAX_LINES_OF_MANY_DISKS, MANY_DISKS = 20_000_000, 300_000_000, 15
MAX_DISTINCT_LINES, MAX_DISTINCT_SIZE = 500_000, 50_000_000
AT_ONCE = 3  # A list that is illegal at one of so many first moves breaks down at once.

Written = tuple[int | None, str, str]  # A move as written: the disk, if named, source and target.


class Row(NamedTuple):
    """How one line was taken."""

    line: int
    taken: str
    rule: str
    text: str
    is_routine: bool = False  # A move of the list, or what stands between two. These may be folded.


Explanation = Callable[[], Iterable[Row]]


@dataclass(frozen=True)
class Answer:
    """A list of moves. It may have millions, so `moves()` makes them afresh for each pass."""

    moves: Callable[[], Iterator[Written]]
    length: int
    read_as: str
    line_of: Callable[[int], int | None] = lambda number: None
    explain: Explanation = tuple
    cut_at: int | None = None  # The line at which it breaks off, or skips.
    resumes: bool = False  # Whether there are more moves after that.
    flaw: tuple[str, str] | None = None  # The fault and the cause of the first NO_MOVE.
    is_positions: bool = False  # Whether its moves were worked out from positions.
    # A reason to think that the text means something else, to be asked if it breaks down at once.
    other_shape: Callable[[], "Unreadable | None"] = lambda: None


NO_MOVE: Written = None, "", ""  # Stands for a step between two positions that is no legal move.


class Unreadable(HanoiError):
    """Text that has no list of moves, or no single honest reading."""

    def __init__(
        self, message: str, fault: str, line: int | None = None, explain: Explanation = tuple
    ) -> None:
        super().__init__(message, fault, line)
        self.fault, self.line, self.explain = fault, line, explain
        self.has_one_shape = False  # Then a stated notation would read it.


def check_size(
    puzzle: Puzzle, lines: int = 0, size: int = 0, kinds: int = 0, kinds_size: int = 0
) -> None:
    """Put an end to an endless input. `kinds` counts the lines that differ from each other."""
    most = MAX_LINES if puzzle.disks < MANY_DISKS else MAX_LINES_OF_MANY_DISKS
    for amount, limit, unit in (
        (lines, most, "lines"),
        (size, 50 * most, "characters"),
        (kinds, MAX_DISTINCT_LINES, "different lines"),
        (kinds_size, MAX_DISTINCT_SIZE, "characters in different lines"),
    ):
        if amount > limit:
            raise Unreadable(f"the answer is longer than the limit of {limit:,} {unit}", "too_long")
