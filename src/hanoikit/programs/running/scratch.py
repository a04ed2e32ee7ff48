"""A temporary folder to run a program in."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from hanoikit.errors import HanoiError
from hanoikit.programs.running.launch import Scratch

Product = TypeVar("Product")


class NoRoom(HanoiError):
    """Our own trouble, and never a student's."""


def in_scratch(work: Callable[[Scratch], Product]) -> Product:
    """Do the work in a fresh folder. If the disk is full, that may soon pass, so try again."""
    for pause in 0, 0.5, 1:
        time.sleep(pause)
        try:
            with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as folder:
                return work(Scratch(Path(folder).resolve()))
        except OSError as error:
            cause = error.strerror
    raise NoRoom(f"cannot work in the temporary folder: {cause}; make room, or set TMPDIR")
