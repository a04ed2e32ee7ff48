"""hanoi solve"""

from collections.abc import Iterable
from typing import Any, BinaryIO

import click

from hanoikit.cli.console import ask, note, progress_bar, status_line
from hanoikit.cli.destination import check_room, destination, is_on_disk, is_wanted
from hanoikit.cli.options import is_stated, output_option, puzzle_options, read_only, read_puzzle
from hanoikit.cli.solver import remark_on, search_options, solve_aloud
from hanoikit.output.formats import FIELDS, TEMPLATES, Format
from hanoikit.output.listing import Chunk, Listing
from hanoikit.output.views import VIEWS, choose_view
from hanoikit.solving.by_method import METHODS, arguments

DEFAULT_DISKS = "5"


@click.command("solve")
@click.argument("disks", required=False)
@puzzle_options
@click.option(
    "--method", type=click.Choice(METHODS), help="Run this method, not the default solver."
)
@click.option("--only", metavar="MOVES", help="Some of the moves: 7, 5..9, 100.., ..20 or 1e18.")
@click.option(
    "--format",
    "format_name",
    default="sentence",
    metavar="FORMAT",
    help=f"One of {', '.join(TEMPLATES)}; or a template with {FIELDS}.  [default: sentence]",
)
@click.option("--show", type=click.Choice(["ends", "each"]), help="Show the pegs too.")
@click.option("--view", type=click.Choice(VIEWS), help="How --show shows the pegs.")
@search_options
@output_option
def command(
    method: str | None,
    only: str | None,
    format_name: str,
    show: str | None,
    view: str | None,
    exact: bool,
    memory: str,
    output: str | None,
    **stated: Any,
) -> None:
    """Print a solution.

    \b
    Examples:
      hanoi solve 3
      hanoi solve 5 --show each
      hanoi solve 4 --pegs left,middle,right --to middle
      hanoi solve 4 --method iterative --format "{move}: {source} -> {target}"
      hanoi solve --start 3,2/1/
      hanoi solve 8 --pegs 4
      hanoi solve 3 --rules cyclic
      hanoi solve 64 --only 1e18
      hanoi solve 20 --format csv -o moves.csv
    """
    move_format = Format(format_name)
    if not is_stated(stated):
        stated["disks"] = _ask_for_disks()
    puzzle = read_puzzle(**stated)
    peg_view = choose_view(view, puzzle.disks)
    if method:
        arguments(puzzle)  # Refuse now, not after a search.
    solution = solve_aloud(puzzle, exact, memory)
    listing = Listing(
        solution, read_only(only, solution.length), move_format, peg_view, show, method
    )
    chunks = listing.chunks()
    with destination(output, _kind(format_name)) as file:
        if is_on_disk(file):
            check_room(file, listing.least_bytes(), "pick some of the moves with --only")
        remark_on(solution)
        if view and not show:
            note("--view has no effect without --show ends or --show each")
        if is_on_disk(file):
            _write_with_progress(file, chunks, listing.count)
        elif is_wanted(file, listing.lines()):
            for text, _ in chunks:
                file.write(text)


def _kind(format_name: str) -> str | None:
    """A template of the user's own may be of any kind."""
    if format_name not in TEMPLATES:
        return None
    return format_name if format_name in ("csv", "jsonl") else "text"


def _ask_for_disks() -> str:
    reply = ask(f"How many disks? [{DEFAULT_DISKS}]")
    if not reply:
        note(f"no number was given, so this is for {DEFAULT_DISKS} disks")
    return reply or DEFAULT_DISKS


def _write_with_progress(file: BinaryIO, chunks: Iterable[Chunk], total: int) -> None:
    done = 0
    with status_line() as show:
        for text, moves in chunks:
            file.write(text)
            done += moves
            show(progress_bar(done, total))
