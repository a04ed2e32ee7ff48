"""A function as a program: its source is pieced together, and it runs in the caller's process."""

import ast
import copy
import inspect
import textwrap
import time
from collections.abc import Callable, Sequence
from functools import partial
from types import FunctionType

from hanoikit.errors import HanoiError
from hanoikit.programs.child import watchdog
from hanoikit.programs.recorder import Recorder
from hanoikit.programs.recording import Host, Job, Recording, in_turn
from hanoikit.programs.source import Source
from hanoikit.words import quoted

APART = 1_000_000  # Lines, between one cell of a notebook and the next.


def of_function(given: Callable[..., object]) -> tuple[Source, Host, str]:
    """Its source and that of the helpers which it names, its host, and its name."""
    function = inspect.unwrap(getattr(given, "__func__", given))
    if not isinstance(function, FunctionType):
        raise HanoiError(f"a program is a Path or a function, not {quoted(given)}")
    found, body, shared = [function], [], function.__globals__
    files: dict[str, int] = {}
    lines: dict[int, str] = {}
    for one in found:
        offset = files.setdefault(one.__code__.co_filename, APART * len(files))
        node, text = _definition(one)
        first = one.__code__.co_firstlineno + offset
        body.append(ast.increment_lineno(node, first - 1))
        lines |= dict(enumerate(text, first))
        named = (shared.get(getattr(it, "id", "")) for it in ast.walk(node))
        helpers = [inspect.unwrap(it) for it in named if callable(it)]
        found += dict.fromkeys(
            it for it in helpers if getattr(it, "__globals__", None) is shared and it not in found
        )
    cells = {offset + 1: "another cell" for offset in files.values() if offset}
    source = Source("", lines, cells, ast.Module([*body[::-1]], []))
    return source, partial(_run, {body[0].name: given}, found, files), body[0].name


def _definition(function: FunctionType) -> tuple[ast.FunctionDef, list[str]]:
    """Without any source, its parameters still tell a lot."""
    try:
        lines = inspect.getsourcelines(function)[0]
        (node,) = ast.parse(textwrap.dedent("".join(lines))).body
        if isinstance(node, ast.FunctionDef):
            return node, lines
    except (OSError, SyntaxError, ValueError):
        pass
    name = function.__name__ if function.__name__.isidentifier() else "function"
    given = inspect.signature(function).parameters.values()
    required = ", ".join(it.name for it in given if it.default is it.empty)
    return ast.parse(f"def {name}({required}): unknown()").body[0], []  # type: ignore[return-value]


def _run(
    named: dict[str, object], found: list[FunctionType], files: dict[str, int], jobs: Sequence[Job]
) -> list[Recording]:
    """The counters, lists and defaults that the functions use are put back after each job."""
    shared, defaults = found[0].__globals__, found[0].__defaults__
    usual = {name: shared[name] for it in found for name in it.__code__.co_names if name in shared}
    lists = {name: list(value) for name, value in usual.items() if type(value) is list}
    sleeps = [name for name, value in usual.items() if value is time.sleep]

    def run(job: Job) -> Recording:
        recorder = Recorder(job, files)
        fresh = (copy.copy(it) if type(it) is list else it for it in defaults or ())
        found[0].__defaults__ = tuple(fresh)
        try:
            with recorder.surroundings(), watchdog(recorder):
                shared.update(dict.fromkeys(sleeps, time.sleep))
                recorder.call(shared | named)
        finally:
            found[0].__defaults__ = defaults
            shared.update(usual)
            for name, items in lists.items():
                shared[name][:] = items
        return recorder.recording()

    return in_turn(run, jobs)
