"""The fields of a task record that state its puzzle, as spreadsheets and data frames leave them."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.notation.names import are_default, as_python, read_pegs
from hanoikit.words import quoted

PUZZLE_FIELDS = ("disks", "pegs", "rules", "start", "goal")
# What a spreadsheet makes of 3/2/1: 3/2/2001, 03/02/01, 2001-03-02, 3.2.2001 or 2-Mar-01.
DATE = re.compile(
    r"\d\d?([./-])\d\d?\1(?:\d{4}|0\d)(?: .*)?"
    r"|\d{4}([/-])\d\d?\2\d\d?(?:[ T].*)?|\d\d?-[A-Za-z]{3}(?:-\d+)?"
)


def is_blank(value: object) -> bool:
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or (isinstance(value, str) and not value.strip())


def stated_in(record: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments for a Puzzle."""
    if not hasattr(record, "items"):
        raise HanoiError(f"a record is a dict of fields, not {quoted(record)}")
    fields = {str(name).strip().lower(): as_python(value) for name, value in record.items()}
    stated = {
        name: _as_meant(fields[name]) for name in PUZZLE_FIELDS if not is_blank(fields.get(name))
    }
    for end in "start", "goal":
        place = stated.get(end)
        if isinstance(place, datetime.date) or (
            isinstance(place, str) and DATE.fullmatch(place.strip())
        ):
            raise HanoiError(
                f"a spreadsheet has turned the {end} into the date {quoted(str(place))}; "
                "format that column as text, or hand out the tasks as .xlsx"
            )
    if isinstance(stated.get("pegs"), str):  # A list, as a table tool writes it into a cell.
        stated["pegs"] = re.sub(r"""[][()"']""", "", stated["pegs"])
    if "pegs" in stated and are_default(pegs := read_pegs(stated["pegs"])):
        stated["pegs"] = len(pegs)  # Records always spell out the default names.
    return stated


def _as_meant(value: Any) -> Any:
    """Spreadsheets and data frames turn 3 into 3.0."""
    whole = isinstance(value, str | float) and re.fullmatch(r"\s*(\d{1,9})[.,]0+\s*", str(value))
    return int(whole[1]) if whole else value
