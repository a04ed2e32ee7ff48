"""What a program's source tells about its functions, and about the uses of their parameters."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

SIZE_NAMES = re.compile(r"^(?:n|num|number|size|height|count|amount|total)$|dis[ck]|ring|^num|^n_")
COUNTER_NAMES = re.compile(r"count|depth|level|step|indent|^moves?$|^i$")
ROLE_NAMES = {
    "source": "source src start from fr frm origin orig origen origem begin beg initial",
    "target": "target tgt to dest destination dst end goal final finish destino ziel",
    "spare": "spare aux auxiliary auxiliar auxilliary auxillary tmp temp temporary via helper "
    "help extra buffer other using intermediate",
}
LIST_METHODS = {"pop": "pop", "append": "append", "extend": "append", "insert": "append"}

Definition = ast.FunctionDef | ast.AsyncFunctionDef


def role_of(name: object) -> str | None:
    """Whether a name such as `from_rod` or `auxPeg` says source, target or spare."""
    words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
    words |= {re.sub("(?:peg|rod|pole|tower)$", "", word) for word in words}
    roles = [role for role, names in ROLE_NAMES.items() if words.intersection(names.split())]
    return roles[0] if len(roles) == 1 else None


def callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def calls_in(node: ast.AST) -> Iterator[ast.Call]:
    return (inner for inner in ast.walk(node) if isinstance(inner, ast.Call))


@dataclass(frozen=True, eq=False)
class Function:
    node: Definition
    owner: str | None  # Its class.
    is_nested: bool

    @property
    def name(self) -> str:
        return self.node.name

    @cached_property
    def parameters(self) -> list[str]:
        names = [one.arg for one in (*self.node.args.posonlyargs, *self.node.args.args)]
        return names[1:] if names[:1] in (["self"], ["cls"]) else names

    @property
    def required(self) -> list[str]:
        return self.parameters[: len(self.parameters) - len(self.node.args.defaults)]

    @cached_property
    def callees(self) -> set[str]:
        return set(map(callee, calls_in(self.node)))

    def arguments(self, call: ast.Call) -> dict[str, ast.expr]:
        """What a call of this function passes for each parameter."""
        named = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        return dict(zip(self.parameters, call.args, strict=False)) | named


class Source:
    def __init__(self, module: ast.Module, lines: list[str]) -> None:
        self.module, self.lines = module, lines
        self.parents = {
            child: node for node in ast.walk(module) for child in ast.iter_child_nodes(node)
        }
        self.functions: dict[str, Function] = {}  # A constructor goes by the name of its class.
        for node in ast.walk(module):
            if isinstance(node, Definition):
                parent = self.parents[node]
                owner = parent.name if isinstance(parent, ast.ClassDef) else None
                function = Function(node, owner, isinstance(parent, Definition))
                self.functions[owner if owner and node.name == "__init__" else node.name] = function

    def line(self, number: int) -> str:
        return self.lines[number - 1].strip() if 0 < number <= len(self.lines) else ""

    def reached_from(self, function: Function) -> list[Function]:
        """The functions that it calls, directly or not."""
        found = [function]
        for caller in found:
            called = (self.functions.get(name) for name in sorted(caller.callees))
            found += [one for one in called if one and one not in found[1:]]
        return list(dict.fromkeys(found[1:]))

    def is_recursive(self, name: str) -> bool:
        function = self.functions.get(name)
        return function is not None and function in self.reached_from(function)

    def size_of(self, function: Function) -> str | None:
        """The parameter that is the number of disks."""

        def merit(name: str) -> int:
            uses = self.uses(function, name)
            is_sized = bool(SIZE_NAMES.search(name.lower()))
            return (
                3 * ("decrease" in uses) + 2 * is_sized + ("compare" in uses) - 9 * ("pop" in uses)
            )

        best = max(function.parameters, key=merit, default=None)
        return best if best and (merit(best) > 0 or function.required == [best]) else None

    def uses(self, function: Function, parameter: str) -> set[str]:
        """What is done with a parameter, here and wherever it is passed on to."""
        own, passed_on = self._uses
        found, uses = [(function, parameter)], set()
        for place in found:
            uses |= own[place]
            found += [other for other in passed_on[place] if other not in found]
        return uses

    @cached_property
    def _uses(
        self,
    ) -> tuple[
        dict[tuple[Function, str], set[str]], dict[tuple[Function, str], list[tuple[Function, str]]]
    ]:
        uses, passed = defaultdict(set), defaultdict(list)
        for function in self.functions.values():
            for node in ast.walk(function.node):
                if isinstance(node, ast.Name) and node.id in function.parameters:
                    uses[function, node.id].add(self._use(node))
                if isinstance(node, ast.Call) and (other := self.functions.get(callee(node))):
                    for parameter, value in other.arguments(node).items():
                        if isinstance(value, ast.Name):
                            passed[function, value.id].append((other, parameter))
        return uses, passed

    def _use(self, name: ast.Name) -> str:
        parent = self.parents[name]
        match parent:
            case ast.Attribute(attr=method) if method in LIST_METHODS:
                is_at_front = re.search(r"\((?:0\)|0,)", ast.unparse(self.parents[parent]))
                return "front" if is_at_front and method != "append" else LIST_METHODS[method]
            case ast.Attribute(attr=method):
                return "board" if method == "move" else "text" if hasattr(str, method) else "object"
            case ast.Subscript(value=value) if value is name:
                method = getattr(self.parents[parent], "attr", "")
                return "lists" if method in LIST_METHODS else "indexed"
            case ast.Subscript():
                return "key"
            case ast.Call(func=function) if function is name:
                return "called"
            case ast.BinOp(op=ast.Sub(), left=left, right=ast.Constant()) if left is name:
                return "decrease"
            case (
                ast.BinOp(op=ast.Sub() | ast.BitXor()) | ast.BinOp(right=ast.Constant(value=int()))
            ):
                return "number"
            case (
                ast.Compare(comparators=[*_, ast.Constant(value=int())]) | ast.If() | ast.UnaryOp()
            ):
                return "compare"
            case ast.Call(func=ast.Name(id="range")) | ast.BinOp(op=ast.Pow() | ast.LShift()):
                return "compare"
        return "shown"

    def adds_up(self, name: str) -> bool:
        """Whether a function returns a sum, as one that counts its moves does."""
        function = self.functions.get(name)
        returns = (
            (it for it in ast.walk(function.node) if isinstance(it, ast.Return)) if function else ()
        )
        return any(isinstance(node.value, ast.BinOp | ast.Name) for node in returns)

    def base_case(self, function: Function) -> int | None:
        """The line of the first test of the number of disks."""
        size = self.size_of(function)
        tests = (
            node.test
            for node in ast.walk(function.node)
            if isinstance(node, ast.If | ast.IfExp | ast.While)
        )
        lines = (
            test.lineno
            for test in tests
            if any(getattr(it, "id", 0) == size for it in ast.walk(test))
        )
        return min(lines, default=None)

    def move_line(self, function: Function, returned_at: int) -> int:
        """Where a function that returns its moves builds one: the last such line that has run."""
        lines = []
        for node in ast.walk(function.node):
            is_built = isinstance(node, ast.Tuple | ast.List | ast.JoinedStr | ast.Dict | ast.Call)
            if is_built and isinstance(node, ast.expr) and node.lineno <= returned_at:
                inside = list(ast.walk(node))
                names = [one for one in inside if isinstance(one, ast.Name)]
                if len(names) > 1 and all(name.id != function.name for name in names):
                    lines.append(node.lineno)
        return max(lines, default=returned_at)
