"""Refusing a Python program what lies outside its rights, on every system.

This stops accidents, and tells what was tried. It does not stop a determined person.
"""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from hanoikit.programs.running.launch import Rights
from hanoikit.programs.running.recording import Deed

FOR_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
READING = {"os.listdir", "os.scandir"}
CHANGING = {  # With how many of their first arguments are paths.
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree"), 1),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "os.utime", "sqlite3.connect"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
CONNECTING = {  # With the place of the address among their arguments.
    **dict.fromkeys(("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"), 1),
    **dict.fromkeys(("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"), 0),
}
STARTING = {  # With the place of the command.
    **dict.fromkeys(("os.system", "os.exec", "os.posix_spawn", "os.startfile"), 0),
    **dict.fromkeys(("subprocess.Popen", "os.spawn", "_winapi.CreateProcess"), 1),
    **dict.fromkeys(("os.fork", "os.forkpty", "os.kill", "os.killpg"), None),
}
WATCHED = {"open", "_winapi.CopyFile2", *READING, *CHANGING, *CONNECTING, *STARTING}
FOR_THE_TERMINAL = re.compile(r"(?i)\s*(?:(?:cls|clear|pause|color|title|mode|chcp)\b.*)?")
FOR_THE_VERSION = ('/c "ver"', '/c ver"')  # platform.system() tries these, and does without them.


def refuse_beyond(rights: Rights, note: Callable[[Deed, str], None]) -> None:
    """From now on, what goes beyond these rights is noted, and raises PermissionError."""
    writable = [_as_folder(path) for path in rights.writable]
    allowed = {
        Deed.WRITE: tuple(writable),
        Deed.READ: (*writable, *map(_as_folder, rights.readable)),
    }

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in WATCHED or (event in CONNECTING and _is_in_socketpair()):
            return
        for deed, target in _deeds_in(event, arguments):
            if deed not in allowed or not _as_folder(os.path.realpath(target)).startswith(
                allowed[deed]
            ):
                if not target.endswith(FOR_THE_VERSION):
                    note(deed, target[:200])
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), target)

    sys.addaudithook(hook)
    if sys.platform != "win32" and sys.platform != "emscripten":
        import _posixsubprocess  # multiprocessing starts a Python through this, with no event.

        _posixsubprocess.fork_exec = partial(sys.audit, "os.exec")  # type: ignore[assignment]


def _is_in_socketpair() -> bool:
    """On Windows, asyncio makes its pair of sockets by connecting the process to itself."""
    caller = sys._getframe(2)
    return caller.f_globals.get("__name__") == "socket" and "socketpair" in caller.f_code.co_name


def ignore_the_terminal() -> None:
    """Let a beginner's os.system("cls") or os.system("pause") do nothing."""
    system = os.system
    os.system = lambda command: 0 if FOR_THE_TERMINAL.fullmatch(str(command)) else system(command)


def _deeds_in(event: str, arguments: tuple[Any, ...]) -> Iterator[tuple[Deed, str]]:
    if event in CONNECTING:
        yield Deed.CONNECT, str(arguments[CONNECTING[event]])
    elif event in STARTING:
        place = STARTING[event]
        yield Deed.START, event if place is None else str(arguments[place])
    else:
        for deed, path in _paths_in(event, arguments):
            is_open = isinstance(path, int)
            if not is_open and os.path.normcase(path or ".") != os.devnull:
                yield deed, os.fsdecode(path or ".")


def _paths_in(event: str, arguments: tuple[Any, ...]) -> list[tuple[Deed, Any]]:
    if event in CHANGING:
        return [(Deed.WRITE, path) for path in arguments[: CHANGING[event]]]
    if event in READING:
        return [(Deed.READ, arguments[0])]
    if event == "open":
        return [(Deed.WRITE if arguments[2] & FOR_WRITING else Deed.READ, arguments[0])]
    return [(Deed.READ, arguments[0]), (Deed.WRITE, arguments[1])]  # A copy.


def _as_folder(path: Path | str) -> str:
    """In a form that begins another path's only if that one lies inside it."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep
