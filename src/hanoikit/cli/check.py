"""hanoi check"""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

import click

from hanoikit.cli.console import note, standard_input
from hanoikit.cli.destination import destination, write_text
from hanoikit.cli.options import puzzle_options, read_puzzle
from hanoikit.cli.results import as_records, as_rows, result_options
from hanoikit.errors import HanoiError
from hanoikit.grading.checking import check_any_pegs, mark, unreadable
from hanoikit.grading.report import Marked
from hanoikit.output.views import choose_view
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Unreadable
from hanoikit.tasks.grade import Result, tally
from hanoikit.words import counted, printable

REFUSALS = ("cannot_open", "too_long")


@click.command("check")
@click.argument("files", nargs=-1, metavar="[DISKS] [FILE]...")
@puzzle_options
@click.option("--optimal", is_flag=True, help="Exit with 0 only if every answer is shortest.")
@result_options
def command(
    files: tuple[str, ...],
    optimal: bool,
    format_name: str,
    any_pegs: bool,
    output: str | None,
    **stated: Any,
) -> int:
    """Judge answers to one puzzle, in any wording.

    \b
    Examples:
      python my_hanoi.py | hanoi check 3
      hanoi check 4 submissions/*.txt
      hanoi check 4 --any-pegs --format csv submissions/*.txt
      hanoi check --start 3,2/1/ answer.txt
    """
    disks, files = (files[0], files[1:]) if files and files[0].isdecimal() else (None, files)
    puzzle = read_puzzle(disks=disks, **stated)
    if any_pegs:
        check_any_pegs(puzzle)
    names = files or ("-",)
    marks = [_mark_file(puzzle, name, any_pegs) for name in names]
    results = [Result(name, marked.report, {}) for name, marked in zip(names, marks, strict=True)]
    refused = [report.reason for report, _ in marks if report.fault in REFUSALS]
    if refused and len(names) == 1 and format_name == "text":
        raise HanoiError(refused[0])
    for reason in refused:
        note(reason)

    with destination(output) as file:
        if format_name != "text":
            write_text(file, as_records(results, format_name))
        else:
            write_text(file, _lesson(marks[0], puzzle) if len(marks) == 1 else _overview(results))
    passed = (report.verdict == "optimal" if optimal else report.solved for report, _ in marks)
    return 2 if refused else 0 if all(passed) else 1


def _mark_file(puzzle: Puzzle, name: str, any_pegs: bool) -> Marked:
    try:
        return mark(puzzle, standard_input("an answer") if name == "-" else Path(name), any_pegs)
    except HanoiError as error:
        return unreadable(Unreadable(str(error), "cannot_open"), puzzle)


def _lesson(marked: Marked, puzzle: Puzzle) -> Iterator[str]:
    for index, (sentence, position, better) in enumerate(marked.findings):
        yield f"{'' if index else f'{marked.report.verdict}: '}{printable(sentence)}\n"
        if position:
            yield indent(choose_view(None, puzzle.disks)(position), "    ")
        if better:
            yield f"    A shortest way from here starts: {better}.\n"
    if marked.report.read_as:
        yield f"Read as: {marked.report.read_as}.\n"


def _overview(results: list[Result]) -> Iterator[str]:
    total = tally([result.report for result in results])
    yield as_rows(results)
    yield (
        f"\n{counted(total.answers, 'answer')}: {total.solved} solved, {total.optimal} optimal, "
        f"{total.unreadable} unreadable\n"
    )
