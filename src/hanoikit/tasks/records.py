"""What every kind of file of records comes down to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.notation.fields import PUZZLE_FIELDS
from hanoikit.puzzle import Puzzle

FIELDS = ("id", *PUZZLE_FIELDS, "optimum", "prompt", "answer")
MAX_RECORD = 100_000_000  # Characters.


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]
    problem: str | None = None


def field_name(name: object) -> str:
    """Our own fields are known in any letter case."""
    name = str(name).strip()
    return name.lower() if name.lower() in FIELDS else name


def find_field(names: Iterable[object], wanted: Iterable[str]) -> object:
    """Neither letter case counts, nor a line break in place of a space."""
    keys = [name.casefold().split() for name in wanted]
    return next((name for name in names if str(name).casefold().split() in keys), None)


def states_a_puzzle(fields: dict[str, Any]) -> bool:
    try:
        return bool(Puzzle.from_record(fields))
    except HanoiError:
        return False
