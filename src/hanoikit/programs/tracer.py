"""Watching code run: which calls it makes, and on which lines it shows something."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from opcode import opname
from types import CodeType, FrameType
from typing import Any, NamedTuple

CO_GENERATOR = 0x20  # As in `inspect`, which is slow to import.

TraceFunction = Callable[[FrameType, str, Any], Any]


class Event(NamedTuple):
    """A "call", a "return", or something that may be a move, such as a "print" or a "yield"."""

    kind: str
    line: int  # For a call, the line that makes it.
    value: Any  # For a call, its function's name and its arguments.


@contextmanager
def tracing(function: TraceFunction) -> Iterator[None]:
    earlier = sys.gettrace()  # A debugger's, perhaps.
    sys.settrace(function)
    try:
        yield
    finally:
        sys.settrace(earlier)


class Tracer:
    """A trace function that records the events of the code that `is_ours` picks."""

    def __init__(self, is_ours: Callable[[CodeType], bool]) -> None:
        self.events: list[Event] = []
        self._is_ours = is_ours
        self._open: set[FrameType] = set()
        self._passed_up: tuple[object, FrameType | None] = None, None

    def __call__(self, frame: FrameType, event: str, value: object) -> TraceFunction | None:
        code = frame.f_code
        if event == "call":
            if not self._is_ours(code):
                return None
            # A generator is also entered when it resumes. Comprehensions are no calls to a learner.
            if frame not in self._open and not code.co_name.startswith("<"):
                self.enter(frame)
        elif event == "return" and frame in self._open:
            if not _is_yielding(frame, value):
                self._open.remove(frame)
                self.events.append(Event("return", frame.f_lineno, self.plain(value)))
            else:
                if self._passed_up[0] is not value or self._passed_up[1] is not frame:
                    self.events.append(Event("yield", frame.f_lineno, self.plain(value)))
                self._passed_up = value, frame.f_back
        return self

    @property
    def depth(self) -> int:
        return len(self._open)

    def enter(self, frame: FrameType) -> None:
        code, variables = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {name: self.named(variables.get(name)) for name in names if name != "self"}
        self._open.add(frame)
        self.events.append(Event("call", self.line_of(frame.f_back), (code.co_name, arguments)))

    def line_of(self, frame: FrameType | None) -> int:
        """The line of our code that this frame works for, or 0."""
        while frame and not self._is_ours(frame.f_code):
            frame = frame.f_back
        return frame.f_lineno if frame else 0

    def plain(self, value: object) -> Any:
        """A value as it is recorded."""
        return value

    def named(self, argument: object) -> Any:
        """An argument as it is recorded."""
        return argument


def _is_yielding(frame: FrameType, value: object) -> bool:
    if value is None or not frame.f_code.co_flags & CO_GENERATOR:
        return False
    return opname[frame.f_code.co_code[frame.f_lasti]] in ("YIELD_VALUE", "RESUME")
