"""What an answer calls the pegs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hanoikit.notation.names import are_default, folded
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Unreadable

SIDES = ("left", "middle centre center mid", "right")
ROLES = (
    "source src start origin",
    "auxiliary aux spare helper temp intermediate",
    "destination dest dst target goal end",
)


class Naming(NamedTuple):
    pegs: dict[str, str]  # The peg that each word stands for.
    said: str

    def peg(self, word: str) -> str:
        """The peg meant. An unknown word stays, for the judge to refuse."""
        return self.pegs.get(word, word.upper())


def namings(puzzle: Puzzle) -> list[Naming]:
    """The puzzle's own names and, if nobody chose those, the other usual ones."""
    pegs = puzzle.pegs

    def naming(words: Iterable[object], meant: Sequence[str] = pegs) -> Naming:
        options = [str(word).split() for word in words]
        table = {word: peg for some, peg in zip(options, meant, strict=True) for word in some}
        firsts = " ".join(some[0] for some in options)
        return Naming(table, f"pegs {firsts} taken as {' '.join(meant)}")

    found = [Naming({folded(peg): peg for peg in pegs}, f"pegs {' '.join(pegs)} as named")]
    if puzzle._names_given or not are_default(pegs):
        return found
    found += naming(range(1, len(pegs) + 1)), naming(range(len(pegs)))
    if len(pegs) == 3:
        found.append(naming(SIDES))
        start, goal = puzzle.start.tower, puzzle.goal.tower
        if start and goal and start != goal:
            found.append(naming(ROLES, (start, *set(pegs) - {start, goal}, goal)))
    return found


def choose_naming(
    puzzle: Puzzle, options: Sequence[Naming], pairs: Counter[tuple[str, str]]
) -> Naming:
    """The naming that covers most of these pairs of source and target, which are in order."""

    def fit(naming: Naming) -> tuple[int, bool]:
        covered = [pair for pair in pairs if set(pair) <= naming.pegs.keys()]
        # With only 1 and 2 to go by, the first move tells whether pegs count from 0 or from 1.
        starts_well = bool(covered and puzzle.start[naming.pegs[covered[0][0]]])
        return sum(map(pairs.__getitem__, covered)), starts_well

    best = max(options, key=fit)
    rivals = [naming for naming in options if naming is not best and fit(naming) == fit(best)]
    if rivals and fit(best)[1] and best.pegs.keys() & rivals[0].pegs.keys():
        raise Unreadable(f"it reads in two ways: {best.said}, or {rivals[0].said}", "ambiguous")
    return best
