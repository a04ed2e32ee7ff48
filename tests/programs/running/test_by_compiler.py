"""Building a program and the files beside it, with the real compilers."""

import pytest
from clocks import PATIENCE
from sample_programs import (
    PROGRAMS,
)

from hanoikit import check_program


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_compile_error_has_its_line(built, name):
    report = built(name, "go(n - 1, via", "go(n - ), via")
    assert (report.fault, report.line) == ("syntax_error", 5) and "Python" not in report.reason
    assert name == "x.js" or built(name, "return;", "return").line == 2
    assert built(name, recursion="forbidden").fault == "recursion_used"


@pytest.mark.slow
def test_a_sibling_has_the_solver_and_a_classmate_is_ignored(built, tmp_path):
    assert built("x.java", "public static void main", "static void other").verdict == "untested"
    (tmp_path / "x.java").rename(tmp_path / "Hanoi-1.java")
    (tmp_path / "Other.java").write_text("class Other {")
    main = "package a.b; class M { public static void main(String[] a) {"
    main += "Hanoi.go(4, 'A', 'B', 'C'); }}"
    (tmp_path / "ann_1_2_M.java").write_text(main)
    assert check_program(
        tmp_path / "ann_1_2_M.java", range(1, 3), recursion="required", timeout=PATIENCE
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sibling_is_read_as_it_was_saved(built, tmp_path, encoding):
    (tmp_path / "sizes.h").write_text("#define NONE 0\n", encoding)
    assert built("x.c", "int printf", '#include "sizes.h"\nint printf', "n == 0", "n == NONE")
