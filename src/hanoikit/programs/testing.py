"""check_program(): plan the call, run it, check the moves, and blame a line."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.notation.names import as_python, whole_number
from hanoikit.programs import program
from hanoikit.programs.answers import Answers
from hanoikit.programs.blame import PYTHON_2
from hanoikit.programs.program import Program
from hanoikit.programs.report import Lesson, ProgramReport
from hanoikit.programs.run import Run
from hanoikit.programs.runners import command_words
from hanoikit.programs.verdict import EXAMPLE_CALL, Test
from hanoikit.words import quoted

MAX_DISKS, TIMEOUT, MAX_TIMEOUT = 12, 5, 3600


def check_program(
    program: "str | PathLike[str] | Callable[..., object]",
    disks: int | Iterable[int] = range(1, 7),
    *,
    call: str | None = None,
    run: str | None = None,
    timeout: float = TIMEOUT,
) -> ProgramReport:
    """Run a Python file or a function for each number of disks, and check its moves.

    `call` says how to call it, as in "hanoi(n, 1, 3)". `run` is a command for a file in another
    language, as in "java {file}". `timeout` is in seconds, for each size. This is not a sandbox.

    >>> check_program(methods.recursive)
    <passed: It is right for 1 to 6 disks.>
    """
    sizes = check_options(disks, call, run, timeout := as_python(timeout))
    name = getattr(program, "__name__", "function") if callable(program) else str(program)
    try:
        loaded = load(program, call, run)
    except SyntaxError as error:
        return _of_syntax_error(name, error)
    return examine(name, loaded, sizes, timeout, call, is_file=not callable(program)).report


def check_options(
    disks: int | Iterable[int], call: str | None, run: str | None, timeout: float
) -> list[int]:
    given = disks if isinstance(disks, Iterable) and not isinstance(disks, str) else [disks]
    sizes = {whole_number(size) or 0 for size, _ in zip(given, range(100), strict=False)}
    if not sizes or not sizes <= set(range(1, MAX_DISKS + 1)):
        raise HanoiError(f"a program is tested with 1 to {MAX_DISKS} disks, not {quoted(disks)}")
    if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
        raise HanoiError(
            f"the timeout is a number of seconds up to {MAX_TIMEOUT:,}, not {quoted(timeout)}"
        )
    if call is not None and run is not None:
        raise HanoiError("--call is for Python and --run for other languages; use one of them")
    if run is not None:
        command_words(run)
    try:
        names = {
            getattr(node, "id", "")
            for node in ast.walk(ast.parse((call or "n").strip(), mode="eval"))
        }
    except (SyntaxError, ValueError):
        names = set()
    if "n" not in names or call == "":
        raise HanoiError(
            "--call needs a Python call with n as the number of disks, "
            f'such as "{EXAMPLE_CALL}", not {quoted(call)}'
        )
    return sorted(sizes)


def load(given: Any, call: str | None, run: str | None) -> Program:
    if not isinstance(given, str | PathLike):
        return program.of_function(given, call)
    return (
        program.of_file(Path(given), call) if run is None else program.of_command(Path(given), run)
    )


def test_at(path: Path, disks: int, call: str | None) -> Test:
    """For watching a file at one size. A small run is read with the help of a longer one."""
    sizes, name = check_options([disks, max(disks, 3)], call, None, TIMEOUT), str(path)
    try:
        test = examine(name, load(path, call, None), sizes, TIMEOUT, call, is_file=True)
    except SyntaxError as error:
        raise HanoiError(f"cannot run {name!r}: line {error.lineno}: {error.msg}") from None
    if test.report.verdict == "untested":
        raise HanoiError(f"cannot show {name!r}: {test.report.reason}")
    return test


def _of_syntax_error(name: str, error: SyntaxError) -> ProgramReport:
    code = (error.text or "").strip()[:200]
    words = f"Python says: {error.msg.partition(' Did you mean')[0].rstrip('.')}."
    if re.search(r"\bprint\s+[^\s(=]", code):
        words = f"{PYTHON_2} There, print is a function, and needs parentheses."
    if Path(name).suffix not in ("", ".py"):
        words += " If it is in another language, give its command with --run."
    summary = "It has a syntax error, so it cannot run."
    report = ProgramReport(
        id=name,
        verdict="failed",
        fault="syntax_error",
        line=error.lineno,
        reason=f"{summary} {words}",
    )
    return report._with_lesson(Lesson(summary, words, code))


def examine(
    name: str,
    loaded: Program,
    sizes: Sequence[int],
    timeout: float,
    call: str | None,
    is_file: bool,
) -> Test:
    """Run the first plan that the program can follow."""
    test = Test(name, None, Answers([], loaded.source, False), timeout, call, is_file)
    for plan in loaded.plans:
        runs = list(loaded.run(plan, sizes, timeout))
        answers = Answers(runs, loaded.source, plan.call is None)
        ended = [run._replace(stop=None) if _only_asks_again(run, answers) else run for run in runs]
        if ended != runs:
            answers = Answers(ended, loaded.source, plan.call is None)
        test = Test(name, plan, answers, timeout, call, is_file)
        if not any(map(test.may_be_our_fault, ended)):
            break
    return test


def _only_asks_again(run: Run, answers: Answers) -> bool:
    """A program that asks "Again?" after all its moves has done its work."""
    is_asking = run.stop is not None and not run.is_last
    return is_asking and len(answers.moves(run.disks).written) >= 2**run.disks - 1
