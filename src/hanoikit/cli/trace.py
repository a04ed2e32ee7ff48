"""hanoi trace"""

import shutil
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from hanoikit.board import Board
from hanoikit.cli.destination import check_room, destination, is_on_disk, is_wanted, write_text
from hanoikit.cli.options import output_option, puzzle_options, read_puzzle
from hanoikit.cli.screen import END_OF_INPUT, ESCAPE, full_screen, has_terminal, show
from hanoikit.errors import HanoiError
from hanoikit.lessons.trace import Trace
from hanoikit.output.views import fitting_view
from hanoikit.puzzle import Position
from hanoikit.solving import solve
from hanoikit.solving.by_method import METHODS

BACK = ("b", "\x7f", "\b", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA")
QUIT = ("q", ESCAPE, END_OF_INPUT)
SHORTEST_LINE = 20
MAX_INDENT = 16


@click.command("trace")
@click.argument("disks", required=False)
@puzzle_options
@click.option("--method", type=click.Choice(METHODS), default="recursive", show_default=True)
@click.option("--step", is_flag=True, help="Wait for a key at each step, forwards and back.")
@output_option
def command(method: str, step: bool, output: str | None, **stated: Any) -> None:
    """Show a method at work, beside the pegs.

    \b
    Examples:
      hanoi trace 3
      hanoi trace 3 --method iterative
      hanoi trace 4 --method stack --step
    """
    puzzle = read_puzzle(**stated)
    trace = Trace(method, puzzle)
    if step:
        if output or not has_terminal():
            raise HanoiError("--step needs a terminal; leave it out to print the whole trace")
        _step_through(trace)
        return
    lines = solve(puzzle).length * trace.narrator.LINES_A_MOVE
    with destination(output) as file:
        if is_on_disk(file):
            check_room(file, lines * SHORTEST_LINE, "use fewer disks")
        if is_wanted(file, lines, exactly=False):
            write_text(file, trace.lines())


def _step_through(trace: Trace) -> None:
    steps = _with_positions(trace)
    seen, at = [next(steps)], 0
    with full_screen() as keys:
        show(_screen(seen, at))
        for key in keys:
            if key in QUIT:
                break
            if key in BACK:
                at = max(0, at - 1)
            else:
                seen += islice(steps, max(0, at + 2 - len(seen)))
                at = min(at + 1, len(seen) - 1)
            show(_screen(seen, at))


def _with_positions(trace: Trace) -> Iterator[tuple[str, Position]]:
    board = Board(trace.puzzle)
    position = board.position
    for step in trace.steps():
        if step.move:
            board.move(step.move.source, step.move.target)
            position = board.position
        yield "  " * min(step.depth, MAX_INDENT) + step.text, position
    yield f"Done: {trace.totals()}", position


def _screen(seen: list[tuple[str, Position]], at: int) -> str:
    """The pegs, and under them the last steps that fit."""
    width, height = shutil.get_terminal_size()
    pegs = fitting_view(seen[at][1], width, height - 6)
    room = max(1, height - pegs.count("\n") - 4)
    texts = [text for text, _ in seen[max(0, at + 1 - room) : at + 1]]
    lines = [*(f"  {text}" for text in texts[:-1]), f"> {texts[-1]}"]
    steps = "".join(f"{line[: width - 1]}\n" for line in lines)
    return f"{pegs}\n{steps}\nspace or right: forward   b or left: back   q: quit"
