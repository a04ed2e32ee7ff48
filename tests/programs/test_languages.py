"""Java, C, C++ and JavaScript, with their real compilers."""

import json
import os
import re
import shutil
from itertools import permutations
from pathlib import Path

import pytest

from hanoikit import check_program
from hanoikit.programs import language_of

BODY = """
  if (n == 0) return;
  go(n - 1, from, to, via);
  SAY(from, to);
  go(n - 1, via, from, to);
}
"""
GO, MAIN = "void go(int n, char from, char via, char to) {", "n = 3; go(n, 'A', 'B', 'C');"
C = "int printf(const char *, ...); " + GO + BODY.replace("SAY(", 'printf("%c -> %c\\n", ')
PROGRAMS = {
    "x.java": f"package a.b; public class Hanoi {{ static {GO}"
    + BODY.replace("SAY(from, to)", 'System.out.println(from + " -> " + to)')
    + f"public static void main(String[] a) {{ int {MAIN} }} }}",
    "x.c": f"{C}int main() {{ int {MAIN} }}",
    "x.cpp": f'extern "C" {C}int main() {{ int {MAIN} }}',
    "x.js": "function go(n, from, via, to) {"
    + BODY.replace("SAY(from, to)", 'console.log(from, "->", to)')
    + f"const {MAIN}",
}


@pytest.fixture
def built(tmp_path):
    def test(name, *changes, **options):
        if not shutil.which(compiler := language_of(Path(name)).compiler):
            is_needed = os.environ.get("HANOI_NEEDS_COMPILERS") and os.name != "nt"
            (pytest.fail if is_needed else pytest.skip)(f"there is no {compiler} on the PATH")
        code = PROGRAMS[name]
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in code
            code = code.replace(old, new)
        (tmp_path / name).write_text(code)
        return check_program(tmp_path / name, **{"disks": range(1, 4)} | options)

    return test


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_fixed_size_is_replaced(built, name):
    report = built(name, recursion="required")
    assert report and (report.function, report.recursive) == ("go", True)


def mutants():
    for line, call in (3, "from, to, via"), (5, "via, from, to"):
        others = {", ".join(it) for it in permutations(call.split(", "))} - {call}
        yield from ((f"1, {call}", f"1, {other}", line) for other in sorted(others))
        yield f"n - 1, {call}", f"n, {call}", line
    yield from (("n == 0", test, 2) for test in ("n == 1", "n < 0", "n == 9"))


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_mutants_are_blamed_on_their_line(built, name):
    move = PROGRAMS[name].split("\n")[3]
    for old, new, line in *mutants(), (move, move.replace("to)", "via)"), 4):
        report = built(name, old, new)
        assert (report.verdict, report.line) == ("failed", line), new


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_compile_error_has_its_line(built, name):
    report = built(name, "go(n - 1, via", "go(n - ), via")
    assert (report.fault, report.line) == ("syntax_error", 5) and "Python" not in report.reason
    assert name == "x.js" or built(name, "return;", "return").line == 2
    assert built(name, recursion="forbidden").fault == "recursion_used"


@pytest.mark.slow
def test_java_25_is_never_failed_by_an_older_compiler(built):
    name = next(it for it in PROGRAMS if it.endswith(".java"))
    opening = PROGRAMS[name].partition("static")[0]
    classless = opening, "", "public static void main(String[] a)", "void main()", "} }", "}"
    for changes in (*classless, "static ", ""), ("System.out.", "IO."):
        report = built(name, *changes)
        assert report or (report.verdict == "untested" and re.search("Java 25|IO", report.reason))
    assert built(name, "public static void main", "} void main").fault == "syntax_error"


@pytest.mark.slow
def test_a_header_that_other_compilers_add_is_no_fault(built):
    report = built("x.cpp", "int n = 3;", "int n = 3; pow(2, n);")
    assert report.verdict == "untested" and "#include" in report.reason
    assert built("x.cpp", "int n = 3;", "int n = 3; power(2, n);").fault == "syntax_error"


