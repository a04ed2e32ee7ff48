"""An answer that a program hands over as moves, pairs or triples, not as text."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

from hanoikit.notation.names import folded, whole_number
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.namings import choose_naming, namings
from hanoikit.words import quoted


def gather(items: Iterable[object]) -> tuple[Sequence[int], list[Written]]:
    """The different moves, and each move's index among them."""
    known: dict[tuple[object, ...], int] = {}
    order = array("I")
    for item in items:
        parts = tuple(item) if isinstance(item, Iterable) and not isinstance(item, str) else ()
        try:
            if parts not in known:
                _written(parts)
            order.append(known.setdefault(parts, len(known)))
        except (TypeError, ValueError):
            message = f"move {len(order) + 1}, {quoted(item)}, is not a pair or a triple"
            raise Unreadable(message, "bad_line") from None
    return order, list(map(_written, known))


def answer_of(order: Sequence[int], different: list[Written], puzzle: Puzzle) -> Answer:
    pairs: Counter[tuple[str, str]] = Counter()
    for index, count in Counter(order).items():
        pairs[different[index][1:]] += count
    naming = choose_naming(puzzle, namings(puzzle), pairs)
    moves = [(disk, naming.peg(source), naming.peg(target)) for disk, source, target in different]
    return Answer(
        lambda: map(moves.__getitem__, order), len(order), f"the moves as given; {naming.said}"
    )


def _written(parts: tuple[object, ...]) -> Written:
    disk, source, target = (None, *parts) if len(parts) == 2 else parts
    if source is None or target is None or (disk is not None and whole_number(disk) is None):
        raise ValueError
    return whole_number(disk), folded(source), folded(target)
