"""Ending a run from another thread, where the tracer gets no turn to do it."""

import _thread
import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from hanoikit.programs.running.recorder import Halt, Recorder
from hanoikit.programs.running.recording import Cause, Stop

LOOK_EVERY, GRACE = 0.1, 0.2  # Seconds. The recorder itself should usually be first.


@contextmanager
def watchdog(recorder: Recorder) -> Iterator[None]:
    """That is so in a module that is not watched, and for a function's loop on one line."""
    runner, is_over = threading.get_ident(), threading.Event()

    def watch() -> None:
        while not is_over.wait(LOOK_EVERY):
            if recorder.time_left() < -GRACE:
                line = recorder.place(sys._current_frames()[runner])[0]
                recorder.stop = recorder.stop or Stop(Cause.TIME, line)
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(runner), ctypes.py_object(Halt))
                return

    if sys.platform != "emscripten":  # A browser has no threads. There the page keeps watch.
        _thread.start_new_thread(watch, ())  # Unlike a Thread, it is not traced or waited for.
    try:
        yield
    finally:
        is_over.set()
