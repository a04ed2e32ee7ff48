"""hanoi test"""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from hanoikit.cli.console import note, status_line
from hanoikit.cli.destination import destination, keep_safe, write_text
from hanoikit.cli.options import expand_names, output_option, read_sizes, solver_options
from hanoikit.cli.results import chosen_format, format_option, write_records
from hanoikit.errors import HanoiError
from hanoikit.output.tables import table
from hanoikit.programs import processes
from hanoikit.programs.asked import TIMEOUT, ask
from hanoikit.programs.report import ProgramReport
from hanoikit.programs.testing import test_file
from hanoikit.words import as_sentence, counted, shared_length


@click.command("test")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--disks", default="1..6", show_default=True, metavar="RANGE", help="The sizes to try."
)
@solver_options
@click.option("--rules", metavar="RULES", help="classic, cyclic, adjacent, or moves such as A:B.")
@click.option("--pegs", metavar="N", help="How many pegs it may use.  [default: 3]")
@click.option("--start", metavar="PEG", help="Where the tower must begin: A is its first peg.")
@click.option("--goal", metavar="PEG", help="Where it must end: C is its third peg.")
@click.option("--run", metavar="COMMAND", help='For another language, as in "java {file}".')
@click.option(
    "--timeout",
    default=TIMEOUT,
    type=float,
    show_default=True,
    metavar="SECONDS",
    help="The time allowed for each number of disks.",
)
@click.option("--feedback", metavar="FOLDER", help="Write each program's lesson to a file in it.")
@format_option
@output_option
def command(
    files: tuple[str, ...],
    disks: str,
    feedback: str | None,
    format_name: str | None,
    output: str | None,
    **options: Any,
) -> int:
    """Test programs, and point at the line that is wrong.

    A folder stands for the Python files in it. This is not a sandbox: a program can do all that you
    can, so run only code that you trust, or work in a container.

    \b
    Examples:
      hanoi test mine.py
      hanoi test submissions --format csv -o marks.csv --feedback lessons
      hanoi test mine.py --call "move_stack(n, 1, 3)"
      hanoi test Hanoi.java --run "java {file}"
    """
    asked, run = ask(read_sizes(disks), **options), options["run"]
    names = expand_names(files, "*.py" if run is None else "*")
    if all(map(os.path.isdir, names)):
        raise HanoiError(f"the folder {names[0]!r} has no {'' if run else 'Python '}files")
    keep_safe(names, output)
    format_name, refusals = chosen_format(format_name, output), list[str]()
    lessons = _lesson_files(names, Path(feedback)) if feedback is not None else []
    for lesson in lessons:
        keep_safe([*names, output], lesson)

    def test(name: str) -> ProgramReport:
        try:
            return test_file(Path(name), asked, name)
        except HanoiError as error:
            refusals.append(str(error))
            return ProgramReport(
                id=name,
                verdict="untested",
                fault="cannot_open",
                reason=as_sentence(error),
            )

    if feedback is not None:
        Path(feedback).mkdir(parents=True, exist_ok=True)
    with destination(output, format_name) as file:
        reports = _on_all_cores(test, names)
        if refusals and len(names) == 1 and format_name == "text":
            raise HanoiError(refusals[0])
        if format_name != "text":
            write_records(file, list(map(vars, reports)), format_name)
        else:
            write_text(file, [f"{reports[0]}\n"] if len(reports) == 1 else _overview(reports))
    for lesson, report in zip(lessons, reports, strict=False):
        with destination(lesson) as file:
            write_text(file, [f"{report}\n"])
    for refusal in dict.fromkeys(refusals):
        note(refusal)
    return 2 if refusals else 0 if all(reports) else 1


def _on_all_cores(test: Callable[[str], ProgramReport], names: list[str]) -> list[ProgramReport]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    reports: list[ProgramReport] = []

    def interrupt_once(*_: object) -> None:
        """A second Ctrl-C must not cut short the ending of the programs."""
        signal.signal(signal.SIGINT, lambda *_: None)
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, interrupt_once)
    with ThreadPoolExecutor(cores) as pool, status_line() as show:
        try:
            for report in pool.map(test, names):
                reports.append(report)
                show(f"testing: {len(reports):,} of {len(names):,}")
        except BaseException:  # Such as Ctrl-C.
            pool.shutdown(wait=False, cancel_futures=True)
            processes.interrupted.set()
            pool.shutdown()
            processes.interrupted.clear()
            raise
        finally:
            signal.signal(signal.SIGINT, usual)
    return reports


def _overview(reports: list[ProgramReport]) -> Iterator[str]:
    rows = [(it.id, it.verdict, it.fault, it.function, it.reason) for it in reports]
    yield table([("id", "verdict", "fault", "function", "reason"), *rows])
    verdicts = Counter(report.verdict for report in reports)
    totals = (f"{verdicts[verdict]} {verdict}" for verdict in ("passed", "failed", "untested"))
    yield f"\n{counted(len(reports), 'program')}: {', '.join(totals)}\n"


def _lesson_files(names: list[str], folder: Path) -> list[str]:
    """Named after the programs, and after their folders too where those differ."""
    paths = [Path(name).resolve() for name in names]
    shared = shared_length(path.parent.parts for path in paths)
    stems = ("-".join(part.strip(":\\/") for part in path.parts[shared:]) for path in paths)
    return [str(folder / f"{stem}.txt") for stem in stems]
