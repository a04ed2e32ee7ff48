"""A notebook as a program: the cells that IPython would run, in that order."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from hanoikit.errors import HanoiError
from hanoikit.programs.code.cells import as_python
from hanoikit.programs.code.lines import Cell, Lines
from hanoikit.programs.code.newer_python import NeedsNewerPython
from hanoikit.programs.code.syntax import LOOKS_LIKE_A_SOLVER

IS_NOT_RUN = re.compile(r"\s*%%(?!time|capture|prun)")
WRITES_A_MODULE = re.compile(r"\s*%%(?:write)?file +(-a +|--append +)?['\"]?(.+?\.py)\b")
USES_A_FILE = re.compile(r"(?m)^\W*(?:from|import|run|load|python[\d.]*|pytest) [^#\n]*")

Cells = dict[int, str]  # By their numbers, in the order in which they run.


def lines_of_notebook(text: str, name: str) -> Lines:
    """A broken cell does not keep the others from running. It matters if only it has a solver."""
    code = _cells_to_run(_code_cells(text, name))
    read = {number: as_python(cell) for number, cell in code.items()}
    has_solver = any(
        not error and LOOKS_LIKE_A_SOLVER.search(python) for python, error in read.values()
    )
    lines, cells = list[str](), {}
    for number, (python, error) in read.items():
        if isinstance(error, NeedsNewerPython):  # It would run, and may replace an earlier solver.
            is_kept = "def " in python or not has_solver
        else:
            is_kept = not error or ("def " in python and not has_solver)
        if is_kept:
            cells[len(lines) + 1] = Cell(number)
            lines += python.split("\n")
    return Lines.of("\n".join(lines), cells)


def _code_cells(text: str, name: str) -> Cells:
    try:
        return {
            number: re.sub(r"\r\n?", "\n", "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError, RecursionError):
        raise HanoiError(f"cannot read {name!r}: it is not a notebook, or is damaged") from None


def _cells_to_run(cells: Cells) -> Cells:
    """A cell that is written to a file runs where that is used, or last if nothing else solves."""
    written: dict[str, Cells] = {}  # By the names of the modules.
    to_run: Cells = {}
    for number, cell in cells.items():
        if writes := WRITES_A_MODULE.match(cell):
            module = PurePosixPath(writes[2]).stem
            earlier = written.get(module, {}) if writes[1] else {}
            written[module] = earlier | {number: cell}
        elif not IS_NOT_RUN.match(cell):
            to_run.update(_after_its_modules(number, cell, written))
    if not any(map(LOOKS_LIKE_A_SOLVER.search, to_run.values())):
        for parts in written.values():
            for number, cell in parts.items():
                to_run.update(_after_its_modules(number, cell, written))
    return to_run


def _after_its_modules(
    number: int, cell: str, written: dict[str, Cells]
) -> Iterator[tuple[int, str]]:
    """The written cells that a cell imports or runs, and then that cell."""
    named = re.findall(r"\w+", " ".join(USES_A_FILE.findall(cell)))
    used = {module: written[module] for module in named if module in written}
    others = {module: parts for module, parts in written.items() if module not in used}
    for module, parts in used.items():
        for part_number, part in parts.items():
            yield from _after_its_modules(part_number, part, others)
        cell = _importing_from_itself(cell, module, "\n".join(parts.values()))
    yield number, cell


def _importing_from_itself(cell: str, module: str, text: str) -> str:
    """The cell with `__main__` for a module, whose text is now a part of the program."""
    cell = re.sub(rf"(?m)^( *from +){module}(?= +import\b)", r"\1__main__", cell)
    cell = re.sub(rf"(?m)^( *import +){module}(?= +as\b)", r"\1__main__", cell)
    if re.search(rf"\b(?:def|class) +{module}\b", text):  # The module would hide its namesake.
        return cell
    return re.sub(rf"(?m)^( *import +){module}\b(?!\.)", rf"\1__main__ as {module}", cell)
