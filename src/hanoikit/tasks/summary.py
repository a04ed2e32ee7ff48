"""Summing up rows of marks, without keeping them."""

import re
from collections import Counter
from math import sqrt
from statistics import NormalDist, median

from hanoikit.tasks.grade import Row

Z = NormalDist().inv_cdf(0.975)  # For an interval of 95%.


class Tally:
    def __init__(self) -> None:
        self.answers = self.solved = self.optimal = 0
        self.unreadable = self.empty = self.cut_short = 0
        self.tries = self.illegal_tries = 0  # In episodes.
        self._first_illegal = Counter[int]()

    def add(self, row: Row, is_empty: bool = False, is_an_episode: bool = False) -> None:
        self.answers += 1
        self.solved += row["solved"]
        self.optimal += row["verdict"] == "optimal"
        self.unreadable += row["verdict"] == "unreadable"
        self.empty += is_empty and row["fault"] == "no_moves"
        self.cut_short += row["fault"] == "cut_short"
        if is_an_episode:
            self.tries += row["length"]
            self.illegal_tries += row["illegal_moves"] or 0
        if row["first_illegal"]:
            self._first_illegal[row["first_illegal"]] += 1

    @property
    def median_first_illegal(self) -> float | None:
        return median(self._first_illegal.elements()) if self._first_illegal else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval for the share that is solved."""
        centre = self.solved + Z**2 / 2
        spread = Z * sqrt(self.solved * (self.answers - self.solved) / self.answers + Z**2 / 4)
        scale = self.answers + Z**2
        return max(0, centre - spread) / scale, (centre + spread) / scale


def natural_order(key: tuple[str, ...]) -> list[str]:
    """9 comes before 10."""
    return [re.sub(r"\d+", lambda run: run[0].zfill(20), part) for part in key]
