"""Calls of our own, for a solver that nothing calls or whose program cannot be run as it is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hanoikit.notation.names import read_pegs
from hanoikit.programs.asked import Asked
from hanoikit.programs.moves import in_order
from hanoikit.programs.source import Function, Source, role_of
from hanoikit.programs.ways import Way

TOWER = "list(range(n, 0, -1))"
STACK_USES = {"pop", "append", "indexed", "object"}

Kind = Sequence[tuple[str, str]]  # For each peg in order: what is passed, and how that is shown.


def calls_of(
    source: Source, solver: Function, asked: Asked, seen: Mapping[str, Any], base: Way
) -> Iterator[Way]:
    """One for each kind of peg that it may take. `seen` has what its own program passed."""
    maker = source.named(solver.owner or "") if source.text else None  # Or else it is bound.
    values = {it: _values(source, it, seen if it is solver else {}) for it in (maker, solver) if it}
    holder = max(values, key=lambda function: list(values[function].values()).count(None))
    pegs = [name for name, value in values[holder].items() if value is None]
    if len(pegs) == 1 or solver.is_nested:
        return
    uses = {use for name in pegs for use in source.uses(holder, name)}
    letters = read_pegs(max(len(pegs), len(asked.letters)))
    given = [seen.get(it, getattr(holder.defaults.get(it), "value", None)) for it in pegs]

    def written(kind: Kind, order: Sequence[int], side: int) -> str:
        passed = {name: kind[place][side] for name, place in zip(pegs, order, strict=True)}
        stacks = [TOWER if place in order[:1] else "[]" for place in range(len(kind))]
        keyed = ", ".join(f"{key[side]}: {it}" for key, it in zip(kind, stacks, strict=True))
        board = f"[{', '.join(stacks)}]" if kind[0][0] == "0" else f"{{{keyed}}}"
        calls = [f"{solver.owner}()"] if solver.owner and source.text and not maker else []
        for function, own in values.items():
            keywords = {name: f"{name}=" for name in function.defaults}
            texts = {name: it or passed.get(name, "None") for name, it in own.items()}
            arguments = (keywords.get(it, "") + texts[it].replace("@", board) for it in texts)
            calls.append(f"{function.name}({', '.join(arguments)})")
        return ".".join(calls)

    for kind in _kinds(source, letters, asked.start or "A", given, uses):
        shown = [said for _, said in kind]
        is_seen = len({*map(repr, given)} & {*shown}) == len(pegs)
        is_own = is_seen and not (asked.start or asked.goal)
        own_order = [shown.index(repr(it)) for it in given if is_own]
        for order in [own_order] if is_own else _orders(pegs, letters, asked):
            others = [place for place in range(len(kind)) if place != (order or [0])[0]]
            turned = dict(zip(others, others[1:] + others[:1], strict=True))
            other_order = written(kind, [turned.get(place, place) for place in order], 0)
            is_free = asked.rules == "classic" and pegs and letters == asked.letters
            yield base._replace(
                call=written(kind, order, 0),
                solver=solver,
                said=written(kind, order, 1),
                other_order=other_order if is_free and kind[0][0] == kind[0][1] else None,
                is_sure=uses <= {"shown", "swapped"} and not maker,
            )
        if not pegs:
            return


def _values(source: Source, function: Function, seen: Mapping[str, Any]) -> dict[str, str | None]:
    """What to pass for each parameter that needs something. None is for a peg, and @ for all."""
    uses = {name: source.uses(function, name) for name in function.parameters}
    has_stacks = any("pop" in used for used in uses.values())
    objects = [name for name, used in uses.items() if "object" in used]
    values: dict[str, str | None] = {}
    for name, used in uses.items():
        is_peg = "swapped" in used or role_of(name) in ("source", "target")
        if name == source.size_of(function):
            values[name] = "n"
        elif name in function.defaults:
            is_named = type(getattr(function.defaults[name], "value", None)) in (str, int)
            values |= {name: None} if is_named and (is_peg or role_of(name)) else {}
        elif is_peg:
            values[name] = None
        elif type(seen.get(name, "")) in (bool, float, type(None)):
            values[name] = repr(seen[name])
        elif objects == [name]:
            makers = (it for it in source.functions.values() if it.node.name == "__init__")
            values[name] = next(
                (f"{it.name}(n)" for it in makers if source.size_of(it)), "Board(n)"
            )
        elif "append" in used and not has_stacks:
            values[name] = "[]"
        else:
            known = {"called": "print", "lists": "@", "counter": "0"}
            values[name] = next((value for use, value in known.items() if use in used), None)
    return values


def _kinds(
    source: Source, letters: Sequence[str], start: str, given: list[Any], uses: set[str]
) -> list[Kind]:
    """Names, numbers, lists, and objects of its own classes. What it seems to use comes first."""
    count = len(letters)
    literals = (getattr(it, "keys", None) or getattr(it, "elts", []) for it in source.parents)
    groups = [given, *([getattr(it, "value", None) for it in group] for group in literals)]
    own = [it for it in groups if len({*it}) == len(it) == count and {*map(type, it)} == {str}]
    numbers = [range(1, count + 1), range(count)][:: -1 if 0 in given else 1]
    named = [
        *map(in_order, (it for it in own[:1] if it is given)),
        letters,
        *map(in_order, own[:2]),
    ]
    names = [*numbers, *named] if {*map(type, given)} == {int} else [*named, *numbers]
    simple = [*dict.fromkeys(tuple((repr(it), repr(it)) for it in some) for some in names)]

    def stacks(empty: str, tower: str) -> Kind:
        disks = {it: tower if it == start else "[]" for it in letters}
        return [(f"__peg__({it!r}, {empty.format(it)}, {disks[it]})", disks[it]) for it in letters]

    classes = (it for it in source.functions.values() if it.node.name == "__init__")
    empties = [
        f"{it.name}({'' if len(it.defaults) == len(it.parameters) else repr('{}')})"
        for it in classes
    ]
    real = [stacks("[]", TOWER), *(stacks(empty, TOWER) for empty in empties[:2])]
    real.append(stacks("[]", "list(range(1, n + 1))"))
    return [*real, *simple] if uses & STACK_USES else [*simple, *real]


def _orders(pegs: list[str], letters: Sequence[str], asked: Asked) -> list[Sequence[int]]:
    """Which peg each parameter gets. Where no name tells the target, each has to be tried."""
    start = letters.index(asked.start or ("B" if asked.goal == "A" else "A"))
    goal = letters.index(asked.goal) if asked.goal else max({*range(len(letters))} - {start})
    roles = list(map(role_of, pegs))
    sources = [at for at, role in enumerate(roles) if role == "source"]
    source = (sources or [at for at, role in enumerate(roles) if not role] or [0])[0]
    targets = [at for at, role in enumerate(roles) if role == "target" and at != source][-1:]
    targets = targets or [at for at, role in enumerate(roles) if at != source and not role][::-1]
    orders: list[Sequence[int]] = []
    for target in targets if asked.goal else targets[:1]:
        spares = iter(place for place in range(len(letters)) if place not in (start, goal))
        ends = {source: start, target: goal}
        orders.append([ends[at] if at in ends else next(spares) for at in range(len(pegs))])
    return orders or [range(len(pegs))]
