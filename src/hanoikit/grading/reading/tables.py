"""Tables whose header says which column is which."""

import re
from typing import NamedTuple

COLUMNS = {
    "disk": ("dis[ck]", "ring"),
    "source": ("from", "source|src|start|origin"),
    "target": ("to", "target|destination|dest|dst|end"),
}
ROLE = r"(?<![a-z])(?:from|source|src|start|origin)(?![a-z])"
DELIMITERS = [re.compile(pattern) for pattern in (r"\|", "\t", ";", ",", r"\s\s+", r"\s+")]


class Table(NamedTuple):
    delimiter: re.Pattern[str]
    columns: dict[str, int]

    def in_words(self, row: str) -> str | None:
        """A row as an English sentence, whatever the order of its columns."""
        cells = self.delimiter.split(row.strip(" |"))
        if len(cells) <= max(self.columns.values()):
            return None
        disk, source, target = (
            cells[self.columns[name]] if name in self.columns else "" for name in COLUMNS
        )
        if not all(re.fullmatch(r"\W*(?:\w+ )?\w+\W*", cell) for cell in (source, target)):
            return None
        return f"disk {disk} from {source} to {target}"


def table_under(header: str, first_row: str) -> Table | None:
    table = _table(header)
    # Two such lines in a row are moves between pegs that are called source and target.
    is_row = table and table.in_words(first_row) and not re.search(ROLE, first_row, re.I)
    return table if is_row else None


def _table(header: str) -> Table | None:
    if len(header) > 200 or not re.search(ROLE, header, re.I):
        return None
    for delimiter in DELIMITERS:
        cells = delimiter.split(header.strip(" |").casefold())
        columns: dict[str, int] = {}
        for name, words in COLUMNS.items():
            for word in words:
                for index, cell in enumerate(cells):
                    if re.fullmatch(
                        rf"\W*(?:{word})[ _]?(?:peg|rod|tower|id|no|number|moved)?\W*", cell
                    ):
                        columns.setdefault(name, index)
        if {"source", "target"} <= columns.keys():
            return Table(delimiter, columns)
    return None
