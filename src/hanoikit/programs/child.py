"""The process in which a file runs. It writes one line of JSON for each number of disks."""

import json
import marshal
import os
import sys
import threading
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType

from hanoikit.programs.run import Namespace, run

JOB, RUNS, SIZE = "job", "runs", "__disks__"
WINDOWS = ("turtle", "tkinter", "pygame", "matplotlib", "graphics", "pyglet", "PyQt5", "PyQt6")


def main(folder: str) -> None:
    code, call, path, sizes, timeout, stand_ins = marshal.loads(Path(folder, JOB).read_bytes())
    process, leave, dump = os.getpid(), os._exit, json.dumps
    os._exit = lambda status: sys.exit(status) if os.getpid() == process else leave(status)
    if stand_ins:  # No window opens: whatever is asked of those modules does nothing.
        from unittest.mock import MagicMock

        sys.modules.update({name: MagicMock() for name in stand_ins})
    sys.path.insert(0, str(Path(path).parent))
    with Path(folder, RUNS).open("a", encoding="utf-8") as runs:
        for disks in sizes:
            imported = set(sys.modules)
            sys.argv = [path, str(disks)]
            _type_in(Path(folder, "typed"), disks)
            record = run(partial(_start, code, call, path), disks, path, timeout)
            if os.getpid() != process:  # A copy that the program has forked.
                break
            print(dump(record), file=runs, flush=True)
            if record.is_last:
                break
            _forget(set(sys.modules) - imported, Path(path).parent)
    leave(0)  # Without waiting for the program's threads.


def _forget(modules: set[str], folder: Path) -> None:
    """Sibling modules and loggers start afresh for each size."""
    for name in modules:
        file = str(getattr(sys.modules[name], "__file__", ""))
        is_sibling = Path(file).is_relative_to(folder) and "-packages" not in file
        if is_sibling or name.startswith("logging"):
            del sys.modules[name]


def _type_in(path: Path, disks: int) -> None:
    """For a program that reads descriptor 0 itself."""
    path = path.with_suffix(f".{disks}")
    path.write_text(f"{disks}\n")
    if (descriptor := os.open(path, os.O_RDONLY)) != 0:
        os.dup2(descriptor, 0)


def _start(code: CodeType, call: str | None, path: str, names: Namespace) -> object:
    module = ModuleType("submission" if call else "__main__")
    sys.modules[module.__name__] = module
    vars(module).update({"__file__": path, SIZE: names["n"]})
    threading.settrace(sys.gettrace())
    exec(code, vars(module))
    result = eval(call, names | vars(module) | {"n": names["n"]}) if call else None
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    return result
