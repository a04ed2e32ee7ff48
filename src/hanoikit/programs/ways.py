"""The ways to run a program as it is written: with the size typed in, or in place of its own."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from hanoikit.programs.asked import Asked
from hanoikit.programs.recording import SIZE, Job
from hanoikit.programs.script import statements
from hanoikit.programs.source import Function, Source, calls_in, name_of

ASKING = {"input", "raw_input", "stdin", "argv", "parse_args", "open", "prompt"}


class Way(NamedTuple):
    text: str
    call: str | None = None  # `n` is the number of disks.
    number: int | None = None  # The program's own, which has been replaced in the text.
    was_right: bool = False  # As it is written, for its own number.
    solver: Function | None = None  # If the call is ours.
    said: str = ""  # Our call, as it is shown.
    other_order: str | None = None  # Our call, with the same pegs in another order.
    is_sure: bool = False  # Whether any kind of peg should do.

    @property
    def passes_stacks(self) -> bool:
        return self.call != self.said

    def jobs(self, source: Source, asked: Asked) -> list[Job]:
        job = Job(0, asked.timeout, self.text, self.call, _solving(source, self))
        jobs = [job._replace(disks=it, has_variables=it == asked.watched) for it in asked.sizes]
        again = job._replace(disks=asked.typical_size)
        return [*jobs, again._replace(call=self.other_order)] if self.other_order else jobs


def asks(node: ast.AST) -> bool:
    return not ASKING.isdisjoint(map(name_of, ast.walk(node)))


def solver_calls(source: Source, node: ast.AST) -> list[ast.Call]:
    """A name that is defined nowhere may be a solver's, misspelt."""
    names = [function.name for function in source.possible_solvers]
    return [
        call
        for call in calls_in(node)
        if (name := name_of(call.func)) in names
        or (call.args and not source.is_bound(name) and get_close_matches(name, names, 1, 0.75))
    ]


def _solving(source: Source, way: Way) -> list[int]:
    """The statements that lead to a solver. Where there is none, a loop may be one."""
    solvers = {*source.possible_solvers, way.solver}
    is_loose = not any(it and source.repeats(it.node) for it in solvers)

    def leads_there(node: ast.stmt) -> bool:
        starts_tests = any(name_of(it.func) in ("main", "testmod") for it in calls_in(node))
        reached = {it for it in source.reached_from(node) if it.node.name != "__init__"}
        is_loop = is_loose and not way.call and source.repeats(node)
        misspelt = (it for it in solver_calls(source, node) if not source.meant_by(it.func))
        return bool(starts_tests or is_loop or solvers & reached or any(misspelt))

    return [index for index, node in enumerate(top_level(source)) if node and leads_there(node)]


def top_level(source: Source) -> list[ast.stmt | None]:
    """Its statements, with None for each that only defines something."""
    definitions = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
    return [None if isinstance(it, definitions) else it for it in statements(source.module)]


def with_size_replaced(source: Source, seen: Iterable[int]) -> Way | None:
    """`seen` has the likeliest numbers for its own size, the best first."""
    literals = list(_sizes_in(source))
    numbers = [number for _, number, _ in literals]
    number = next((it for it in (*seen, *numbers) if it in numbers), None)
    lines = [line.encode() for line in source.lines.values()]  # A node's columns count bytes.
    places = {(it.lineno, it.col_offset): (it, new) for it, own, new in literals if own == number}
    for (first, column), (node, new) in sorted(places.items(), key=lambda it: it[0], reverse=True):
        last = node.end_lineno or first
        whole = lines[first - 1][:column] + b"(" + new.encode() + b"\n" * (last - first) + b")"
        lines[first - 1 : last] = (whole + lines[last - 1][node.end_col_offset :]).split(b"\n")
    return Way(b"\n".join(lines).decode(), number=number) if number else None


def _sizes_in(source: Source) -> Iterator[tuple[ast.expr, int, str]]:
    """Each literal that may be the size, its number, and what takes its place."""
    tower, inside = f"range({SIZE}, 0, -1)", [ast.walk(it.node) for it in source.recursive]
    defaults = {it for one in source.functions.values() for it in one.defaults.values()}
    in_recursion = {node for nodes in inside for node in nodes} - defaults
    for node, parent in source.parents.items():
        match None if node in in_recursion else node:
            case ast.Constant(int(number)) as it if number > 0 and _may_be_size(source, it, parent):
                yield it, number, SIZE
            case ast.Call(ast.Name("range"), [ast.Constant(int(top)), ast.Constant(0), _]) as it:
                yield it, top, tower
            case ast.List([_, _, *_] as items) as it:
                disks = [getattr(item, "value", None) for item in items]
                if disks == list(range(len(disks), 0, -1)):
                    yield it, len(disks), f"list({tower})"
                elif disks == list(range(1, len(disks) + 1)):
                    yield it, len(disks), f"list({tower})[::-1]"


def _may_be_size(source: Source, literal: ast.Constant, parent: ast.AST) -> bool:
    call = source.parents[parent] if isinstance(parent, ast.keyword) else parent
    if not isinstance(call, ast.Call):
        return literal.value is not True and isinstance(
            parent, ast.Assign | ast.AnnAssign | ast.arguments
        )
    if own := source.meant_by(call.func):
        return any(it.arguments(call).get(source.size_of(it) or "") is literal for it in own)
    name = name_of(call.func)
    is_pythons = hasattr(builtins, name) or hasattr(list, name)
    return call.args[:1] == [literal] and not is_pythons
