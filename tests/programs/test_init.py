"""The names that the packages above may import."""

import ast
from pathlib import Path

import pytest

from hanoikit import programs

HOMES = [(home, name) for home, names in programs._HOMES.items() for name in names.split()]


def test_every_name_can_be_imported():
    for _, name in HOMES:
        assert getattr(programs, name) is not None
    with pytest.raises(AttributeError, match="no_such_name"):
        _ = programs.no_such_name


def test_a_type_checker_sees_the_same_names():
    module = ast.parse(Path(programs.__file__).read_text(encoding="utf-8"))
    (block,) = (
        node
        for node in module.body
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    )
    imported = [(node.module, alias.name) for node in block.body for alias in node.names]
    assert sorted(imported) == sorted((f"hanoikit.programs.{home}", name) for home, name in HOMES)
