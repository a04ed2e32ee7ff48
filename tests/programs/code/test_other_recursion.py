"""What the syntax tree tells about recursion, and what it leaves to a person."""

from pathlib import Path

import pytest

from hanoikit.programs import language_of
from hanoikit.programs.code.other_recursion import is_recursive
from hanoikit.programs.code.outline import Outline

GO = """void go(int n, int a, int b, int c) {
  if (!n) return; go(n - 1, a, c, b); printf("%d %d", a, c); go(n - 1, b, a, c); }"""
LOOP = 'void loop(int n) { for (int m = 1; m < n; m++) printf("%d", m); }'
POWER = "int power(int n) { return n ? 2 * power(n - 1) : 1; }"
IDLE = "void idle(int n, int a, int b) { if (n) { idle(n - 1, a, b); idle(n - 1, b, a); } }"
START = "go(3, 1, 2, 3);"


def with_main(functions, body):
    return f"{functions} int main() {{ {body} }}"


CPP = {
    "plain": (with_main(GO, START), True),
    "after a range check": (with_main(GO, f"if (ok) {START}"), True),
    "beside a loop": (with_main(GO + LOOP, f"loop(3); {START}"), True),
    "never called": (with_main(GO + LOOP, "loop(3);"), False),
    "a power": (with_main(POWER + LOOP, "loop(power(3));"), False),
    "idle": (with_main(IDLE + LOOP, "idle(3, 1, 2); loop(3);"), None),
    "a flag": (with_main(GO + LOOP, f"if (ok) {START} else loop(3);"), None),
    "an early return": (with_main(GO + LOOP, f"if (ok) {{ loop(3); return 0; }} {START}"), None),
    "called by dead code": (with_main(f"{GO}{LOOP} void old() {{ {START} }}", "loop(3);"), None),
    "an overload": (
        with_main("void say(int a) { say('a'); } void say(char a) { puts(a); }", "say(1);"),
        None,
    ),
    "a lambda that is handed itself": (
        with_main("", "auto go = [](auto me, int n) { if (n) me(me, n - 1); }; go(go, 3);"),
        None,
    ),
}
OTHERS = {
    "x.java": ("class P { void push(int d) { this.s.push(d); } void main() { push(1); } }", False),
    "y.java": ("class P { void to(P p) { above.to(p); } void main() { to(null); } }", None),
    "z.java": ("class P { void main() { go = n -> { go.accept(n - 1); }; go.accept(3); } }", None),
    "x.js": ("(function go(n) { if (n) { go(n - 1); console.log(n); } })(3);", None),
    "y.js": ("const go = (n, a) => { if (n) { go(n - 1, a); console.log(a); } }; go(3, 1);", True),
}


@pytest.mark.parametrize("kind", CPP)
def test_recursion_counts_only_if_it_makes_the_moves(kind):
    text, expected = CPP[kind]
    assert is_recursive(Outline(text, language_of(Path("x.cpp")))) is expected


@pytest.mark.parametrize("name", OTHERS)
def test_methods_and_lambdas(name):
    text, expected = OTHERS[name]
    assert is_recursive(Outline(text, language_of(Path(name)))) is expected
