"""Watching code run: which calls it makes, and what they return or yield."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import CO_GENERATOR, CO_OPTIMIZED
from opcode import opname
from types import FrameType
from typing import Any

from hanoikit.programs.running.recording import TOP_LEVEL, Entered, Event, Returned, Yielded
from hanoikit.programs.running.watching import Lists, plain, recorded

NO_CALLS = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "__annotate__"  # To a learner.

TraceFunction = Callable[[FrameType, str, Any], Any]


@contextmanager
def tracing(function: TraceFunction) -> Iterator[None]:
    earlier = sys.gettrace()  # A debugger's, perhaps.
    sys.settrace(function)
    try:
        yield
    finally:
        sys.settrace(earlier)


class Tracer:
    """A trace function. `files` are those to watch, each with a number to add to its lines."""

    def __init__(self, files: Mapping[str, int]) -> None:
        self.events: list[Event] = []
        self.files, self.lists = files, Lists()
        self.open: dict[FrameType, int] = {}  # With the index of each call among the events.
        self.bottom: FrameType | None = None  # What has called that frame is not watched.
        self._passed_up: tuple[object, FrameType | None] = None, None

    def __call__(self, frame: FrameType, event: str, value: object) -> TraceFunction | None:
        code = frame.f_code
        if code.co_filename not in self.files:
            return None
        if event == "call" and frame not in self.open:  # A generator is entered again and again.
            if code.co_flags & CO_OPTIMIZED and code.co_name not in NO_CALLS:
                self.enter(frame)
        elif event == "return" and frame in self.open:
            self._leave(frame, value)
        return self

    def enter(self, frame: FrameType) -> None:
        code, variables = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {name: self.lists.word_for(variables.get(name)) for name in names}
        first_line = code.co_firstlineno + self.files[code.co_filename]
        self.events.append(Entered(*self.place(frame.f_back), code.co_name, first_line, arguments))
        self.open[frame] = len(self.events) - 1

    def _leave(self, frame: FrameType, value: object) -> None:
        """A frame is also left by an error. Then its call has never returned."""
        operation = opname[frame.f_code.co_code[frame.f_lasti]]
        if operation.startswith("RETURN"):
            self.events.append(Returned(*self.place(frame), recorded(value)))
        elif frame.f_code.co_flags & CO_GENERATOR and operation in ("YIELD_VALUE", "RESUME"):
            is_passed_on = self._passed_up[0] is value and self._passed_up[1] is frame
            if value is not None and not is_passed_on:
                self.events.append(Yielded(*self.place(frame), plain(value)))
            self._passed_up = value, frame.f_back
            return
        del self.open[frame]

    def place(self, frame: FrameType | None) -> tuple[int, int]:
        """The watched line that this frame works for, or 0, and the call that it is in."""
        while frame and frame.f_code.co_filename not in self.files:
            frame = None if frame is self.bottom else frame.f_back
        line = (frame.f_lineno or 0) + self.files[frame.f_code.co_filename] if frame else 0
        while frame and frame not in self.open:
            frame = frame.f_back
        return line, self.open[frame] if frame else TOP_LEVEL
