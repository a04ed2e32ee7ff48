"""What a confined program may see: which files, and which variables of the environment."""

import os
import shutil
import site
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from hanoikit.programs.running.launch import Rights, Scratch

LIBRARY = Path(__file__).parents[2]  # Programs may import hanoikit, and C needs our headers.
VARIABLES = (  # What Python, the compilers and the locale need.
    "PATH LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYTHONHOME PYENV_VERSION "
    "JAVA_HOME SDKROOT DEVELOPER_DIR SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT"
)
HOMES = "HOME USERPROFILE APPDATA LOCALAPPDATA TMPDIR TEMP TMP"
SYSTEM = (
    "/bin /sbin /etc /proc /sys /nix /gnu /snap /System /dev/fd /dev/zero /dev/urandom /dev/random"
)
# What an installation keeps in its folder. That may be a home or a project, so no more is opened.
INSTALLED = (
    "bin sbin lib lib32 lib64 libexec include conf jmods release pyvenv.cfg shims plugins "
    "version versions installs"
)
ITS_DATA = "share ssl Lib DLLs Library tcl"
BINS = "bin", "shims"


def environment_for(home: Path, is_trusted: bool = False) -> dict[str, str]:
    """The variables of a program whose home and temporary folder is `home`."""
    ours = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "LANGUAGE": "en"}
    if is_trusted:
        return {**os.environ, **ours}
    needed = {name: os.environ[name] for name in VARIABLES.split() if name in os.environ}
    ours["PYTHONUSERBASE"] = site.getuserbase()  # Python would look for that in the new home.
    return needed | ours | homes_in(home)


def homes_in(folder: Path) -> dict[str, str]:
    return dict.fromkeys(HOMES.split(), str(folder))


def rights_of_python(scratch: Scratch, own: Iterable[Path]) -> Rights:
    """Its own files, the system and this Python to read, and its scratch folder to write in."""
    given, *outputs = scratch.streams
    readable = [*own, given, *_system_and_python()]
    return Rights(readable, [scratch.work, scratch.code, *outputs, Path(os.devnull)])


def rights_of_a_command(scratch: Scratch, own: Iterable[Path], program: str) -> Rights:
    """The same, and the installations of `program` and of all that it may start by name."""
    path = os.environ.get("PATH", "")
    commands = _commands_on(path, shutil.which(program), os.environ.get("JAVA_HOME"))
    return rights_of_python(scratch, [*own, *commands])


@cache
def _system_and_python() -> list[Path]:
    prefixes = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, sys.base_exec_prefix}
    folders = *SYSTEM.split(), *site.getsitepackages(), site.getusersitepackages(), str(LIBRARY)
    places = [Path(folder) for folder in folders if Path(folder) != Path(sys.prefix)]
    places += (part for prefix in prefixes for part in _installed_in(Path(prefix)))
    if windows := os.environ.get("SYSTEMROOT"):
        places.append(Path(windows))
    return _existing(places)


@cache
def _commands_on(path: str, program: str | None, java_home: str | None) -> list[Path]:
    programs = [Path(program), Path(program).resolve()] if program else []
    own = _prefixes_of(file.parent for file in programs) | (
        {Path(java_home)} if java_home else set()
    )
    others = _prefixes_of(map(Path, path.split(os.pathsep)))
    parts = [part for prefix in own for part in _installed_in(prefix)]
    parts += (part for prefix in others for part in _installed_in(prefix, with_its_data=False))
    return _existing([*programs, *parts])


def _prefixes_of(folders: Iterable[Path]) -> set[Path]:
    return {folder.parent for folder in folders if folder.is_absolute() and folder.name in BINS}


def _installed_in(prefix: Path, with_its_data: bool = True) -> list[Path]:
    if prefix in (Path.home(), Path.home() / ".local"):  # The rest of these is personal.
        return [prefix / "bin", prefix / "lib"]
    names = f"{INSTALLED} {ITS_DATA}" if with_its_data else INSTALLED
    for_a_compiler = prefix.glob("*-linux-*")  # Its own system, as conda has it.
    return [*(prefix / name for name in names.split()), *for_a_compiler]


def _existing(paths: Iterable[Path]) -> list[Path]:
    return sorted({path.resolve() for path in paths if os.access(path, os.F_OK)})
