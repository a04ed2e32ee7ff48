"""check_program(): load a program, examine it, and report on it."""

from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike
from pathlib import Path

from hanoikit.errors import HanoiError
from hanoikit.notation.rules import Rules
from hanoikit.programs.asked import SIZES, TIMEOUT, Asked, ask, command_words
from hanoikit.programs.examining import examine, examine_output
from hanoikit.programs.judge import Finding
from hanoikit.programs.languages import language_of
from hanoikit.programs.lesson import of_syntax_error, report_of
from hanoikit.programs.notebooks import of_notebook
from hanoikit.programs.report import ProgramReport
from hanoikit.programs.source import Source
from hanoikit.reading.decoding import Decoded
from hanoikit.words import command_line

MAX_SOURCE, MAX_NOTEBOOK = 200_000, 50_000_000  # Bytes.


def check_program(
    program: "str | PathLike[str] | Callable[..., object]",
    disks: int | Iterable[int] = SIZES,
    *,
    call: str | None = None,
    run: str | None = None,
    timeout: float = TIMEOUT,
    function: str | None = None,
    recursion: str | None = None,
    rules: Rules = "classic",
    pegs: int = 3,
    start: str | None = None,
    goal: str | None = None,
) -> ProgramReport:
    """Run a file or a function for each number of disks, and check its moves.

    The options are those of `hanoi test`. `call` says how to call it, as in "hanoi(n, 1, 3)", and
    `recursion` is "required" or "forbidden". `timeout` is for each size. This is not a sandbox.

    >>> check_program(methods.recursive)
    <passed: It is right for 1 to 6 disks.>
    """
    how = {"call": call, "run": run, "timeout": timeout, "function": function}
    asked = ask(disks, **how, recursion=recursion, rules=rules, pegs=pegs, start=start, goal=goal)
    if isinstance(program, str | PathLike):
        return test_file(Path(program), asked, str(program))
    from hanoikit.programs.functions import of_function  # Here, because it needs threads.

    source, host, name = of_function(program)
    finding = examine(source, host, asked._replace(function=name, run=None))
    return report_of(finding, getattr(program, "__name__", name))


def test_file(path: Path, asked: Asked, name: str) -> ProgramReport:
    source = source_in(path, asked, name)
    try:
        finding = examine_file(path, source, asked)
    except SyntaxError as error:
        return of_syntax_error(error, source, name)
    command = ["hanoi", "trace", str(finding.disks), "--program", name, *asked.flags()]
    can_watch = finding.disks and finding.case and finding.case.source.text
    return report_of(finding, name, command_line(command) if can_watch else "")


def examine_file(path: Path, source: Source, asked: Asked) -> Finding:
    """Raises SyntaxError as Python would."""
    from hanoikit.programs import hosts  # Here, because it needs processes.

    if asked.run:
        command = partial(hosts.of_template, path, command_words(asked.run))
        return examine_output(source, partial(hosts.by_command, command, hosts.plain_crash), asked)
    if language := language_of(path):
        from hanoikit.programs.building import examine_other  # Here, because of tree-sitter.

        return examine_other(path, source, language, asked)
    return examine(source, partial(hosts.in_child, path, asked), asked)


def is_code(path: Path) -> bool:
    is_python = path.suffix.lower() in (".py", ".pyw", ".ipynb")
    return (is_python or bool(language_of(path))) and not path.is_dir()


def source_in(path: Path, asked: Asked, name: str) -> Source:
    is_notebook = path.suffix.lower() == ".ipynb"
    try:
        if not path.is_file():
            path.stat()
            raise HanoiError(f"cannot read {name!r}: it is not an ordinary file")
        with path.open("rb") as file:
            if asked.run:
                return Source.of("")
            _check_length(name, path.stat().st_size, MAX_NOTEBOOK if is_notebook else MAX_SOURCE)
            text = "".join(Decoded(file))
    except OSError as error:
        raise HanoiError(f"cannot read {name!r}: {error.strerror}") from None
    source = of_notebook(text, name) if is_notebook else Source.of(text)
    _check_length(name, len(source.text), MAX_SOURCE)
    return source


def _check_length(name: str, length: int, limit: int) -> None:
    if length > limit:
        raise HanoiError(f"{name!r} is longer than the limit of {limit:,} bytes for a program")
