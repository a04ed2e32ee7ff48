"""hanoi tasks"""

from typing import Any

import click

from hanoikit.cli.console import status_line
from hanoikit.cli.destination import destination, write_text
from hanoikit.cli.options import output_option, puzzle_options, read_number, read_puzzle, read_sizes
from hanoikit.errors import HanoiError
from hanoikit.output.tables import json_line
from hanoikit.tasks.dice import Dice
from hanoikit.tasks.making import task
from hanoikit.tasks.sampling import Sampler

MAX_DISKS_IN_ALL = 5_000_000  # All tasks are made before any is written.


@click.command("tasks")
@click.argument("disks", required=False)
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many for each size.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same tasks.")
@click.option("--distance", metavar="MOVES", help="Only puzzles that take exactly so many moves.")
@puzzle_options
@output_option
def command(
    disks: str | None,
    count: int,
    seed: int,
    distance: str | None,
    output: str | None,
    **stated: Any,
) -> None:
    """Make distinct puzzles to set, as JSON Lines.

    DISKS is a number, or a range such as 3..8. Start and goal are random unless you fix them.

    \b
    Examples:
      hanoi tasks 3..8 --count 20 --seed 7
      hanoi tasks 5 --count 30 --goal C --distance 12
      hanoi tasks 3..10 --start A --goal C
    """
    sizes = [read_puzzle(disks=None, **stated).disks] if disks is None else read_sizes(disks)
    moves = None if distance is None else read_number(distance, "--distance")
    if count * sum(size + 10 for size in sizes) > MAX_DISKS_IN_ALL:
        raise HanoiError(
            "that is too many tasks for one run; lower --count, or ask for fewer sizes"
        )
    lines: list[str] = []
    with destination(output) as file:
        with status_line() as show:
            for size in sizes:
                model = read_puzzle(disks=size, **stated)
                fixed = stated["start"] is not None, stated["goal"] is not None
                for puzzle in Sampler(model, *fixed, Dice(f"{seed}/{size}")).puzzles(count, moves):
                    lines.append(json_line(task(f"{seed}-{len(lines) + 1}", puzzle)))
                    show(f"making tasks: {len(lines):,} of {count * len(sizes):,}")
        write_text(file, lines)
