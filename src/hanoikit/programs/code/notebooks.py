"""A notebook as a program: its code cells in order, without what only IPython understands."""

import json
import re

from hanoikit.errors import HanoiError
from hanoikit.programs.code.lines import Cell, Lines
from hanoikit.programs.code.syntax import LOOKS_LIKE_A_SOLVER, parse

MAGIC = re.compile(r"(\s*)(?:%time\s+(.*)|(?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?+\s*)")
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun|(?:write)?file .*\.py)")


def lines_of_notebook(text: str, name: str) -> Lines:
    """A broken cell does not keep the others from running. It matters if only it has a solver."""
    code = _code_cells(text, name)
    read = {number: _as_python(cell) for number, cell in code.items()}
    has_solver = any(
        is_valid and LOOKS_LIKE_A_SOLVER.search(code[number])
        for number, (_, is_valid) in read.items()
    )
    lines, cells = list[str](), {}
    for number, (own, is_valid) in read.items():
        if is_valid or ("def " in code[number] and not has_solver):
            cells[len(lines) + 1] = Cell(number)
            lines += own
    return Lines.of("\n".join(lines), cells)


def _code_cells(text: str, name: str) -> dict[int, str]:
    try:
        code = {
            number: "".join(cell["source"])
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError, RecursionError):
        raise HanoiError(f"cannot read {name!r}: it is not a notebook, or is damaged") from None
    return {number: cell for number, cell in code.items() if not OTHER_LANGUAGE.match(cell)}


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
