"""Reading positions: `3,2/1/`, `[[3,2],[1],[]]` or `{"A":[3,2],"B":[1]}`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.notation.names import MAX_DISKS, Peg, find_peg, folded, read_pegs, whole_number
from hanoikit.words import quoted

Stack = tuple[int, ...]
Stacks = list[Stack] | dict[Peg, Stack]  # In the pegs' order, or by their names.


def read_stacks(value: Any) -> Stacks | None:
    """The stacks that a value spells out, or None if it can only be a peg."""
    if isinstance(value, str):
        if value.lstrip().startswith(("[", "{")):
            return read_stacks(_read_json(value))
        if "/" not in value and "," not in value:
            return None
        value = [stack.replace(",", " ").split() for stack in value.split("/")]
    if isinstance(value, Mapping):
        return {peg: _read_stack(stack) for peg, stack in value.items()}
    return list(map(_read_stack, value)) if isinstance(value, Iterable) else None


def implied_pegs(stacks: Stacks) -> tuple[str, ...]:
    """The pegs of a puzzle that names none but has this position."""
    letters = read_pegs(max(3, len(stacks)))
    if isinstance(stacks, list) or len(stacks) < 3:
        return letters
    return letters if set(map(folded, stacks)) == set(map(folded, letters)) else read_pegs(stacks)


def arrange(stacks: Stacks, pegs: tuple[str, ...]) -> tuple[Stack, ...]:
    """One stack a peg, checked to be a position."""
    if isinstance(stacks, dict):
        named = {find_peg(name, pegs): stack for name, stack in stacks.items()}
        if len(named) < len(stacks):
            raise HanoiError("a position names a peg twice; give each peg one stack")
        stacks = [named.get(peg, ()) for peg in pegs]
    if len(stacks) != len(pegs):
        raise HanoiError(
            f"a position needs a stack for each of the {len(pegs)} pegs, not {len(stacks)}; "
            "write the empty ones too, as in 3,2/1/"
        )
    copies = Counter(chain.from_iterable(stacks))
    for disk in range(1, max(copies, default=0) + 1):
        if copies[disk] != 1:
            fault = "appears twice in" if copies[disk] else "is missing from"
            raise HanoiError(f"disk {disk} {fault} the position; list each disk once")
    for peg, stack in zip(pegs, stacks, strict=True):
        for lower, upper in pairwise(stack):
            if upper > lower:
                raise HanoiError(
                    f"disk {upper} lies on the smaller disk {lower} on peg {peg}; "
                    "stacks are written bottom first, as in 3,2,1//"
                )
    return tuple(stacks)


def _read_stack(value: object) -> Stack:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise HanoiError(f"a peg's disks go in a list, as in [[3,2],[1],[]], not {quoted(value)}")
    return tuple(map(_read_disk, value))


def _read_disk(value: object) -> int:
    disk = whole_number(value)
    if disk is None or not 1 <= disk <= MAX_DISKS:
        raise HanoiError(f"a disk is a number from 1 to {MAX_DISKS:,}, not {quoted(value)}")
    return disk


def _read_json(text: str) -> object:
    import json  # Here, because most runs never need it.

    def once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError
        return dict(pairs)

    try:
        return json.loads(text.replace("'", '"'), object_pairs_hook=once_each)
    except (ValueError, RecursionError):
        raise HanoiError(
            f"cannot read the position {quoted(text)}; write it as 3,2/1/ or [[3,2],[1],[]] "
            'or, with each peg once, {"A":[3,2],"B":[1]}'
        ) from None
