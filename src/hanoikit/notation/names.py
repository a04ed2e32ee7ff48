"""Reading disks and pegs, as people type them or as Python holds them."""

import operator
import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.words import quoted

MAX_DISKS = 10_000
MAX_PEGS = 26
MAX_NAME_LENGTH = 100

Peg = str | int
Pegs = int | str | Iterable[Peg]


def as_python(value: Any, depth: int = 3) -> Any:
    """numpy's numbers and arrays as Python's own, also inside a list or a dict."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if depth and type(value) in (list, tuple):
        return type(value)(as_python(item, depth - 1) for item in value)
    if depth and type(value) is dict:
        return {as_python(key): as_python(item, depth - 1) for key, item in value.items()}
    return value


def whole_number(value: object) -> int | None:
    """The value as an integer, if it is one or spells a short one."""
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"\s*\+?\d{1,18}\s*", value) else None
    value = as_python(value, 0)
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return operator.index(value)
    return None


def read_disks(value: object) -> int:
    disks = whole_number(value)
    if disks is None or not 0 <= disks <= MAX_DISKS:
        raise HanoiError(
            f"the number of disks must be a whole number from 0 to {MAX_DISKS:,}, "
            f"not {quoted(value)}"
        )
    return disks


def read_sizes(text: str) -> list[int]:
    """Numbers of disks: 5, or 3..8."""
    low, dots, high = text.partition("..")
    sizes = list(range(read_disks(low), read_disks(high if dots else low) + 1))
    if not sizes:
        raise HanoiError(f"the range {quoted(text)} runs backwards; put the smaller number first")
    return sizes


def folded(name: object) -> str:
    """The form in which names are compared: letter case does not count."""
    return unicodedata.normalize("NFKC", str(name).strip()).casefold()


def read_pegs(value: Pegs) -> tuple[str, ...]:
    """Peg names, from a count, `left,middle,right` or a list."""
    count = whole_number(value)
    if count is not None:
        _check_peg_count(count)
        return tuple(ascii_uppercase[:count])
    if not isinstance(value, Iterable):
        raise HanoiError(f"pegs must be a count or names such as A,B,C, not {quoted(value)}")
    names = tuple(map(_read_name, value.split(",") if isinstance(value, str) else value))
    _check_peg_count(len(names))
    for index, name in enumerate(names):
        if folded(name) in map(folded, names[:index]):
            raise HanoiError(f"peg {name} is named twice; give each peg a name of its own")
    return names


def are_default(pegs: tuple[str, ...]) -> bool:
    """Whether the names are A, B, C and so on."""
    return pegs == read_pegs(len(pegs))


def _check_peg_count(count: int) -> None:
    if not 3 <= count <= MAX_PEGS:
        raise HanoiError(
            f"a puzzle has 3 to {MAX_PEGS} pegs, not {quoted(count)}; "
            "give a count, or names with commas such as A,B,C"
        )


def _read_name(value: object) -> str:
    name = str(value).strip() if isinstance(value, str | int) else ""
    # Category M holds the vowel signs and accents without which many scripts cannot be written.
    if not 0 < len(name) <= MAX_NAME_LENGTH or not all(
        sign == "_" or unicodedata.category(sign)[0] in "LMN" for sign in name
    ):
        raise HanoiError(
            f"{quoted(value)} cannot name a peg; use 1 to {MAX_NAME_LENGTH} letters, digits or _"
        )
    return name


def find_peg(name: object, pegs: tuple[str, ...]) -> str:
    """The peg of that name, spelled as the puzzle spells it."""
    if isinstance(name, str) and name in pegs:
        return str(name)
    for peg in pegs:
        if folded(peg) == folded(name):
            return peg
    raise HanoiError(f"there is no peg {quoted(name)}; the pegs are {', '.join(pegs)}")