ASKS = "int n = 3;", 'int n; scanf("%d", &n);'
CHANGES = {
    "a constant": (
        ("int n = 3;", "static int a[N], n = N;", "int main", "#define N 8\nint main"),
        "passed",
    ),
    "void main": ((*ASKS, "int main", "void main"), "passed"),
    "conio": (("int main", "#include <conio.h>\nint main", "'C');", "'C'); getch();"), "passed"),
    "a banner": (("go(n, 'A", 'puts("Moving from A to C"); go(n, \'A'), "passed"),
    "a crash afterwards": (("'C');", "'C'); fflush(0); abort();"), "passed"),
    "a wrong count": (("'C');", "'C'); printf(\"%d moves\", 1 << n);"), "failed"),
    "an endless loop": (("  if", "  while (n == 2); if"), "failed"),
    "a flood": (("  if", '  while (n == 2) printf("x"); if'), "failed"),
    "a range check": ((*ASKS, "go(n, ", "if (n > 1) go(n, "), "untested"),
    "a default": ((*ASKS, "go(n, ", "if (n < 2) n = 3; go(n, "), "untested"),
    "it asks until it is content": (
        ("int n = 3;", 'int n = 0; while (n < 3) scanf("%d", &n);'),
        "untested",
    ),
    "a second question": (
        ("int n = 3;", 'int n = -1, m; scanf("%d", &m); scanf("%d", &n);'),
        "untested",
    ),
    "two solutions": (("'C');", "'C'); go(n, 'A', 'B', 'C');"), "untested"),
    "a menu of sizes": ((*ASKS, "go(n, ", "if (n == 1) n = 3; else n += 3; go(n, "), "untested"),
    "a tower of its own size": (
        ("  if", "  if (n < 3 && t) return; t = 0; if", "void go", "int t = 1; void go"),
        "untested",
    ),
    "two sizes": (("'C');", "'C'); go(2, 'A', 'B', 'C');"), "untested"),
    "moves run together": (("%c -> %c\\n", "%c%c"), "untested"),
    "no main": (("int main", "int other"), "untested"),
    "a missing library": (("int main", "#include <graphics.h>\nint main"), "untested"),
    "a size that we cannot find": (("n = 3", "n = sizeof(short) + 1"), "untested"),
    "that, and a bug": (
        ("n = 3", "n = sizeof(short) + 1", "via, from, to", "via, to, from"),
        "failed",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", CHANGES)
def test_only_evidence_fails_it(built, kind):
    changes, verdict = CHANGES[kind]
    assert built("x.c", *changes, timeout=1).verdict == verdict


def test_no_line_is_claimed_for_the_wrong_goal(built):
    report = built("x.c", goal="B")
    assert (report.fault, report.line) == ("wrong_peg", None)


@pytest.mark.slow
def test_a_sibling_has_the_solver_and_a_classmate_is_ignored(built, tmp_path):
    assert built("x.java", "public static void main", "static void other").verdict == "untested"
    (tmp_path / "x.java").rename(tmp_path / "Hanoi-1.java")
    (tmp_path / "Other.java").write_text("class Other {")
    main = "package a.b; class M { public static void main(String[] a) {"
    main += "Hanoi.go(4, 'A', 'B', 'C'); }}"
    (tmp_path / "ann_1_2_M.java").write_text(main)
    assert check_program(tmp_path / "ann_1_2_M.java", range(1, 3), recursion="required")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sibling_is_read_as_it_was_saved(built, tmp_path, encoding):
    (tmp_path / "sizes.h").write_text("#define NONE 0\n", encoding)
    assert built("x.c", "int printf", '#include "sizes.h"\nint printf', "n == 0", "n == NONE")


def test_what_cannot_be_done_is_said(built, hanoi, tmp_path, monkeypatch):
    assert built("x.js")
    hanoi("trace", 3, "--program", "x.js").refused("only Python")
    Path("x.toml").write_text(
        '[[part]]\nname = "a"\nfunction = "f"\n[[part]]\nname = "b"\nfile = "*.js"'
    )
    row = json.loads(hanoi("test", "x.js", "--exercise", "x.toml", "--format", "jsonl").out)
    assert (row["a"], row["b"]) == (None, 1) and "only to Python" in row["to_check"]
    monkeypatch.setenv("PATH", "")
    assert "Install Node.js" in check_program(tmp_path / "x.js").reason
