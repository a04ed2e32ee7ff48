"""What hanoikit is measured against: the code that one would write first."""

from collections.abc import Iterator


def moves(disks: int, source: str, spare: str, target: str) -> Iterator[tuple[int, str, str]]:
    if disks:
        yield from moves(disks - 1, source, target, spare)
        yield disks, source, target
        yield from moves(disks - 1, spare, source, target)
