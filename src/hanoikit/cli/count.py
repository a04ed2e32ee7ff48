"""hanoi count"""

from typing import Any

import click

from hanoikit.cli.options import puzzle_options, read_puzzle
from hanoikit.cli.solver import remark_on, solve_aloud
from hanoikit.words import digits


@click.command("count")
@click.argument("disks", required=False)
@puzzle_options
def command(**stated: Any) -> None:
    """Print how many moves a solution has.

    \b
    Examples:
      hanoi count 64
      hanoi count 10000
    """
    solution = solve_aloud(read_puzzle(**stated))
    remark_on(solution)
    print(digits(solution.length))
