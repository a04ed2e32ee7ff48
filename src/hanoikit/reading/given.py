"""An answer that a program hands over as moves, pairs or triples, and not as text."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hanoikit.notation.names import folded, whole_number
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written, check_size
from hanoikit.reading.namings import choose_naming, is_disk_last
from hanoikit.words import quoted


class Given(NamedTuple):
    """The different pairs or triples, and the index of each move among them."""

    rows: list[tuple[Any, ...]]
    order: Sequence[int]


def gather(items: Iterable[object], puzzle: Puzzle) -> Given:
    known: dict[tuple[Any, ...], int] = {}
    order = array("I")
    for item in items:
        row = tuple(item) if isinstance(item, Iterable) and not isinstance(item, str) else ()
        try:
            if row not in known and (len(row) not in (2, 3) or None in row[-2:]):
                raise TypeError
            order.append(known.setdefault(row, len(known)))
        except TypeError:
            raise _no_move(len(order), item) from None
        if not len(order) % 10_000:
            check_size(puzzle, len(order), kinds=len(known))
    return Given(list(known), order)


def read_given(given: Given, puzzle: Puzzle) -> Answer:
    """Each different row is read once."""
    rows, order = given
    counts = Counter(order)

    def pairs(triple: slice) -> Counter[tuple[str, str]]:
        found = Counter[tuple[str, str]]()
        for index, row in enumerate(rows):
            source, target = map(folded, row[triple] if len(row) == 3 else row)
            found[source, target] += counts[index]
        return found

    last, first = pairs(slice(0, 2)), pairs(slice(1, 3))
    has_no_number_first = any(
        len(row) == 3 and row[0] is not None and whole_number(row[0]) is None for row in rows[:1]
    )
    comes_last = has_no_number_first or is_disk_last(puzzle, first, last)
    naming = choose_naming(puzzle, last if comes_last else first)
    if naming.rival:
        raise Unreadable(naming.rival, "ambiguous")
    moves: list[Written] = []
    for index, row in enumerate(rows):
        disk, source, target = (
            (None, *row) if len(row) == 2 else (row[2], *row[:2]) if comes_last else row
        )
        if disk is not None and whole_number(disk) is None:
            raise _no_move(order.index(index), row)
        moves.append((whole_number(disk), naming.peg(folded(source)), naming.peg(folded(target))))
    return Answer(
        lambda: map(moves.__getitem__, order), len(order), f"the moves as given; {naming.said}"
    )


def _no_move(index: int, item: object) -> Unreadable:
    return Unreadable(f"move {index + 1}, {quoted(item)}, is not a pair or a triple", "bad_line")
