"""Running one of the four textbook methods on a puzzle."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from hanoikit import methods
from hanoikit.errors import HanoiError
from hanoikit.puzzle import Move, Puzzle
from hanoikit.words import counted

Method = Callable[[int, str, str, str], Iterator[Move]]

METHODS: dict[str, Method] = {
    method.__name__: method
    for method in (methods.recursive, methods.iterative, methods.stack, methods.binary)
}
MAX_UNPRINTED = 10_000_000


def why_not_classic(puzzle: Puzzle) -> str | None:
    if len(puzzle.pegs) != 3:
        return f"this one has {len(puzzle.pegs)} pegs, not 3"
    if puzzle.rules != "classic":
        return "this one's rules forbid some moves"
    for end, position in ("start", puzzle.start), ("goal", puzzle.goal):
        if puzzle.disks and not position.tower:
            return f"this one's {end} is not a tower"
    return None


def arguments(puzzle: Puzzle) -> tuple[int, str, str, str]:
    """The puzzle as a method takes it: disks, source, spare and target."""
    if reason := why_not_classic(puzzle):
        raise HanoiError(f"the four methods solve only the classic puzzle, and {reason}")
    if puzzle.start == puzzle.goal:
        source, spare, target = puzzle.pegs
        return 0, source, spare, target
    source, target = puzzle.start.places[0], puzzle.goal.places[0]
    (spare,) = set(puzzle.pegs) - {source, target}
    return puzzle.disks, source, spare, target


def run(method: str, puzzle: Puzzle, indexes: range, printed: bool = True) -> Iterator[Move]:
    """The method's moves at those indexes. Any refusal comes now, not at the first move."""
    moves = METHODS[method](*arguments(puzzle))
    moves = chain(list(islice(moves, 1)), moves)  # A generator checks nothing until it starts.
    unprinted = indexes.start if printed else indexes.stop
    if unprinted > MAX_UNPRINTED:
        raise HanoiError(
            f"the {method} method would run through {counted(unprinted, 'unprinted move')}; "
            "leave out --method, and the fast path goes straight there"
        )
    # A range can be longer than islice can count.
    return (move for _, move in zip(indexes, islice(moves, indexes.start, None), strict=False))
