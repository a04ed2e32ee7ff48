"""Where results go: standard output, or a file that is replaced only once the new one is whole."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hanoikit.cli.console import confirm
from hanoikit.errors import HanoiError
from hanoikit.words import counted

MAX_UNASKED_LINES = 10_000


@contextmanager
def destination(name: str | None) -> Iterator[BinaryIO]:
    if name is None or name in ("-", "/dev/stdout"):
        # Not sys.stdout.buffer, which under `python -u` may write only a part of what it is given.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            _widen_pipe(output)
            yield output
        return
    if not name or name.endswith(("/", os.sep)):
        raise HanoiError(f"-o needs the name of a file, not {name!r}")
    path = Path(name)
    try:
        # A device or a named pipe cannot be replaced, only written to.
        special = path.exists() and not path.is_file()
        with path.open("wb") if special else _replacement(Path(os.path.realpath(path))) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise HanoiError(f"cannot write {name!r}: {error.strerror}") from None


def _widen_pipe(file: BinaryIO) -> None:
    """With room for many blocks in the pipe, we and its reader seldom wait for each other."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # It is not a pipe, or may not grow.
            fcntl.fcntl(file, fcntl.F_SETPIPE_SZ, 1 << 20)


@contextmanager
def _replacement(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".hanoi-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # A read-only file is not ours to replace.
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_on_disk(file: BinaryIO) -> bool:
    return stat.S_ISREG(os.fstat(file.fileno()).st_mode)


def check_room(file: BinaryIO, size: int, remedy: str) -> None:
    """Refuse to begin what plainly cannot fit on the disk."""
    # Windows takes a path only, so there standard output is taken to be on the current drive.
    place = Path(file.name).parent if os.name == "nt" else file.fileno()
    free = shutil.disk_usage(place).free
    if size > free:
        raise HanoiError(
            f"the output needs at least {counted(size, 'byte')}, and the disk has room for "
            f"{free:,}; {remedy}"
        )


def is_wanted(file: BinaryIO, lines: int, exactly: bool = True) -> bool:
    """Ask before flooding a terminal."""
    if lines <= MAX_UNASKED_LINES or not file.isatty():
        return True
    return confirm(f"this prints {'' if exactly else 'at least '}{counted(lines, 'line')}. Go on?")


def write_text(file: BinaryIO, texts: Iterable[str]) -> None:
    for text in texts:
        file.write(text.encode(errors="backslashreplace"))  # A user's text may not be Unicode.
