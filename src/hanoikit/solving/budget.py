"""What a search may spend."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from hanoikit.errors import HanoiError, OutOfReach
from hanoikit.notation.names import as_python
from hanoikit.words import counted, quoted

DEFAULT_MEMORY = "2GB"
UNITS = {
    "K": 1e3,
    "M": 1e6,
    "G": 1e9,
    "T": 1e12,
    "KI": 2**10,
    "MI": 2**20,
    "GI": 2**30,
    "TI": 2**40,
}


@dataclass(frozen=True)
class Budget:
    """So many bytes. `progress` hears the lower bound so far, and the bytes in use."""

    memory: int
    progress: Callable[[int, int], None] = lambda lower_bound, used: None

    def at_most(self, memory: int) -> "Budget":
        return Budget(min(memory, self.memory), self.progress)

    def with_rising_bound(self) -> "Budget":
        """For several searches in a row: `progress` hears the best bound of them all."""
        best = 0

        def progress(lower_bound: int, used: int) -> None:
            nonlocal best
            self.progress(best := max(best, lower_bound), used)

        return Budget(self.memory, progress)

    def exceeded(self, lower_bound: int) -> OutOfReach:
        return OutOfReach(
            f"the search needs more than its {self.memory / 1e6:,g} MB of memory, and found only "
            f"that a solution has at least {counted(lower_bound, 'move')}; raise --memory",
            lower_bound,
        )


def out_of_memory(lower_bound: int) -> OutOfReach:
    return OutOfReach(
        "the machine ran out of memory, and the search found only that a solution has "
        f"at least {lower_bound:,} moves",
        lower_bound,
    )


def read_memory(value: int | str) -> int:
    """Bytes, from a number of them or from text such as 500MB or 1.5 GiB."""
    value = as_python(value)
    if type(value) is int and 0 < value < 10**30:
        return value
    text = value.strip().upper() if isinstance(value, str) else ""
    if re.fullmatch(r"\d{7,18}", text):  # A smaller number cannot be meant as bytes.
        return int(text)
    size = re.fullmatch(r"(?P<number>\d{0,9}\.?\d{1,9}) ?(?P<unit>[KMGT]I?)B?", text)
    if not size:
        raise HanoiError(f"memory is a size such as 500MB or 4GB, not {quoted(value)}")
    return max(1, round(float(size["number"]) * UNITS[size["unit"]]))
