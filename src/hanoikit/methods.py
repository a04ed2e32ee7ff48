"""Four ways to solve the classic puzzle. Each stands alone, and all give the same moves.

The narrators in lessons/ read the variables of `iterative`, `stack` and `binary` by their names.
"""

import sys
from collections.abc import Iterator

from hanoikit.errors import HanoiError
from hanoikit.notation.names import MAX_DISKS, as_python
from hanoikit.puzzle import Move
from hanoikit.words import quoted

__all__ = ["binary", "iterative", "recursive", "stack"]


def recursive(disks: int, source: str = "A", spare: str = "B", target: str = "C") -> Iterator[Move]:
    """Move the smaller disks aside, move the largest, and move the smaller ones onto it.

    >>> print(*recursive(2), sep="; ")
    Move disk 1 from A to B; Move disk 2 from A to C; Move disk 1 from B to C
    """
    disks = _check(disks, source, spare, target, depth=disks)
    if disks == 0:
        return
    yield from recursive(disks - 1, source, target, spare)
    yield Move(disks, source, target)
    yield from recursive(disks - 1, spare, source, target)


def iterative(disks: int, source: str = "A", spare: str = "B", target: str = "C") -> Iterator[Move]:
    """Walk round a circle of pegs. Move a disk and turn round; if you cannot, walk on.

    >>> [move.disk for move in iterative(3)]
    [1, 2, 1, 3, 1, 2, 1]
    """
    disks = _check(disks, source, spare, target)
    stacks = {source: list(range(disks, 0, -1)), spare: [], target: []}
    clockwise = {source: spare, spare: target, target: source}
    anticlockwise = {source: target, target: spare, spare: source}
    home = clockwise if disks % 2 == 0 else anticlockwise
    here, direction = source, home
    while len(stacks[target]) < disks:
        ahead = direction[here]
        if stacks[here] and (not stacks[ahead] or stacks[here][-1] < stacks[ahead][-1]):
            disk = stacks[here].pop()
            stacks[ahead].append(disk)
            yield Move(disk, here, ahead)
            direction = anticlockwise if direction is clockwise else clockwise
        else:
            here, direction = ahead, home


def stack(disks: int, source: str = "A", spare: str = "B", target: str = "C") -> Iterator[Move]:
    """The recursion, with the work that is still to do kept on a stack of our own.

    >>> [move.disk for move in stack(3)]
    [1, 2, 1, 3, 1, 2, 1]
    """
    disks = _check(disks, source, spare, target)
    pending = [("tower", disks, source, spare, target)]
    while pending:
        job, size, source, spare, target = pending.pop()
        if job == "disk":
            yield Move(size, source, target)
        elif size > 0:
            # The last in is the first out, so push the three steps in reverse.
            pending.append(("tower", size - 1, spare, source, target))
            pending.append(("disk", size, source, spare, target))
            pending.append(("tower", size - 1, source, target, spare))


def binary(disks: int, source: str = "A", spare: str = "B", target: str = "C") -> Iterator[Move]:
    """Count the moves in binary. The lowest 1 bit of a move's number tells all about it.

    >>> [move.disk for move in binary(3)]
    [1, 2, 1, 3, 1, 2, 1]
    """
    disks = _check(disks, source, spare, target)
    pegs = (source, spare, target) if disks % 2 == 1 else (source, target, spare)
    for number in range(1, 2**disks):
        lowest_bit = number & -number
        disk = lowest_bit.bit_length()
        yield Move(disk, pegs[(number - lowest_bit) % 3], pegs[(number + lowest_bit) % 3])


def _check(disks: int, source: str, spare: str, target: str, depth: int = 0) -> int:
    disks = as_python(disks)
    if type(disks) is not int or not 0 <= disks <= MAX_DISKS:
        raise HanoiError(f"disks must be an int from 0 to {MAX_DISKS:,}, not {quoted(disks)}")
    if len({str(source).casefold(), str(spare).casefold(), str(target).casefold()}) < 3:
        raise HanoiError(f"a peg is repeated in {source}, {spare}, {target}; name three pegs")
    deepest = sys.getrecursionlimit() - 100  # The caller needs some room too.
    if depth > deepest:
        raise HanoiError(
            f"the recursive method makes one nested call per disk, and Python's recursion limit "
            f"leaves room for {deepest:,}; use the stack method for {disks:,} disks"
        )
    return disks
