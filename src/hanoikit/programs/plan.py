"""How to call a program. This is told from its source alone, never from which way would pass."""

import ast
import copy
import re
from collections.abc import Iterator
from typing import NamedTuple

from hanoikit.programs.child import SIZE, WINDOWS
from hanoikit.programs.source import COUNTER_NAMES, Function, Source, callee, calls_in, role_of

ASKS = re.compile(r"\b(?:raw_)?input\b|stdin|argv|parse_args|open\(0\)")
SOLVER_NAMES = re.compile("hano|tower|toh|solve|move|torre", re.IGNORECASE)
TOWER = "list(range({0}, 0, -1))"
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom


class Plan(NamedTuple):
    module: ast.Module  # What is run first.
    call: str | None = None  # What is then called. `n` is the number of disks.
    asks: bool = False
    fixed: int | None = None  # The number in its own call, which is replaced.
    is_sure: bool = True  # Whether a crash at the first size must be the program's own fault.
    windows: tuple[str, ...] = ()  # Modules that would open one.


def plans(source: Source, call: str | None = None) -> Iterator[Plan]:
    """The ways that fit, the best first. A later one is tried only if an earlier cannot run."""
    module = _WithoutPauses().visit(copy.deepcopy(source.module))
    ast.fix_missing_locations(module)
    windows = _windows(module)
    driver = _driver(source, module)
    if call is None and any(ASKS.search(ast.unparse(node)) for node in driver):
        yield Plan(module, asks=True, windows=windows)
    elif call is None and (fixed := _with_size_replaced(source, module)):
        yield fixed._replace(windows=windows)
    definitions = ast.Module([node for node in module.body if _only_defines(source, node)], [])
    if call is not None:
        yield Plan(definitions, call, windows=windows)
    elif (solver := find_solver(source)) and (guess := call_of(source, solver)):
        yield Plan(definitions, guess[0], is_sure=guess[1], windows=windows)


class _WithoutPauses(ast.NodeTransformer):
    """`input("Press Enter")` asks for nothing."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        is_pause = isinstance(node.value, ast.Call) and callee(node.value) == "input"
        return ast.copy_location(ast.Pass(), node) if is_pause else node


def _windows(module: ast.Module) -> tuple[str, ...]:
    names = set()
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {getattr(node, "module", None) or alias.name for alias in node.names}
    found = {name for name in names if name.split(".")[0] in WINDOWS}
    return tuple(sorted(found | {name.split(".")[0] for name in found}))


def _driver(source: Source, module: ast.Module) -> list[ast.AST]:
    """The statements at the top level, and the functions without parameters that they call."""
    nodes: list[ast.AST] = [node for node in module.body if not isinstance(node, DEFINITIONS)]
    defined = {node.name: node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        for name in (
            it.id if isinstance(it, ast.Name) else getattr(it, "attr", "") for it in ast.walk(node)
        ):
            function = source.functions.get(name)
            is_main = function and (not function.required or function.name == "main")
            if function and is_main and defined.get(function.name) not in (*nodes, None):
                nodes.append(defined[function.name])
    return nodes


def _only_defines(source: Source, node: ast.stmt) -> bool:
    if isinstance(node, DEFINITIONS):
        return True
    uses_own = any(callee(call) in source.functions for call in calls_in(node))
    is_setting = isinstance(node, ast.Assign | ast.AnnAssign | ast.Try) and not uses_own
    names = {
        name.id
        for name in ast.walk(node)
        if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Load)
    }
    return is_setting and not ASKS.search(ast.unparse(node)) and not names & _asked_for(source)


def _asked_for(source: Source) -> set[str]:
    """The names that get their value from input, or from the program's own functions."""
    return {
        name.id
        for node in source.module.body
        if isinstance(node, ast.Assign)
        if ASKS.search(ast.unparse(node))
        or any(callee(it) in source.functions for it in calls_in(node))
        for target in node.targets
        for name in ast.walk(target)
        if isinstance(name, ast.Name)
    }


