"""What a function does with a parameter, which tells what it has to be given."""

import ast
from collections.abc import Mapping
from enum import Enum, auto


class Use(Enum):
    # As a number of disks.
    SHRUNK = auto()  # hanoi(n - 1, ...)
    COUNTED_DOWN = auto()  # n - 1, range(n), 2**n
    COMPARED = auto()  # n == 0
    CALCULATED = auto()  # 6 - source - target
    # As a running count.
    COUNTED_UP = auto()  # moves += 1
    # As a peg.
    SWAPPED = auto()  # It comes back to the same function as another parameter.
    SHOWN = auto()  # print(source), and whatever is none of the others.
    AS_KEY = auto()  # pegs[source]
    # As a stack, a board or a function.
    POPPED = auto()
    APPENDED_TO = auto()
    INDEXED = auto()  # source[-1], len(source)
    AS_ALL_STACKS = auto()  # pegs[source].pop()
    AS_OBJECT = auto()  # board.move(...)
    CALLED = auto()


AS_A_STACK = {Use.POPPED, Use.APPENDED_TO, Use.INDEXED, Use.AS_OBJECT}
AS_NO_NUMBER = {*AS_A_STACK, Use.AS_ALL_STACKS, Use.CALLED}


def use_of(name: ast.Name, parents: Mapping[ast.AST, ast.AST]) -> Use:
    """What is done with a name at one place, by the node around it."""
    match parent := parents[name]:
        case ast.Attribute(attr=method):
            return _use_of_method(method)
        case ast.Subscript(value=value, slice=key) if value is name:
            is_a_stack = hasattr(list, getattr(parents[parent], "attr", ""))
            return Use.AS_ALL_STACKS if is_a_stack or isinstance(key, ast.Name) else Use.INDEXED
        case ast.Subscript():
            return Use.AS_KEY
        case ast.Call(func=function) if function is name:
            return Use.CALLED
        case ast.Call(func=ast.Name(id="len" | "enumerate")) | ast.For() | ast.comprehension():
            return Use.INDEXED
        case ast.AugAssign(op=ast.Add(), value=ast.Constant()):
            return Use.COUNTED_UP
        case ast.BinOp(left, ast.Sub(), ast.Constant()) if left is name:
            return Use.COUNTED_DOWN
        case ast.Call(func=ast.Name(id="range")) | ast.BinOp(op=ast.Pow() | ast.LShift()):
            return Use.COUNTED_DOWN
        case ast.BinOp(op=ast.Sub() | ast.BitXor()) | ast.BinOp(right=ast.Constant(int())):
            return Use.CALCULATED
        case ast.BinOp(ast.Name(), ast.Add(), ast.Name()):
            return Use.CALCULATED
        case ast.Compare(comparators=[*_, ast.Constant(int())]) | ast.If() | ast.UnaryOp():
            return Use.COMPARED
    return Use.SHOWN


def _use_of_method(method: str) -> Use:
    if method in ("pop", "popleft"):
        return Use.POPPED
    if method in ("append", "appendleft", "extend", "insert"):
        return Use.APPENDED_TO
    return Use.SHOWN if hasattr(str, method) else Use.AS_OBJECT
