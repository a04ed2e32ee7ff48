"""Running a program's text, one statement at a time, so that one which fails can be skipped."""

import __future__

import ast
import math
import sys
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType

from hanoikit.programs.recorder import GLANCE, Halt, Recorder
from hanoikit.programs.recording import SIZE, Event, Job, Recording

NAME = "<program>"
WINDOWS = ("turtle", "tkinter", "pygame", "matplotlib", "graphics", "pyglet", "PyQt5", "PyQt6")

Guard = Callable[[Recorder], AbstractContextManager[object]]  # What a host adds to a run.


def parse(text: str) -> ast.Module:
    """Raises SyntaxError as Python would."""
    warnings.filterwarnings("ignore", module=NAME)  # Unlike catch_warnings, safe among threads.
    try:
        compile(text, NAME, "exec", dont_inherit=True)
        return ast.parse(text, NAME)
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("it is not a Python program, or is nested too deeply") from None


def statements(module: ast.Module) -> list[ast.stmt]:
    """Those at the top level, and those under `if __name__ == "__main__"`."""

    def is_main(node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"

    return [it for node in module.body for it in (vars(node)["body"] if is_main(node) else [node])]


def opens_windows(module: ast.Module) -> bool:
    return bool(_windows(_imported(module)))


def _imported(module: ast.Module) -> set[str]:
    imports = (node for node in ast.walk(module) if isinstance(node, ast.Import | ast.ImportFrom))
    names = {getattr(node, "module", None) or it.name for node in imports for it in node.names}
    return names | {name.split(".")[0] for name in names}


def _windows(names: set[str]) -> set[str]:
    return {name for name in names if name.split(".")[0] in WINDOWS}


def run_script(job: Job, path: Path, guard: Guard = nullcontext) -> Recording:
    recorder, module = Recorder(job, {NAME: 0}), ModuleType("__main__")
    names, (codes, imported) = vars(module), _compiled(job.text)

    def pass_on_halt() -> None:
        if recorder.stop:
            raise Halt

    names.update({"__file__": str(path), SIZE: job.disks, "__halted__": pass_on_halt})
    with ExitStack() as stack:
        stack.callback(names.clear)  # Which closes its files.
        stack.callback(_forget, dict(sys.modules), path.parent)
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        for name in ({"builtins", "sys"} | imported) & sys.modules.keys():
            stack.callback(_put_back, vars(sys.modules[name]), dict(vars(sys.modules[name])))
        sys.modules["__main__"], sys.argv = module, [str(path), str(job.disks)]
        if windows := _windows(imported):  # Whatever is asked of these does nothing.
            from unittest.mock import MagicMock

            sys.modules.update({name: MagicMock() for name in windows})
        stack.enter_context(recorder.surroundings())
        stack.enter_context(guard(recorder))
        for index, (line, code) in enumerate(codes):
            if job.call and index in job.solving:
                continue
            recorder.lines_left = GLANCE if job.call else recorder.lines_left
            recorder.attempt(partial(exec, code, names))
            if stop := recorder.stop:
                is_an_end = stop.fault != "crashed" or stop.error == "SystemExit"
                if not job.call and (is_an_end or index in job.solving):
                    break
                recorder.events.append(Event("skip", line, str(stop) or "it does not end"))
                recorder.stop = None
                recorder.open.clear()
        if job.call:
            recorder.events, recorder.lines_left = recorder.recording().of_kind("skip"), math.inf
            recorder.call(names)
    return recorder.recording()


@lru_cache(maxsize=2)
def _compiled(text: str) -> tuple[list[tuple[int, CodeType]], set[str]]:
    """Annotations are not evaluated, since a judge's site has imported List for its users."""
    module, flags = parse(text), __future__.annotations.compiler_flag
    for node in ast.walk(module):
        match node:
            case ast.Expr(value=ast.Call(func=ast.Name(id="input") as name)):
                name.id = "print"  # Nobody wants the reply.
            case ast.ExceptHandler():
                check = ast.Expr(ast.Call(ast.Name("__halted__", ast.Load()), [], []))
                node.body.insert(0, ast.fix_missing_locations(ast.copy_location(check, node)))
    return [
        (node.lineno, compile(ast.Module([node], []), NAME, "exec", flags, dont_inherit=True))
        for node in statements(module)
    ], _imported(module)


def _put_back(names: dict[str, object], before: dict[str, object]) -> None:
    """Whatever the program has changed in a module. A submodule that it has imported may stay."""
    for name in names.keys() - before.keys():
        if not isinstance(names[name], ModuleType):
            del names[name]
    names.update(before)


def _forget(modules: dict[str, ModuleType], folder: Path) -> None:
    """The program's own modules, and its loggers, start afresh in the next run."""
    for name in set(sys.modules) - set(modules):
        file = str(getattr(sys.modules[name], "__file__", ""))
        is_own = Path(file).is_relative_to(folder) and "-packages" not in file
        if is_own or name.startswith(("logging", *WINDOWS)):
            del sys.modules[name]
    sys.modules.update(modules)
