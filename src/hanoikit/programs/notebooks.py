"""A notebook as a program: its code cells in order, without what only IPython understands."""

import json
import re

from hanoikit.errors import HanoiError
from hanoikit.programs.script import parse
from hanoikit.programs.source import Source

MAGIC = re.compile(r"(\s*)(?:%time\s+(.*)|(?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?+\s*)")
RUNS_ITS_CELL = "%%time", "%%capture", "%%prun"


def of_notebook(text: str, name: str) -> Source:
    lines, cells = list[str](), {}
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            if cell["cell_type"] == "code":
                cells[len(lines) + 1] = f"cell {number}"
                lines += _as_python("".join(cell["source"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise HanoiError(f"cannot read {name!r}: it is not a notebook, or is damaged") from None
    return Source.of("\n".join(lines), cells)


def _as_python(cell: str) -> list[str]:
    """A line is taken for a magic only where Python cannot read it."""
    lines = re.split(r"\r\n?|\n", cell)
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(RUNS_ITS_CELL):
        return [""]
    for _ in range(200):
        try:
            parse("\n".join(lines))
            break
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
        if not (magic := MAGIC.fullmatch(lines[index])):
            # A broken cell does not keep the others from running, so it matters only with a solver.
            return lines if re.search(r"(?m)^\s*def ", cell) else [""]
        lines[index] = magic[1] + (magic[2] or "pass")
    return lines
