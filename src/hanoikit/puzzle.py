"""The three nouns: a move, a position and a puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hanoikit.notation import Peg, Pegs, find_peg, read_disks, read_pegs


class Move(NamedTuple):
    """One disk, from a source peg to a target peg."""

    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"Move disk {self.disk} from {self.source} to {self.target}"


@dataclass(frozen=True)
class Position:
    """Which peg every disk is on. `position["A"]` is that peg's disks, from the bottom up."""

    pegs: tuple[str, ...]
    stacks: tuple[tuple[int, ...], ...]

    def __getitem__(self, peg: Peg) -> tuple[int, ...]:
        return self.stacks[self.pegs.index(find_peg(peg, self.pegs))]

    def __iter__(self) -> Iterator[str]:
        return iter(self.pegs)

    def __str__(self) -> str:
        return "/".join(",".join(map(str, stack)) for stack in self.stacks)


def places_of(position: Position) -> list[str]:
    """The peg of each disk, smallest disk first."""
    place = {disk: peg for peg in position.pegs for disk in position[peg]}
    return [place[disk] for disk in sorted(place)]


def position_of(places: Sequence[str], pegs: tuple[str, ...]) -> Position:
    """The inverse of `places_of`."""
    stacks: dict[str, list[int]] = {peg: [] for peg in pegs}
    for disk in range(len(places), 0, -1):
        stacks[places[disk - 1]].append(disk)
    return Position(pegs, tuple(map(tuple, stacks.values())))


def tower_peg(position: Position) -> str | None:
    """The peg that holds every disk, if one does."""
    used = [peg for peg in position.pegs if position[peg]]
    return used[0] if len(used) == 1 else None


@dataclass(frozen=True, init=False)
class Puzzle:
    """Pegs, a start and a goal. By default a tower goes from the first peg to the last."""

    disks: int
    pegs: tuple[str, ...]
    start: Position
    goal: Position

    def __init__(
        self, disks: int, *, pegs: Pegs = 3, start: Peg | None = None, goal: Peg | None = None
    ) -> None:
        disks, names = read_disks(disks), read_pegs(pegs)
        source = names[0] if start is None else find_peg(start, names)
        target = names[-1] if goal is None else find_peg(goal, names)
        vars(self).update(  # A frozen class refuses plain assignment.
            disks=disks,
            pegs=names,
            start=position_of([source] * disks, names),
            goal=position_of([target] * disks, names),
        )


def as_puzzle(puzzle: Puzzle | int) -> Puzzle:
    """A number stands for the classic puzzle with that many disks."""
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
