"""The count of moves that a program gives."""

from clocks import PATIENCE
from sample_programs import (
    SHAPES,
    defined,
)

from hanoikit import check_program


def test_a_count_that_is_always_nought():
    source = SHAPES["prints"].replace("return", "return 0").replace("    hanoi", "    x = hanoi")
    assert check_program(defined(source + "    return 0\n"), timeout=PATIENCE)
    assert (
        check_program(defined(source + "    return x + x\n"), timeout=PATIENCE).fault
        == "wrong_count"
    )
