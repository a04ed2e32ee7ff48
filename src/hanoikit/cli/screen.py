"""A whole terminal, read key by key, and left as it was found."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

ESCAPE, END_OF_INPUT = "\x1b", "\x04"
KEY = re.compile(r"\x1b[\[O][\d;]*[A-Za-z~]|.", re.DOTALL)  # An arrow key is several characters.


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def show(text: str) -> None:
    click.echo(f"\x1b[H\x1b[J{text}", nl=False, color=True)


@contextmanager
def full_screen() -> Iterator[Iterator[str]]:
    """Gives the keys as they are pressed."""
    with _unbuffered_keys() as keys:
        try:
            click.echo("\x1b[?1049h\x1b[?25l", nl=False, color=True)  # A second screen, no cursor.
            yield keys
        finally:
            click.echo("\x1b[?25h\x1b[?1049l", nl=False, color=True)


@contextmanager
def _unbuffered_keys() -> Iterator[Iterator[str]]:
    if sys.platform == "win32":
        yield iter(click.getchar, "")
        return
    # Not click.getchar here: it throws away keys that are typed while we draw.
    import termios
    import tty

    terminal = sys.stdin.fileno()
    usual = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSANOW)
        settings = termios.tcgetattr(terminal)
        for signal_key in termios.VSUSP, termios.VQUIT:  # They would leave without tidying up.
            settings[tty.CC][signal_key] = os.fpathconf(terminal, "PC_VDISABLE")
        termios.tcsetattr(terminal, termios.TCSANOW, settings)
        typed = iter(lambda: os.read(terminal, 1024).decode(errors="replace"), "")
        yield (key for text in typed for key in KEY.findall(text))
    finally:
        termios.tcsetattr(terminal, termios.TCSADRAIN, usual)
