"""Statements that can be seen to change nothing, or to stand where they cannot do their work."""

import ast
from itertools import chain

from hanoikit.programs.code.python import Function, PythonCode
from hanoikit.programs.code.syntax import calls_in, covers, statements, stored_in


def loaded_in(node: ast.AST) -> set[str]:
    """The variables whose values are used."""
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def statement_on(code: PythonCode, line: int) -> ast.stmt | None:
    found = (node for node in code.parents if isinstance(node, ast.stmt) and node.lineno == line)
    return next(found, None)


def blocks_around(code: PythonCode, line: int) -> list[ast.AST]:
    """The statements that hold a line, from the outermost in."""
    nodes = (node for node in code.parents if isinstance(node, ast.stmt))
    return [node for node in nodes if node.lineno < line and covers(node, line)]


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


def has_no_effect(node: ast.stmt) -> bool:
    """Whether it is like `way == -way` or `way = way`."""
    match node:
        case ast.Expr(ast.Constant() | ast.Yield() | ast.YieldFrom() | ast.Await()):
            return False
        case ast.Expr(value):
            return not any(calls_in(value)) and not stored_in(value)
        case ast.Assign([ast.Name() as target], value):
            return ast.unparse(target) == ast.unparse(value)
    return False


def variable_set_in_vain(code: PythonCode, node: ast.stmt) -> str | None:
    """The one that it sets, if nothing uses that, or if its loop's next turn sets it first."""
    if not isinstance(node, ast.Assign) or len(stored := stored_in(node)) != 1:
        return None
    (name,) = stored
    if name not in loaded_in(code.module):
        return name
    loop = code.parents[node]
    while loop in code.parents and not isinstance(loop, ast.While):
        loop = code.parents[loop]
    if not isinstance(loop, ast.While) or name in loaded_in(loop.test):
        return None
    first = loop.body[0]
    is_set_anew = first is not node and name in stored_in(first) - loaded_in(first)
    later = (other for other in code.parents if isinstance(other, ast.stmt))
    is_used = any(other.lineno > node.lineno and name in loaded_in(other) for other in later)
    return name if is_set_anew and not is_used else None
