"""Comments, and names that tell no role, are no evidence."""

import ast
import random
import re

import pytest
from sample_programs import (
    RIGHT,
    WRONG,
)

from hanoikit.programs.code.names import SIZE_NAMES, role_of


def disguised(source, dice):
    """With docstrings and comments, and with every variable under a name that says nothing."""
    module, talk = ast.parse(source), ["input()", "the source and target", "7 moves", "argv"]
    nodes = list(ast.walk(module))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    new = {name: "".join(dice.choices("qwzxj", k=7)) for name in sorted(own - {"self"})}
    assert not any(role_of(name) or SIZE_NAMES.search(name) for name in new.values())
    for node in nodes:
        for field in ("id", "arg"):
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.FunctionDef | ast.Module):
            node.body.insert(0, ast.Expr(ast.Constant(dice.choice(talk))))
    return re.sub("$", lambda _: f"  # {dice.choice(talk)}", ast.unparse(module), flags=re.M)


@pytest.mark.parametrize("name", sorted({*RIGHT, *WRONG} - {"names in quotes", "no f"}))
def test_comments_and_idle_names_change_no_verdict(judged, name):
    source = disguised(RIGHT.get(name) or WRONG[name][0], random.Random(name))
    assert judged(source).verdict == ("passed" if name in RIGHT else "failed"), source
