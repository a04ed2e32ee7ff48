"""Solving for a command: with the progress and the notes that a person should see."""

import click

from hanoikit.cli.console import note, status_line
from hanoikit.cli.options import together
from hanoikit.puzzle import Puzzle
from hanoikit.solving import Solution, solve_within
from hanoikit.solving.budget import DEFAULT_MEMORY, Budget, read_memory

search_options = together(
    click.option("--exact", is_flag=True, help="Search, where a length is only presumed shortest."),
    click.option(
        "--memory",
        default=DEFAULT_MEMORY,
        show_default=True,
        metavar="SIZE",
        help="The most memory that a search may use.",
    ),
)


def solve_aloud(puzzle: Puzzle, exact: bool, memory: str) -> Solution:
    with status_line() as show:

        def progress(lower_bound: int, used: int) -> None:
            show(f"searching: at least {lower_bound:,} moves, {used / 1e6:,.0f} MB used")

        return solve_within(puzzle, exact, Budget(read_memory(memory), progress))


def remark_on(solution: Solution) -> None:
    """Call this once nothing more can be refused, so that a refusal stays the only line."""
    if not solution:
        why = "the start is the goal" if solution.puzzle.disks else "there are no disks"
        note(f"no moves are needed: {why}")
    if not solution.proven:
        note("presumed shortest: there is no proof for five or more pegs; --exact searches for one")