def _with_size_replaced(source: Source, module: ast.Module) -> Plan | None:
    """If it calls its own code once, with a fixed number, the same program for any number."""
    module = copy.deepcopy(module)
    driver = _driver(source, module)
    nodes = [node for top in driver for node in ast.walk(top)]
    sites = {
        id(call): (call, size)
        for call in nodes
        if isinstance(call, ast.Call) and (size := _size_in(source, call, nodes))
    }
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While | ast.Assert)]
    repeats = [
        call for loop in loops for part in getattr(loop, "body", [loop]) for call in calls_in(part)
    ]
    solving = [name for call, _ in sites.values() if not (name := callee(call))[0].isupper()]
    numbers = {_fixed_number(size) for _, size in sites.values()}
    if (
        len(numbers) != 1
        or len(set(solving)) < len(solving)
        or any(id(it) in sites for it in repeats)
    ):
        return None
    (number,) = numbers
    replaced = {id(size) for _, size in sites.values()}

    class Replacer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if isinstance(node, ast.Assert) and node in nodes:  # It holds only for its own number.
                return ast.copy_location(ast.Pass(), node)
            text = (
                ast.unparse(node) if isinstance(node, ast.List | ast.Call) and node in nodes else ""
            )
            if text in (str(list(range(min(number, 99), 0, -1))), f"range({number}, 0, -1)"):
                new = TOWER.format(SIZE)
            elif id(node) in replaced:
                new = SIZE if isinstance(node, ast.Constant) else f"list(range(1, {SIZE} + 1))"
            else:
                return self.generic_visit(node)
            return ast.copy_location(ast.parse(new, mode="eval").body, node)

    ast.fix_missing_locations(Replacer().generic_visit(module))
    is_sure = all(getattr(node, "value", None) != number for node in ast.walk(module))
    return Plan(module, fixed=number, is_sure=is_sure)


def _fixed_number(size: ast.Constant | ast.List) -> int:
    return len(size.elts) if isinstance(size, ast.List) else int(str(size.value))


def _size_in(
    source: Source, call: ast.Call, nodes: list[ast.AST]
) -> ast.Constant | ast.List | None:
    """The literal that gives this call its number of disks: 3, or [3, 2, 1]."""
    function = source.functions.get(callee(call))
    if function and (size := source.size_of(function)):
        values = [function.arguments(call).get(size)]
    elif function or SOLVER_NAMES.search(callee(call)):  # It takes lists, or is imported.
        values = list(call.args[: 3 if function else 1])
    else:
        return None
    for value in values:
        for _ in range(3):  # Through len(A), n - 1 and the constant that a name stands for.
            value = (
                value.args[0] if isinstance(value, ast.Call) and callee(value) == "len" else value
            )
            value = value.value if isinstance(value, ast.Subscript) else value
            value = value.left if isinstance(value, ast.BinOp) else value
            if isinstance(value, ast.Name):
                assigned = (node for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign))
                value = next(
                    (
                        it.value
                        for it in assigned
                        if re.match(rf"{value.id}(?: =|:)", ast.unparse(it))
                    ),
                    None,
                )
        if isinstance(value, ast.List | ast.Tuple | ast.Dict) and function:
            lists = (it for it in ast.walk(value) if isinstance(it, ast.List) and it.elts)
            return next((it for it in lists if isinstance(it.elts[0], ast.Constant)), None)
        if isinstance(value, ast.Constant) and type(value.value) is int and value.value > 0:
            return value
    return None


