"""hanoi count"""

from typing import Any

import click

from hanoikit.cli.options import puzzle_options, read_puzzle
from hanoikit.cli.solver import remark_on, search_options, solve_aloud
from hanoikit.words import digits


@click.command("count")
@click.argument("disks", required=False)
@puzzle_options
@search_options
def command(exact: bool, memory: str, **stated: Any) -> None:
    """Print how many moves a solution has.

    \b
    Examples:
      hanoi count 64
      hanoi count 64 --pegs 4
      hanoi count 10 --rules cyclic
      hanoi count --start 2,1/3/ --goal 3/2,1/
    """
    solution = solve_aloud(read_puzzle(**stated), exact, memory)
    remark_on(solution)
    print(digits(solution.length))
