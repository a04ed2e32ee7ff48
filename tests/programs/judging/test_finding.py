"""The codes of faults."""

import re
from pathlib import Path

from hanoikit.programs import Fault

CHECKING = Path(__file__).parents[3] / "docs" / "checking.md"


def test_every_fault_of_an_answer_can_be_a_programs():
    tables = CHECKING.read_text(encoding="utf-8").split("| verdict | fault |")[1:]
    rows = "\n".join(table.partition("\n\n")[0] for table in tables)
    documented = set(re.findall(r"^\|[^|\n]*\| `(\w+)` \|", rows, re.M))
    assert documented - set(Fault) == {"broken_record", "bad_encoding"}
