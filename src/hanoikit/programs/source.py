"""What a program's source tells about its functions, and about the uses of their parameters."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hanoikit.programs.script import parse

if TYPE_CHECKING:
    from hanoikit.programs.outline import Outline

SIZE_NAMES = re.compile(r"(?i)^(?:n|size|height|count|amount|total)$|dis[ck]|(?<!st)ring|^num|^n_")
ROLE_NAMES = {
    "source": "source src start from fr frm origin orig origen origem begin beg initial",
    "spare": "spare aux auxiliary auxiliar auxilliary auxillary tmp temp temporary via helper "
    "help extra buffer other using intermediate",
    "target": "target tgt to dest destination dst end goal final finish destino ziel",
}
LOOPS = ast.For, ast.While, ast.comprehension


def role_of(name: object) -> str | None:
    """Whether a name such as `from_rod` or `auxPeg` says source, target or spare."""
    words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
    words |= {re.sub("(?:peg|rod|pole|tower)$", "", word) for word in words}
    roles = [role for role, names in ROLE_NAMES.items() if words.intersection(names.split())]
    return roles[0] if len(roles) == 1 else None


def name_of(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def calls_in(node: ast.AST) -> Iterator[ast.Call]:
    return (inner for inner in ast.walk(node) if isinstance(inner, ast.Call))


def has_loop(node: ast.AST) -> bool:
    return any(isinstance(inner, LOOPS) for inner in ast.walk(node))


@dataclass(frozen=True, eq=False)
class Function:
    node: ast.FunctionDef
    name: str  # A constructor goes by the name of its class.
    owner: str | None  # The class of a method.
    is_nested: bool

    @cached_property
    def parameters(self) -> list[str]:
        names = [one.arg for one in (*self.node.args.posonlyargs, *self.node.args.args)]
        return names[1:] if names[:1] in (["self"], ["cls"]) else names

    @cached_property
    def defaults(self) -> dict[str, ast.expr]:
        return dict(zip(self.parameters[::-1], self.node.args.defaults[::-1], strict=False))

    @property
    def is_empty(self) -> bool:
        """A stub, which is still to be written."""
        stubs = ast.Pass, ast.Raise, ast.Constant, type(None)
        return all(isinstance(getattr(node, "value", node), stubs) for node in self.node.body)

    def arguments(self, call: ast.Call) -> dict[str, ast.expr]:
        """What a call of this function passes for each parameter."""
        named = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        return dict(zip(self.parameters, call.args, strict=False)) | named


@dataclass(frozen=True, eq=False)
class Source:
    text: str
    lines: Mapping[int, str]
    cells: Mapping[int, str]  # Of a notebook: the first line of each, and its name.
    pieced: ast.Module | None = None  # For a function, which has no text of its own.
    outline: "Outline | None" = None  # For another language, which has only its lines here.

    @classmethod
    def of(cls, text: str, cells: Mapping[int, str] | None = None) -> "Source":
        text = re.sub(r"\r\n?", "\n", text)
        return cls(text, dict(enumerate(text.split("\n") if text else (), 1)), cells or {})

    @cached_property
    def module(self) -> ast.Module:
        """Raises SyntaxError as Python would."""
        return self.pieced or parse(self.text)

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {it: node for node in ast.walk(self.module) for it in ast.iter_child_nodes(node)}

    @cached_property
    def functions(self) -> dict[int, Function]:
        """By their first lines, in order."""
        found = {}
        for node, parent in self.parents.items():
            if isinstance(node, ast.FunctionDef):
                name, owner = node.name, parent.name if isinstance(parent, ast.ClassDef) else None
                name, owner = (owner, None) if owner and name == "__init__" else (name, owner)
                first = min([node.lineno, *(it.lineno for it in node.decorator_list)])
                found[first] = Function(node, name, owner, isinstance(parent, ast.FunctionDef))
        return dict(sorted(found.items()))

    def named(self, name: str) -> Function | None:
        """A later definition replaces an earlier one, but a method does not replace a function."""
        found = [it for it in self.functions.values() if name in (it.name, f"{it.owner}.{it.name}")]
        return min(found[::-1], key=lambda it: (it.is_nested, bool(it.owner)), default=None)

    def is_bound(self, name: str) -> bool:
        """Whether anything in the source may give this name a value."""
        return not {name, "*"}.isdisjoint(self._bound)

    @cached_property
    def _bound(self) -> set[object]:
        defined = {getattr(it, "asname", None) or getattr(it, "name", "") for it in self.parents}
        return {*defined, *stored_in(self.module)}

    def meant_by(self, node: ast.AST) -> list[Function]:
        name, is_method = name_of(node), isinstance(node, ast.Attribute)
        found = (it for it in self.functions.values() if it.name == name)
        return [it for it in found if bool(it.owner) == is_method and not hasattr(list, name)]

    def reached_from(self, node: ast.AST) -> list[Function]:
        """The functions that it calls or hands on, directly or not."""
        found = self._called(node)
        for caller in found:
            found += [it for it in self._callees[caller] if it not in found]
        return found

    def _called(self, node: ast.AST) -> list[Function]:
        variables = {it.arg for it in ast.walk(node) if isinstance(it, ast.arg)} | stored_in(node)
        handed = (it for call in calls_in(node) for it in (*call.args, *call.keywords))
        values = (it.value if isinstance(it, ast.keyword) else it for it in handed)
        uses = [it for it in values if name_of(it) not in variables]
        uses += (call.func for call in calls_in(node))
        return list(dict.fromkeys(function for it in uses for function in self.meant_by(it)))

    @cached_property
    def _callees(self) -> dict[Function, list[Function]]:
        return {function: self._called(function.node) for function in self.functions.values()}

    @cached_property
    def recursive(self) -> set[Function]:
        return {it for it in self.functions.values() if it in self.reached_from(it.node)}

    def repeats(self, node: ast.AST) -> bool:
        """Whether it leads to a loop or a recursion, as a solver must."""
        reached = self.reached_from(node)
        return has_loop(node) or any(it in self.recursive or has_loop(it.node) for it in reached)

    @cached_property
    def possible_solvers(self) -> list[Function]:
        """What is given a number of disks or three stacks, and repeats something."""

        def is_given_disks(function: Function) -> bool:
            maker = self.named(function.owner or "")
            is_sized = self.size_of(function) or (maker and self.size_of(maker))
            has_stacks = any("indexed" in self.uses(function, it) for it in function.parameters)
            has_pegs = len(function.parameters) > 2 and (has_stacks or function in self.recursive)
            return bool(is_sized or has_pegs) and not function.name.startswith("__")

        given = list(filter(is_given_disks, self.functions.values()))
        begun = [it for it in given if len(it.parameters) > 3 or self.base_case(it) or it.is_empty]
        alone = given if len(self.functions) == 1 and not self.repeats(self.module) else []
        return [it for it in given if self.repeats(it.node)] or begun or alone

    def size_of(self, function: Function) -> str | None:
        """The parameter that is the number of disks. Without any sign, it is the first."""

        def merit(name: str) -> int:
            uses = self.uses(function, name)
            signs = {"shrinks": 9, "decrease": 2, "compare": 1, "swapped": -9, "counter": -3}
            is_no_number = bool(uses & {"pop", "append", "object", "lists", "indexed", "called"})
            merit = sum(signs.get(use, 0) for use in uses) + 2 * bool(SIZE_NAMES.search(name))
            return merit - 20 * is_no_number - 3 * bool(role_of(name))

        best = max(function.parameters, key=merit, default=None)
        is_first = function.parameters[:1] == [best] and best not in function.defaults
        return best if best and merit(best) + is_first > 0 else None

    def uses(self, function: Function, parameter: str) -> set[str]:
        """What is done with a parameter, here and wherever it is passed on to."""
        own, passed_on = self._uses
        found, uses = [(function, parameter)], set()
        for place in found:
            uses |= own[place]
            found += [other for other in passed_on[place] if other not in found]
        recurring = [it for it, _ in found if it in self.recursive]
        return uses | {"swapped"} if len({*recurring}) < len(recurring) else uses

    @cached_property
    def _uses(self) -> tuple[Mapping["Place", set[str]], Mapping["Place", list["Place"]]]:
        uses, passed = defaultdict(set), defaultdict(list)
        for function in self.functions.values():
            for node in ast.walk(function.node):
                if isinstance(node, ast.Name) and node.id in function.parameters:
                    uses[function, node.id].add(self._use(node))
            for call in calls_in(function.node):
                for other in self.meant_by(call.func):
                    for parameter, value in other.arguments(call).items():
                        match value:
                            case ast.Name(id=name):
                                passed[function, name].append((other, parameter))
                            case ast.BinOp(ast.Name(id=name), ast.Sub(), ast.Constant()):
                                uses[function, name].add("shrinks")
                            case ast.BinOp(ast.Name(id=name), ast.Add()) if name == parameter:
                                uses[function, name].add("counter")
        return uses, passed

    def _use(self, name: ast.Name) -> str:
        match parent := self.parents[name]:
            case ast.Attribute(attr="pop" | "popleft"):
                return "pop"
            case ast.Attribute(attr="append" | "appendleft" | "extend" | "insert"):
                return "append"
            case ast.Attribute(attr=method):
                return "shown" if hasattr(str, method) else "object"
            case ast.Subscript(value=value, slice=key) if value is name:
                is_a_stack = hasattr(list, getattr(self.parents[parent], "attr", ""))
                return "lists" if is_a_stack or isinstance(key, ast.Name) else "indexed"
            case ast.Subscript():
                return "key"
            case ast.Call(func=function) if function is name:
                return "called"
            case ast.Call(func=ast.Name(id="len" | "enumerate")) | ast.For() | ast.comprehension():
                return "indexed"
            case ast.AugAssign(op=ast.Add(), value=ast.Constant()):
                return "counter"
            case ast.BinOp(left, ast.Sub(), ast.Constant()) if left is name:
                return "decrease"
            case ast.Call(func=ast.Name(id="range")) | ast.BinOp(op=ast.Pow() | ast.LShift()):
                return "decrease"
            case ast.BinOp(op=ast.Sub() | ast.BitXor()) | ast.BinOp(right=ast.Constant(int())):
                return "number"
            case ast.BinOp(ast.Name(), ast.Add(), ast.Name()):
                return "number"
            case ast.Compare(comparators=[*_, ast.Constant(int())]) | ast.If() | ast.UnaryOp():
                return "compare"
        return "shown"

    def base_case(self, function: Function) -> ast.If | ast.IfExp | ast.While | None:
        """The first test of the number of disks, here or in a helper that the recursion passes."""
        for one in function, *(it for it in self._callees[function] if it in self.recursive):
            size, nodes = self.size_of(one) or "?", ast.walk(one.node)
            tests = (node for node in nodes if isinstance(node, ast.If | ast.IfExp | ast.While))
            found = [node for node in tests if size in map(name_of, ast.walk(node.test))]
            if found:
                return min(found, key=lambda node: node.test.lineno)
        return None


Place = tuple[Function, str]  # A parameter.


def stored_in(node: ast.AST) -> set[str]:
    names = (it for it in ast.walk(node) if isinstance(it, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
