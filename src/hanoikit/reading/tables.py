"""Tables whose header says which column is which."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

COLUMNS = {  # Of two words for one column, the earlier wins.
    "disk": "disk disc ring",
    "source": "from source src start origin",
    "target": "to target destination dest dst end",
}
ROLE = re.compile(r"(?<![a-z])(?:source|src|start|origin|target|dest)", re.IGNORECASE)
SENTENCE_OR_CODE = r"[ ,]\d+ from|\w\("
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


def find_table(texts: Mapping[int, str]) -> tuple[int, Table] | None:
    """The first header among these pieces that has a row under it, and its table."""
    worded = [piece for piece, text in texts.items() if re.search(r"\w", text)]
    with_roles = [piece for piece in worded if ROLE.search(texts[piece])]
    for header, row in pairwise(worded):
        table = _table(texts[header])
        if table and table.in_words(texts[row]):
            # "source target" may as well be a move, if other lines use those words too.
            is_bare = (
                table.delimiter is DELIMITERS[-1] or len(table.delimiter.split(texts[header])) < 3
            )
            if not (is_bare and header in with_roles and len(with_roles) > 1):
                return header, table
    return None


def _table(header: str) -> Table | None:
    header = header.strip(" |").casefold()
    if (
        len(header) > 200
        or not ("from" in header or ROLE.search(header))
        or re.search(SENTENCE_OR_CODE, header)
    ):
        return None
    for delimiter in DELIMITERS:
        cells = [
            re.sub(r"^(?:.*\[|\W+)|[ _]?(?:peg|rod|tower|id|no|number|moved)?\W*$", "", cell)
            for cell in delimiter.split(header)
        ]
        columns = {
            name: cells.index(word)
            for name, words in COLUMNS.items()
            for word in reversed(words.split())
            if word in cells
        }
        if any(len(cell.split()) > 3 for cell in cells):
            continue  # Prose, which may quote a header: "each is [disk, from, to]".
        if {"source", "target"} <= columns.keys():
            # "from A to C" is a sentence.
            is_sentence = (
                delimiter is DELIMITERS[-1] and abs(columns["source"] - columns["target"]) > 1
            )
            return (
                None if is_sentence or any(map(str.isdecimal, cells)) else Table(delimiter, columns)
            )
    return None
