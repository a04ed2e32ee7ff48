"""A program's lines, and where a learner finds each of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Cell(NamedTuple):
    """Of a notebook. For a function that is tested in its notebook, the number is not known."""

    number: int | None


class Location(NamedTuple):
    line: int  # In a notebook, from the top of its cell.
    cell: Cell | None


@dataclass(frozen=True)
class Lines:
    numbered: Mapping[int, str]
    cells: Mapping[int, Cell] = field(default_factory=dict)  # By their first lines.
    garbled: int | None = None  # The first line of its file whose bytes were not text.

    @classmethod
    def of(cls, text: str, cells: Mapping[int, Cell] | None = None) -> "Lines":
        lines = re.split(r"\r\n?|\n", text) if text else []
        return cls(dict(enumerate(lines, 1)), cells or {})

    @cached_property
    def text(self) -> str:
        return "\n".join(self.numbered.values())

    def location(self, line: int) -> Location:
        first = max((first for first in self.cells if first <= line), default=1)
        return Location(line - first + 1, self.cells.get(first))


def margin_of(line: str) -> str:
    return line.removesuffix(line.lstrip())