def find_solver(source: Source) -> Function | None:
    """The outermost function that is or leads to the recursion, and that can be given a size."""

    def can_be_called(function: Function) -> bool:
        asks = len(function.parameters) < 3 and ASKS.search(ast.unparse(function.node))
        is_public = not function.is_nested and not re.match("test|main$|__", function.name)
        return is_public and not asks and bool(call_of(source, function))

    def merit(function: Function) -> tuple[bool, ...]:
        reached = [function, *source.reached_from(function)]
        recursions = [one for one in reached if source.is_recursive(one.name)]
        is_called = any(
            function in source.reached_from(other) for other in callable_ if other not in reached
        )
        has_pegs = any(len(one.parameters) > 2 for one in recursions)
        return (
            has_pegs,
            not is_called,
            bool(SOLVER_NAMES.search(function.name)),
            len(function.parameters) > 2,
        )

    callable_ = list(filter(can_be_called, source.functions.values()))
    return max(callable_, key=merit, default=None)


def call_of(source: Source, function: Function, is_bound: bool = False) -> tuple[str, bool] | None:
    """A call with arguments that suit the parameters' uses, and whether all of those are known."""
    maker = source.functions.get(function.owner or "")
    own = _arguments(source, function)
    made = _arguments(source, maker) if maker and not is_bound else ([], True)
    if own is None or made is None or not re.search(r"\bn\b", " ".join(own[0] + made[0])):
        return None
    prefix = f"{function.owner}({', '.join(made[0])})." if function.owner and not is_bound else ""
    return f"{prefix}{function.name}({', '.join(own[0])})", own[1] and made[1] and not made[0]


def _arguments(source: Source, function: Function) -> tuple[list[str], bool] | None:
    size, values, pegs = source.size_of(function), {}, []
    uses = {name: source.uses(function, name) for name in function.required}
    for name, used in uses.items():
        if name == size:
            values[name] = "n"
        elif "board" in used or "called" in used:
            values[name] = "Board(n)" if "board" in used else "print"
        elif "lists" in used:
            values[name] = f"[{TOWER.format('n')}, [], []]"
        elif "append" in used and not used & {"pop", "front"}:
            values[name] = "[]"
        elif COUNTER_NAMES.search(name) and not role_of(name):
            values[name] = "0"
        else:
            pegs.append(name)
    if len(pegs) not in (0, 2, 3):
        return None
    used = {use for name in pegs for use in uses[name]}
    order = _by_role(pegs)
    names = _pegs(source, function, used, len(pegs))
    values |= dict(zip(order, names if len(order) == 3 else names[::2], strict=False))
    arguments = [values[name] for name in function.required]
    if size and size not in function.required:
        arguments.append(f"{size}=n")
    is_sure = (
        not any("lists" in it for it in uses.values())
        and not used & {"object", "key", "indexed"}
        and (not used & {"pop"} or role_of(order[0]) == "source")
    )
    return arguments, is_sure


def _by_role(pegs: list[str]) -> list[str]:
    """The source first and the target last, as far as their names tell."""
    places: list[str | None] = [None] * len(pegs)
    for name in pegs:
        place = {"source": 0, "spare": 1, "target": -1}.get(role_of(name) or "")
        if place is not None and places[place] is None:
            places[place] = name
    others = (name for name in pegs if name not in places)
    return [name or next(others) for name in places]


def _pegs(source: Source, function: Function, used: set[str], count: int) -> list[str]:
    """What to pass as the source, the spare and the target."""
    code = "".join(ast.unparse(one.node) for one in (function, *source.reached_from(function)))
    if used & {"pop", "front"}:
        return ["list(range(1, n + 1))" if "front" in used else TOWER.format("n"), "[]", "[]"]
    has_letters = re.search("'(?:A|ABC)'", ast.unparse(source.module) if "key" in used else code)
    if not has_letters and ("key" in used or re.search(r"\b3 [-^]|range\(3\)|\b0, 1, 2\b", code)):
        return ["0", "1", "2"]
    if not has_letters and (
        used & {"number", "compare"} or count == 2 or re.search(r"%d|:d\}", code)
    ):
        return ["1", "2", "3"]
    return ["'A'", "'B'", "'C'"]
