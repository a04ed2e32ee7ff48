"""A program's values: its lists as they change, and anything else as plain data."""

import re
from collections import deque
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

MAX_LISTS, MAX_ITEMS, MAX_TEXT = 40, 20_000, 500_000
SEQUENCES = list, deque


def plain(value: object, depth: int = 3) -> Any:
    """As JSON can hold it. None of the program's own code is called for this."""
    if isinstance(value, Enum):
        return value.name
    if value is None or type(value) in (bool, str):
        return value[:MAX_TEXT] if isinstance(value, str) else value
    if isinstance(value, int | float):
        if not abs(value) < 1e18:  # Too large, or not a number.
            return "inf"
        return int(value) if value == int(value) else float(value)
    if depth and isinstance(value, (*SEQUENCES, tuple)):
        return [plain(item, depth - 1) for item in islice(value, MAX_ITEMS)]
    if depth and (fields := _fields(value)):
        return {str(key): plain(item, depth - 1) for key, item in islice(fields.items(), 30)}
    return f"<{type(value).__name__}>"


def _fields(value: object) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    is_code = isinstance(value, type | ModuleType | FunctionType)
    return (
        {}
        if is_code or not type(value).__dictoffset__
        else object.__getattribute__(value, "__dict__")
    )


class Lists:
    """The lists that may be pegs or a log of moves, each by the name under which it was found."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}  # Also of an object that only wraps one list.
        self._kept: list[object] = []  # So that no other object gets one of those ids.
        self._lists: list[Any] = []
        self._copies: list[list[object]] = []

    def find(self, name: str, value: object, depth: int = 3) -> None:
        if len(self._lists) >= MAX_LISTS or id(value) in self.names or not depth:
            return
        fields = _fields(value)
        if isinstance(value, (*SEQUENCES, tuple)):
            fields = dict(enumerate(islice(value, 4)))
        inner = [item for item in islice(fields.values(), 50) if isinstance(item, SEQUENCES)]
        if isinstance(value, SEQUENCES) and len(value) < 100 and not inner:
            name = re.sub(r"\W", "", name)[:50] or "list"
            self.names[id(value)] = name + "_" * sum(
                it.rstrip("_") == name for it in self.names.values()
            )
            self._lists.append(value)
            self._copies.append(list(value))
        elif len(inner) == 1 and not isinstance(value, (*SEQUENCES, tuple, dict)):
            self.find(name, inner[0], depth)
            if id(inner[0]) in self.names:
                self.names[id(value)] = self.names[id(inner[0])]
                self._kept.append(value)
        for key, item in islice(fields.items(), 50):
            if not isinstance(item, int | str):
                self.find(str(key), item, depth - 1)

    def changes(self) -> Iterator[tuple[str, str, Any]]:
        """Each "pop" and "append" since the last look, with the list's name and the item."""
        for now, before in zip(self._lists, self._copies, strict=True):
            if len(now) != len(before) and len(now) < MAX_ITEMS:
                kind = "append" if len(now) > len(before) else "pop"
                shorter, longer = sorted((list(now), before), key=len)
                extra = len(longer) - len(shorter)
                at_front = bool(shorter) and shorter[0] is not longer[0]
                for item in longer[:extra] if at_front else longer[-extra:]:
                    yield kind, self.names[id(now)], plain(item)
                before[:] = now
