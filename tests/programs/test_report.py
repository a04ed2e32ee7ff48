"""A report's fields, and how it shows in a failed assertion."""

import pytest
from clocks import PATIENCE
from sample_programs import (
    LOOP,
    SHAPES,
    SOLVER,
    defined,
)

from hanoikit import check_program


def test_the_report_names_the_function_and_its_recursion(judged):
    found = [(report.function, report.recursive) for report in map(judged, (SOLVER, LOOP, "1"))]
    assert found == [("hanoi", True), ("loop", False), (None, None)]


def test_the_lesson_is_in_pytests_message():
    hanoi = defined(SHAPES["prints"].replace("spare, source, target", "spare, target, source"))
    with pytest.raises(AssertionError) as failure:
        assert check_program(hanoi, timeout=PATIENCE)
    assert "Line 6, hanoi(n - 1, spare, target, source): This call moves 1" in str(failure.value)
    assert "has to go to C." in str(failure.value)
