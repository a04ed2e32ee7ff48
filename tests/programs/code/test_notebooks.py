"""Notebooks are run as IPython would run them."""

import json
import textwrap

import pytest
from systems import needs_the_newest_grammar

from hanoikit import check_program

RIGHT = """def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(f"Move disk {n} from {source} to {target}")
        hanoi(n - 1, spare, source, target)
"""
WRONG = RIGHT.replace("spare, source, target", "spare, spare, target")
CALL = "hanoi(3, 'A', 'B', 'C')"
WRITTEN = "%%writefile tower.py\n"


def pasted(code, first, later):
    return first + textwrap.indent(code, later).removeprefix(later)


def notebooks(solver):
    """Each has the solver in its second cell."""
    shown = solver.replace("print(", "display(")
    rich = solver.replace("print(", "display(Markdown(").replace('}")', '}"))')
    return {
        "display": ["", shown, CALL],
        "rich display": ["from IPython.display import Markdown, display", rich, CALL],
        "prompts": ["", pasted(solver, ">>> ", "... "), ">>> " + CALL],
        "IPython's prompts": ["", pasted(solver, "In [1]: ", "   ...: "), CALL],
        "a margin": ["", "\n\n" + textwrap.indent(solver, "  "), CALL],
        "a continued magic": ["", "!echo a \\\n  don't \\\n  b\n" + solver, CALL],
        "a timed cell": ["", "\n%%time\n" + solver, "moves = %time " + CALL],
        "future": ["x = 1", "from __future__ import (\n annotations)\n" + solver, CALL],
        "await": ["import asyncio", "await asyncio.sleep(\n0)\n" + solver, CALL],
        "an unused file": ["", solver, WRITTEN + WRONG, WRITTEN + RIGHT, CALL],
        "only a file": ["", WRITTEN + solver],
        "from a file": [WRONG, WRITTEN + solver, "from tower import hanoi as go\ngo(3, *'ABC')"],
        "a module": ["", WRITTEN + solver, "import tower\ntower." + CALL],
        "a namesake": ["", "%%file hanoi.py\n" + solver, "import hanoi\nhanoi." + CALL],
        "a file that is run": [WRITTEN + WRONG, WRITTEN + solver, "%run tower.py", CALL],
        "a shell": ["", WRITTEN + solver, "%%writefile -a tower.py\n" + CALL, "!python tower.py"],
    }


def report_on(cells, folder):
    path = folder / "work.ipynb"
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    path.write_text(json.dumps({"cells": code}))
    return check_program(path, range(1, 4))


@pytest.mark.parametrize("kind", notebooks(RIGHT))
def test_a_right_solver_passes(kind, tmp_path):
    report = report_on(notebooks(RIGHT)[kind], tmp_path)
    assert report.verdict == "passed", str(report)


@pytest.mark.parametrize("kind", notebooks(WRONG))
def test_a_wrong_line_keeps_its_number(kind, tmp_path):
    cells = notebooks(WRONG)[kind]
    line = cells[1].partition("spare, spare")[0].count("\n") + 1
    assert f"cell 2, line {line}:" in str(report_on(cells, tmp_path))


@needs_the_newest_grammar
def test_a_cell_for_a_newer_python_is_not_passed_over(tmp_path):
    newer = RIGHT + "type Peg = str\nlazy import json\n%pwd"
    assert report_on([WRONG, newer], tmp_path).verdict != "failed"
