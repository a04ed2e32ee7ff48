"""hanoi count"""

from typing import Any

import click

from hanoikit.cli.options import puzzle_options, read_puzzle
from hanoikit.cli.solver import remark_on, search_options, solve_aloud
from hanoikit.notation.names import read_sizes
from hanoikit.words import digits


@click.command("count")
@click.argument("disks", required=False)
@puzzle_options
@search_options
def command(disks: str | None, exact: bool, memory: str, **stated: Any) -> None:
    """Print how many moves a solution has.

    A range prints a row for each size: the disks, and the moves.

    \b
    Examples:
      hanoi count 64
      hanoi count 1..10 --pegs 4
      hanoi count 10 --rules cyclic
      hanoi count --start 2,1/3/ --goal 3/2,1/
    """
    if disks and ".." in disks:
        for size in read_sizes(disks):
            solution = solve_aloud(read_puzzle(disks=size, **stated), exact, memory)
            print(size, digits(solution.length))
        remark_on(solution)
    else:
        solution = solve_aloud(read_puzzle(disks=disks, **stated), exact, memory)
        remark_on(solution)
        print(digits(solution.length))
