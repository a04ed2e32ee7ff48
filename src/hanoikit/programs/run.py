"""Running a program for one number of disks, in this process, and recording what it shows."""

import builtins
import io
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from types import FrameType
from typing import Any, BinaryIO, NamedTuple, cast

from hanoikit.board import Board
from hanoikit.programs.tracer import Event, TraceFunction, Tracer, tracing
from hanoikit.programs.watching import MAX_ITEMS, Lists, plain

MAX_OUTPUT, OUTPUT_PER_MOVE = 5_000_000, 50_000  # Characters, for one size.
MAX_EVENTS, MAX_DEPTH = 100_000, 400
SEARCHED_CALLS = 100  # Lists are looked for in so many of the first calls.

PAUSE = re.compile(r"^(?!.*(?:number|dis[ck]s|many)).*(?:press|hit|to continue)\b", re.IGNORECASE)

Namespace = dict[str, Any]


class Stop(NamedTuple):
    """Why a run did not end by itself."""

    fault: str
    line: int = 0
    error: str = ""  # The name of an exception.
    message: str = ""


class Run(NamedTuple):
    disks: int
    events: list[Event]
    result: Any = None
    stop: Stop | None = None

    @property
    def is_last(self) -> bool:
        """Asking for more input does not keep the next size from being tried."""
        return self.stop is not None and self.stop.error != "EOFError"


class Halt(BaseException):
    """Not an Exception, so that a program's own `except` seldom catches it."""


class Recorder(Tracer):
    """A tracer that also watches lists and output, and ends a run that goes past a limit."""

    def __init__(self, filename: str, disks: int, timeout: float) -> None:
        super().__init__(lambda code: code.co_filename == filename)
        self.stop: Stop | None = None
        self._deadline, self._lists = time.monotonic() + timeout, Lists()
        self._line = self._calls = 0
        self._room = min(MAX_OUTPUT, OUTPUT_PER_MOVE * 2**disks)

    def __call__(self, frame: FrameType, event: str, value: object) -> TraceFunction | None:
        if event != "call" or self._is_ours(frame.f_code):
            for kind, name, item in self._lists.changes():
                if len(self.events) < 2 * MAX_EVENTS:
                    self.events.append(Event(kind, self._line, (name, item)))
            self._line = self.line_of(frame.f_back) if event == "return" else frame.f_lineno
            if time.monotonic() > self._deadline:
                self.halt("timeout", frame)
        return super().__call__(frame, event, value)

    def enter(self, frame: FrameType) -> None:
        self._calls += 1
        if self.depth > MAX_DEPTH:
            self.halt("endless_recursion", frame.f_back)
        if self._calls <= SEARCHED_CALLS:
            for name, value in *frame.f_locals.items(), *frame.f_globals.items():
                # In its own `push` or `pop`, a stack is not yet known by the name of its peg.
                is_used = name in frame.f_locals or name in frame.f_code.co_names
                if is_used and (
                    name != "self" or frame.f_code.co_name not in ("__init__", "push", "pop")
                ):
                    self._lists.find(name, value)
        if len(self.events) < MAX_EVENTS:
            super().enter(frame)

    def plain(self, value: object) -> Any:
        return plain(value)

    def named(self, argument: object) -> Any:
        return self._lists.names.get(id(argument)) or plain(argument, 0)

    def record(self, kind: str, value: object, size: int) -> None:
        self._room -= max(size, 10)
        if self._room < 0:
            self.halt("too_much_output", sys._getframe())
        self.events.append(Event(kind, self.line_of(sys._getframe()), value))

    def halt(self, fault: str, frame: FrameType | None) -> None:
        self.stop = self.stop or Stop(fault, self.line_of(frame))
        raise Halt

    def crashed(self, error: BaseException) -> None:
        line, trail = 0, error.__traceback__
        while trail:
            line = trail.tb_lineno if self._is_ours(trail.tb_frame.f_code) else line
            trail = trail.tb_next
        fault = "endless_recursion" if isinstance(error, RecursionError) else "crashed"
        self.stop = self.stop or Stop(fault, line, type(error).__name__, str(error)[:300])


class _Output(io.BufferedIOBase):
    def __init__(self, recorder: Recorder, kind: str) -> None:
        self._recorder, self._kind = recorder, kind

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._recorder.record(
            self._kind, bytes(data[:MAX_OUTPUT]).decode(errors="replace"), len(data)
        )
        return len(data)


def run(start: Callable[[Namespace], object], disks: int, filename: str, timeout: float) -> Run:
    """`start` runs the program. It is given the names that a call may use: `n` and `Board`."""
    recorder, result = Recorder(filename, disks, timeout), None

    class WatchedBoard(Board):
        def move(self, source: Any, target: Any, *, disk: int | None = None) -> Any:
            recorder.record("move", plain((source, target)), 10)
            return super().move(source, target, disk=disk)

    try:
        with _surroundings(recorder, disks), _watchdog(recorder, timeout), tracing(recorder):
            result = start({"n": disks, "Board": WatchedBoard})
            if isinstance(result, Iterator):
                result = list(islice(result, MAX_ITEMS))
    except SystemExit as error:
        if error.code not in (None, 0):
            recorder.crashed(error)
    except (Exception, Halt, GeneratorExit) as error:
        recorder.crashed(error)
    events = recorder.events
    while recorder.stop and events and events[-1].kind == "return":  # Those calls never ended.
        events.pop()
    return Run(disks, events, plain(result), recorder.stop)


@contextmanager
def _watchdog(recorder: Recorder, timeout: float) -> Iterator[None]:
    """A loop on one line, or one that has caught our Halt, gives the tracer no more turns."""
    thread = threading.get_ident()

    def bark() -> None:
        import ctypes

        recorder.stop = recorder.stop or Stop("timeout")
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Halt))

    timer = threading.Timer(timeout + 0.5, bark)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def _surroundings(recorder: Recorder, disks: int) -> Iterator[None]:
    """The number is on standard input, output is recorded, and no pause takes any time."""

    def ask(prompt: object = "") -> str:
        if PAUSE.search(str(prompt)):
            recorder.record("pause", None, 0)
            return ""
        if line := sys.stdin.readline():
            return line.strip()
        raise EOFError("it asks for more input than the number of disks")

    def output(kind: str) -> io.TextIOWrapper:
        return io.TextIOWrapper(
            cast(BinaryIO, _Output(recorder, kind)), "utf-8", "replace", "\n", write_through=True
        )

    with ExitStack() as undo:
        for owner, name, value in (
            (sys, "stdin", io.TextIOWrapper(io.BytesIO(b"%d\n" % disks), "utf-8")),
            (sys, "stdout", output("print")),
            (sys, "stderr", output("log")),
            (builtins, "input", ask),
            (time, "sleep", lambda seconds: None),
        ):
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        yield
