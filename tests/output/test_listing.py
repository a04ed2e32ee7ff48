import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoikit import Puzzle, methods, solve
from hanoikit.output.formats import TEMPLATES, Format
from hanoikit.output.listing import Listing
from hanoikit.output.views import VIEWS, columns, picture

PEGS = ("左", "über", "c")
MOVES = list(methods.recursive(13, *PEGS))
SOLUTION = solve(Puzzle(13, pegs=PEGS))
templates = st.lists(
    st.sampled_from(
        ["%", "%d", "d", "{{", "}}", " ", "é", "{move}", "{move:%>6}", "{move:,}", "{move:05d}"]
    )
    | st.sampled_from(["{move:b}", "{disk}", "{disk:>03}", "{source}", "{target:^7}"]),
    max_size=6,
).map(lambda pieces: "".join(pieces) + "{target}")


def text_of(listing):
    return b"".join(text for text, _ in listing.chunks()).decode()


@given(templates, st.integers(0, 8191), st.integers(0, 4000), st.sampled_from([None, "binary"]))
def test_any_template_gives_what_str_format_gives(template, start, count, method):
    indexes = range(start, min(start + count, 8191))
    expected = [template.format(move=i + 1, **MOVES[i]._asdict()) + "\n" for i in indexes]
    listing = Listing(SOLUTION, indexes, Format(template), picture, method=method)
    assert text_of(listing) == "".join(expected)


def test_csv_and_jsonl_parse_to_the_moves():
    expected = [{"move": number, **move._asdict()} for number, move in enumerate(MOVES, 1)]
    jsonl, table = (
        text_of(Listing(SOLUTION, range(8191), Format(name), picture)).splitlines()
        for name in ("jsonl", "csv")
    )
    assert list(map(json.loads, jsonl)) == expected
    assert list(csv.DictReader(table)) == [{k: str(v) for k, v in row.items()} for row in expected]


@pytest.mark.parametrize("view", VIEWS.values())
@pytest.mark.parametrize("show", [None, "ends", "each"])
def test_the_forecasts_of_size_hold(view, show):
    for name in TEMPLATES if show is None else ["pairs", "none", "{disk}\n{move}"]:
        listing = Listing(SOLUTION, range(500, 540), Format(name), view, show)
        text = text_of(listing)
        assert listing.lines() == text.count("\n")
        assert listing.least_bytes() <= len(text.encode())


def test_a_picture_lines_up_under_wide_names():
    *rows, base = picture(Puzzle(1, pegs="左左左左,b,c").start).splitlines()
    assert columns(base[: base.index("b")]) == rows[0].index("|")
