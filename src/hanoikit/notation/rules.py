"""Reading rules: which peg may move to which."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, permutations

from hanoikit.errors import HanoiError
from hanoikit.notation.names import Peg, find_peg, folded
from hanoikit.words import quoted

Rules = str | Iterable[str | Sequence[Peg]]
Allowed = frozenset[tuple[str, str]]  # Pairs of source and target.


@lru_cache(maxsize=64)
def named_rules(pegs: tuple[str, ...]) -> dict[str, Allowed]:
    return {
        "classic": frozenset(permutations(pegs, 2)),
        "cyclic": frozenset(pairwise(pegs + pegs[:1])),
        "adjacent": frozenset([*pairwise(pegs), *pairwise(reversed(pegs))]),
    }


def read_rules(value: Rules, pegs: tuple[str, ...]) -> Allowed:
    """The allowed moves, from a name, `A:B,B:C,C:A` or a list of pairs."""
    if isinstance(value, str) and folded(value) in named_rules(pegs):
        return named_rules(pegs)[folded(value)]
    moves = value.split(",") if isinstance(value, str) else value
    allowed = frozenset(
        _read_move(move, pegs) for move in (moves if isinstance(moves, Iterable) else [moves])
    )
    for source in pegs:
        reached = {source}
        for _ in pegs:
            reached |= {target for start, target in allowed if start in reached}
        if missed := [peg for peg in pegs if peg not in reached]:
            raise HanoiError(
                f"under these rules peg {missed[0]} cannot be reached from {source}; "
                "allow more moves"
            )
    return allowed


def write_rules(allowed: Allowed, pegs: tuple[str, ...]) -> str:
    """The one spelling of these rules: their name, if they have one."""
    for name, moves in named_rules(pegs).items():
        if moves == allowed:
            return name
    return ",".join(":".join(move) for move in permutations(pegs, 2) if move in allowed)


def _read_move(move: object, pegs: tuple[str, ...]) -> tuple[str, str]:
    pair = move.split(":") if isinstance(move, str) else move
    if not isinstance(pair, Sequence) or len(pair) != 2:
        raise HanoiError(
            "rules are classic, cyclic, adjacent, or the allowed moves as in A:B,B:C,C:A, "
            f"not {quoted(move)}"
        )
    source, target = (find_peg(name, pegs) for name in pair)
    if source == target:
        raise HanoiError(f"the rule {source}:{target} leads from a peg to itself; leave it out")
    return source, target
