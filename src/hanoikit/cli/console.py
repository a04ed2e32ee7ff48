"""Talking to the user, on standard error."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hanoikit.words import printable


def tell(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)


def note(message: str) -> None:
    tell(f"hanoi: {printable(message)}\n")


def ask(question: str) -> str:
    """One line of standard input, which is empty at its end."""
    print(question, end=" ", file=sys.stderr, flush=True)
    reply = sys.stdin.buffer.readline(1000) if sys.stdin else b""
    if not (reply.endswith(b"\n") and sys.stdin.isatty()):
        print(file=sys.stderr)  # No Enter key ended the line on the screen.
    return reply.decode("utf-8-sig", errors="replace").strip()


def confirm(question: str) -> bool:
    """Ask the person at the terminal, even when standard input comes from elsewhere."""
    question = f"hanoi: {question} [y/N]"
    if sys.stdin and sys.stdin.isatty():
        return ask(question).lower() in ("y", "yes")
    print(question, end=" ", file=sys.stderr, flush=True)
    with Path("CON" if os.name == "nt" else os.ttyname(sys.stdout.fileno())).open("rb") as terminal:
        return terminal.readline().strip().lower() in (b"y", b"yes")


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A line of progress that rewrites itself and is wiped at the end. Only a terminal gets it."""
    on_terminal, due, width = sys.stderr.isatty(), 0.0, 0

    def show(text: str) -> None:
        nonlocal due, width
        if on_terminal and time.monotonic() >= due:
            due, width = time.monotonic() + 0.1, max(width, len(text))
            print(f"\r{text:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width + 2}}\r", end="", file=sys.stderr, flush=True)  # 2 for a ^C.


def progress_bar(done: int, total: int) -> str:
    percent = 100 * done // max(total, 1)
    return f"[{'#' * (percent * 3 // 10):-<30}] {percent}%"


def standard_input(wanted: str) -> BinaryIO:
    """Standard input. Someone at a terminal is told that we are waiting."""
    if sys.stdin is None:
        return io.BytesIO()
    if sys.stdin.isatty():
        note(f"waiting for {wanted}; end with Ctrl-{'Z' if os.name == 'nt' else 'D'} on a new line")
        return io.BytesIO(sys.stdin.buffer.read())  # In one read, so that one Ctrl-D is enough.
    return sys.stdin.buffer
