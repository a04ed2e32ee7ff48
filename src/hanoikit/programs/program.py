"""A program of any kind: its source, the ways to call it, and a way to run each of them."""

import ast
import inspect
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.programs.plan import Plan, call_of, plans
from hanoikit.programs.run import Run
from hanoikit.programs.runners import call_name, run_file, run_function, run_other
from hanoikit.programs.source import Source
from hanoikit.reading.decoding import Decoded
from hanoikit.words import quoted

MAX_SOURCE = 200_000  # Bytes.
NOTHING = ast.Module([], [])


class Program(NamedTuple):
    source: Source
    plans: list[Plan]
    run: Callable[[Plan, Sequence[int], float], Iterable[Run]]


def of_file(path: Path, call: str | None) -> Program:
    """Raises SyntaxError as Python would."""
    with _opened(path).open("rb") as file:
        text = "".join(Decoded(file))
    lines = re.split(r"\r\n?|\n", text)
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(text, path.name, "exec", dont_inherit=True)
            source = Source(ast.parse(text), lines)
            return Program(source, list(plans(source, call)), partial(run_file, path))
        except (ValueError, RecursionError, MemoryError):
            raise SyntaxError("it is not a Python program, or is nested too deeply") from None


def of_command(path: Path, template: str) -> Program:
    return Program(
        Source(NOTHING, []),
        [Plan(NOTHING, asks=True)],
        lambda _, *how: run_other(_opened(path, None), template, *how),
    )


def _opened(path: Path, limit: int | None = MAX_SOURCE) -> Path:
    try:
        if not path.is_file():
            path.stat()
            raise HanoiError(f"cannot read {str(path)!r}: it is not an ordinary file")
        path.open("rb").close()
    except OSError as error:
        raise HanoiError(f"cannot read {str(path)!r}: {error.strerror}") from None
    if limit and path.stat().st_size > limit:
        raise HanoiError(f"{str(path)!r} is longer than the limit of {limit:,} bytes for a program")
    return path


def of_function(function: Callable[..., object], call: str | None) -> Program:
    inner = inspect.unwrap(getattr(function, "__func__", function))
    if not isinstance(inner, FunctionType):
        raise HanoiError(f"a program is a Path or a function, not {quoted(function)}")
    source = _source_of(inner)
    guess = (
        (call, True) if call else call_of(source, source.functions[call_name(inner)], is_bound=True)
    )
    found = [Plan(NOTHING, guess[0], is_sure=guess[1])] if guess else []
    return Program(
        source, found, lambda plan, *how: run_function(function, inner, plan.call or "", *how)
    )


def _source_of(function: FunctionType) -> Source:
    """It and the helpers that it names. Without any source, its parameters still tell a lot."""
    found, body = [function], []
    lines: dict[int, str] = {}
    for one in found:
        try:
            text, first = inspect.getsourcelines(one)
            (node,) = ast.parse(textwrap.dedent("".join(text))).body
        except (OSError, SyntaxError, ValueError):
            node = ast.Pass()
        if isinstance(node, ast.FunctionDef):
            ast.increment_lineno(node, first - 1)
            lines |= (
                dict(enumerate(text, first))
                if one.__code__.co_filename == function.__code__.co_filename
                else {}
            )
        else:
            required = (
                name if it.default is it.empty else f"{name}=0"
                for name, it in inspect.signature(one).parameters.items()
            )
            (node,) = ast.parse(f"def {call_name(one)}({', '.join(required)}): pass").body
        body.append(node)
        helpers = map(one.__globals__.get, one.__code__.co_names)
        found += [
            it
            for it in helpers
            if isinstance(it, FunctionType)
            and it.__globals__ is one.__globals__
            and it not in found
        ]
    return Source(
        ast.Module(body[::-1], []),
        [lines.get(number + 1, "") for number in range(max(lines, default=0))],
    )
