"""Summing up rows of marks."""

import re
from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from hanoikit.tasks.grade import Row


class Tally(NamedTuple):
    answers: int
    solved: int
    optimal: int
    unreadable: int
    median_first_illegal: float | None


def tally(rows: list[Row]) -> Tally:
    verdicts = [row["verdict"] for row in rows]
    firsts = [row["first_illegal"] for row in rows if row["first_illegal"]]
    return Tally(
        len(rows),
        sum(row["solved"] for row in rows),
        verdicts.count("optimal"),
        verdicts.count("unreadable"),
        median(firsts) if firsts else None,
    )


def tally_by(keyed: Iterable[tuple[str, Row]]) -> dict[str, Tally]:
    """A tally for each key, in natural order: 9 comes before 10."""
    groups = defaultdict(list)
    for key, row in keyed:
        groups[key].append(row)
    in_order = sorted(groups, key=lambda key: re.sub(r"\d+", lambda run: run[0].zfill(20), key))
    return {key: tally(groups[key]) for key in in_order}
