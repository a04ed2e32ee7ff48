"""A notebook as a program: its code cells in order, without what only IPython understands."""

import json
import re

from hanoikit.errors import HanoiError
from hanoikit.programs.script import parse
from hanoikit.programs.source import Source

MAGIC = re.compile(r"(\s*)(?:%time\s+(.*)|(?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?+\s*)")
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun|(?:write)?file .*\.py)")
SOLVER = re.compile(r"def \w+\(.*,.*,")


def of_notebook(text: str, name: str) -> Source:
    try:
        numbered = enumerate(json.loads(text)["cells"], 1)
        code = {at: "".join(it["source"]) for at, it in numbered if it["cell_type"] == "code"}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise HanoiError(f"cannot read {name!r}: it is not a notebook, or is damaged") from None
    read = {at: _as_python(cell) for at, cell in code.items() if not OTHER_LANGUAGE.match(cell)}
    # A broken cell does not keep the others from running. It matters if only it has a solver.
    has_solver = any(is_valid and SOLVER.search(code[at]) for at, (_, is_valid) in read.items())
    lines, cells = list[str](), {}
    for number, (own, is_valid) in read.items():
        if is_valid or ("def " in code[number] and not has_solver):
            cells[len(lines) + 1] = f"cell {number}"
            lines += own
    return Source.of("\n".join(lines), cells)


def _as_python(cell: str) -> tuple[list[str], bool]:
    """Its lines, and whether they are valid. A magic is only what Python cannot read."""
    lines = re.split(r"\r\n?|\n", cell)
    for _ in range(200):
        try:
            parse("\n".join(lines))
            return lines, True
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
        if not (magic := MAGIC.fullmatch(lines[index])):
            break
        lines[index] = magic[1] + (magic[2] or "pass")
    return lines, False
