"""Statements that can be seen to stand where they cannot do their work."""

import ast
from itertools import chain

from hanoikit.programs.code.python import Function, PythonCode
from hanoikit.programs.code.syntax import loaded_in, statements, stored_in


def left_outside(code: PythonCode, function: Function) -> tuple[ast.stmt, str] | None:
    """The statement right after a function, and a parameter of it that only the function knows."""
    top_level = statements(code.module)
    after = next((node for node in top_level if node.lineno > function.node.lineno), None)
    if function.node not in top_level or not after or _is_a_definition(after):
        return None
    known = {name for node in top_level if not _is_a_definition(node) for name in stored_in(node)}
    unknown = loaded_in(after) - known
    return next(((after, name) for name in function.parameters if name in unknown), None)


def _is_a_definition(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef)


def under_the_base_case(code: PythonCode, function: Function) -> ast.stmt | None:
    """In `if n == 0:` with a bare `return`, the first statement after that or with a recursion."""
    match code.base_case(function):
        case ast.If(ast.Compare(ast.Name(), [ast.Eq() | ast.Lt() | ast.LtE()]), body):
            for index, leaving in enumerate(body):
                if isinstance(leaving, ast.Return) and not leaving.value:
                    recurring = (node for node in body if function in code.reached_from(node))
                    return next(chain(body[index + 1 :], recurring), None)
    return None
