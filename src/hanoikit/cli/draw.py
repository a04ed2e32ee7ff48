"""hanoi draw"""

from pathlib import Path
from typing import Any, BinaryIO

import click

from hanoikit.cli.console import note, standard_input
from hanoikit.cli.destination import destination, write_text
from hanoikit.cli.options import puzzle_options, read_number, read_only, read_puzzle
from hanoikit.cli.solver import remark_on, search_options, solve_aloud
from hanoikit.errors import HanoiError
from hanoikit.grading.checking import check
from hanoikit.grading.report import Report
from hanoikit.lessons.page import page
from hanoikit.lessons.page.data import MAX_GAME_POSITIONS, has_game
from hanoikit.lessons.pictures import graph, stage, svg
from hanoikit.lessons.story import Story, of_answer, of_solution
from hanoikit.puzzle import Puzzle
from hanoikit.solving import Solution
from hanoikit.words import brief, counted

EXTENSIONS = (".html", ".svg", ".gif", ".png")


@click.command("draw")
@click.argument("disks", required=False)
@click.option(
    "-o", "--output", required=True, metavar="FILE", help=f"Ends in {', '.join(EXTENSIONS)}."
)
@puzzle_options
@click.option("--only", metavar="MOVES", help="A stretch of the moves: 5..9, 100.., ..20.")
@click.option("--after", metavar="K", help="A still of the position after K moves.")
@click.option("--graph", "as_graph", is_flag=True, help="All positions, with the path on them.")
@click.option("--answer", metavar="FILE", help="Draw this answer, up to its fault.")
@search_options
def command(
    output: str,
    only: str | None,
    after: str | None,
    as_graph: bool,
    answer: str | None,
    exact: bool,
    memory: str,
    **stated: Any,
) -> None:
    """Draw a lesson page, an animation or a picture, by the file's extension.

    \b
    Examples:
      hanoi draw 4 -o lesson.html
      hanoi draw 3 -o three.gif
      hanoi draw 64 --after 10^18 -o legend.png
      hanoi draw 4 --graph -o graph.svg
      hanoi draw 3 --answer mine.txt -o mine.gif
    """
    kind = _kind_of(output, only, after, as_graph)
    puzzle = read_puzzle(**stated)
    stage.check_size(puzzle.disks)  # Now, not after a search.
    if as_graph:
        graph.check_size(puzzle)
    is_still = not as_graph and (kind == ".png" or after is not None)

    if answer is None:
        solution = solve_aloud(puzzle, exact, memory)
        moves = _picked(only, after, solution.length, solution.length)
    else:
        report = _checked(answer, puzzle)
        shown = report.first_illegal or report.length
        moves = _picked(only, after, shown - bool(report.first_illegal), shown)
    if is_still:  # A story with no moves.
        moment = moves.stop if after is not None or (answer and not only) else moves.start
        moves = range(moment, moment)
    story = (
        of_solution(solution, moves)
        if answer is None
        else of_answer(report, Path(answer).name, moves)
    )
    with destination(output) as file:
        _write(story, file, kind, as_graph, is_still)
    _remark_on(story, kind)


def _kind_of(output: str, only: str | None, after: str | None, as_graph: bool) -> str:
    kind = Path(output).suffix.lower()
    if kind not in EXTENSIONS:
        raise HanoiError(
            f"cannot tell what to draw from {output!r}; end it in {', '.join(EXTENSIONS)}"
        )
    if (as_graph or after is not None) and kind not in (".svg", ".png"):
        raise HanoiError(f"{'--graph' if as_graph else '--after'} draws a still; use .svg or .png")
    if only is not None and after is not None:
        raise HanoiError("--only picks a stretch and --after one position; use one of them")
    return kind


def _picked(only: str | None, after: str | None, legal: int, length: int) -> range:
    """The legal moves that the options pick. `length` counts an answer's illegal move too."""
    if after is None:
        moves = read_only(only, length)
        return range(moves.start, min(moves.stop, legal))
    if (count := read_number(after, "--after")) > legal:
        raise HanoiError(
            f"--after {brief(count)} is past the end of {counted(legal, 'legal move')}"
        )
    return range(count)


def _checked(name: str, puzzle: Puzzle) -> Report:
    report = check(puzzle, standard_input("an answer") if name == "-" else Path(name))
    if report.verdict == "unreadable":
        raise HanoiError(f"cannot draw {name!r}: {report.reason}")
    return report


def _write(story: Story, file: BinaryIO, kind: str, as_graph: bool, is_still: bool) -> None:
    picture = graph.graph(story) if as_graph else stage.still(story) if is_still else None
    if kind == ".html":
        write_text(file, [page(story)])
    elif kind == ".svg":
        write_text(
            file, [svg.still_svg(picture, story.title) if picture else svg.animated_svg(story)]
        )
    else:
        from hanoikit.lessons.pictures import raster  # Here, because Pillow is slow to import.

        if picture:
            raster.write_png(picture, file)
        else:
            raster.write_gif(story, file)
        if not all(map(raster.can_draw, story.puzzle.pegs)):
            note("no font was found for the pegs' names; an .svg or .html file can show them")


def _remark_on(story: Story, kind: str) -> None:
    if isinstance(story.source, Solution):
        remark_on(story.source)
    if kind == ".html" and not has_game(story.puzzle):
        note(f"the page has no game: that takes puzzles of up to {MAX_GAME_POSITIONS:,} positions")
