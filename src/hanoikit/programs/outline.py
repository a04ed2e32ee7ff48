"""What the syntax tree tells about a program in another language. It cannot be watched at work."""

import re
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser

from hanoikit.programs.languages import Language
from hanoikit.programs.source import SIZE_NAMES

NAMING = "name", "declarator", "property", "field", "function", "constructor", "left", "key", "type"
QUESTIONS = re.compile(r"f?scanf(?:_s)?|cin|next(?:Int|Long|Line)?|read[Ll]ine|question|f?gets")
WAITING = re.compile(r"(?i)\w?sleep\w*|delay|set(?:Timeout|Interval)|timer|listen|getchar|read")
LOOPS = "for_statement", "while_statement", "do_statement", "for_in_statement"


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _bare(node: Node) -> str:
    return re.sub(r"[\s()]", "", _text(node))


def _walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)


def _around(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def _field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def _items(node: Node | None) -> list[Node]:
    return [it for it in node.named_children if "comment" not in it.type] if node else []


def _name(node: Node) -> str:
    """The grammars share most names of fields, and those lead down to a name."""
    while node.named_children:
        node = _field(node, *NAMING) or node.named_children[-1]
    return _text(node)


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


class Function(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    node: Node


class Shape(NamedTuple):
    """The lines of the usual solver."""

    base: int
    first: int
    move: int
    second: int
    single: int  # The line that moves a single disk, which may be in the base case.
    astray: int | None  # A call that is not for one disk fewer.


class Outline:
    """The text may go on with that of other files, since the solver may be in one of those."""

    def __init__(self, text: str, language: Language) -> None:
        parser = Parser(Grammar(import_module(language.grammar).language()))
        self.nodes = list(_walk(parser.parse(text.encode()).root_node))
        self.is_well_formed = not self.nodes[0].has_error
        self.functions = list(filter(None, map(_function, self.nodes)))
        self.names = [it for it in self.nodes if it.type.endswith("identifier")]
        self.calls = [
            (call, function)
            for call in self.nodes
            if _field(call, "arguments") and (function := self._called_by(call))
        ]

    def _called_by(self, call: Node) -> Function | None:
        """`stack.push(disk)`, within a `push` of its own, is most likely another one."""
        count, name = len(_items(_field(call, "arguments"))), _name(call)
        fitting = [it for it in self.functions if it.name == name and len(it.parameters) >= count]
        if count < 2 and re.match(r"(?!this\b)[\w\[\]]+(?:\.|->)", _text(call)):
            fitting = [it for it in fitting if not _holds(it.node, call)]
        return min(fitting, key=lambda it: len(it.parameters), default=None)

    def _reached(self, function: Function) -> list[Function]:
        found = [function]
        for caller in found:
            called = {it for call, it in self.calls if _holds(caller.node, call)}
            found += [it for it in called if it not in found[1:]]
        return found[1:]

    @cached_property
    def recursive(self) -> dict[Function, list[Node]]:
        """Each function that leads back to itself and is used, with the calls that start it."""
        reached = {it: self._reached(it) for it in self.functions}
        starts: dict[Function, list[Node]] = {}
        for call, function in self.calls:
            is_within = any(_holds(it.node, call) for it in reached[function])
            if function in reached[function] and (not is_within or function.name == "main"):
                starts.setdefault(function, []).append(call)
        return starts

    @cached_property
    def solver(self) -> Function | None:
        given = (it for it in self.recursive if it.parameters and it.name != "main")
        return max(given, key=lambda it: len(it.parameters), default=None)

    @cached_property
    def own_calls(self) -> list[Node]:
        return [it for it, one in self.calls if one == self.solver and _holds(one.node, it)]

    @property
    def own_lines(self) -> list[int]:
        return list(map(line_of, self.own_calls))

    def _passed(self, call: Node) -> dict[str, Node]:
        parameters = self.solver.parameters if self.solver else ()
        return dict(zip(parameters, _items(_field(call, "arguments")), strict=False))

    @cached_property
    def size(self) -> str | None:
        """The solver's parameter that is made smaller."""
        passed = (it for call in self.own_calls for it in self._passed(call).items())
        return next((name for name, it in passed if _bare(it).startswith(f"{name}-")), None)

    @cached_property
    def given(self) -> dict[str, str | int]:
        """The pegs in the call that starts the solver, if they are written out there."""
        starts = self.recursive[self.solver] if self.solver else []
        passed = {name: _text(it) for name, it in self._passed(starts[0]).items()} if starts else {}
        pegs = {name: it for name, it in passed.items() if re.fullmatch(r"\d|(['\"]).+\1", it)}
        pegs.pop(self.size or "", None)
        return {name: int(it) if it.isdecimal() else it[1:-1] for name, it in pegs.items()}

    @property
    def is_size_changed(self) -> bool:
        """Whether the solver is started with something like n - 1."""
        sizes = (self._passed(it).get(self.size or "") for it in self.recursive[self.solver])  # type: ignore[index]
        return any(it and it.type == "binary_expression" for it in sizes)

    @cached_property
    def shape(self) -> Shape | None:
        if not (solver := self.solver) or not self.size or len(self.own_calls) not in (2, 3):
            return None
        first, *_, second = self.own_calls
        pegs = {*solver.parameters} - {self.size}
        tests = [it for it in _walk(solver.node) if it.type == "if_statement"]
        moves = [
            it
            for it in _walk(solver.node)
            if it.type == "expression_statement" and len(pegs & {*map(_text, _walk(it))}) > 1
            if not (_holds(it, first) or _holds(it, second))
        ]
        between = [it for it in moves if first.end_byte <= it.start_byte < second.start_byte]
        passed = [self._passed(it) for it in self.own_calls]
        if not tests or len(between) != 1 or len({*map(len, passed)}) > 1:
            return None
        sizes = [_bare(it[self.size]) for it in passed]
        if sizes[1:-1] not in ([], ["1"]):
            return None
        ends = (first, sizes[0]), (second, sizes[-1])
        return Shape(
            base=line_of(tests[0]),
            first=line_of(first),
            move=line_of(between[0]),
            second=line_of(second),
            single=line_of(next((it for it in moves if it not in between), between[0])),
            astray=next((line_of(it) for it, size in ends if size != f"{self.size}-1"), None),
        )

    @cached_property
    def fixed(self) -> list[tuple[int, int]]:
        """Where each number stands that becomes the size, and what it is. 0 and 1 are no sizes."""
        values = [
            (_name(node), value)
            for node in self.nodes
            if (value := _field(node, "right" if "assignment" in node.type else "value"))
        ]
        for call, function in self.calls:
            values += zip(function.parameters, _items(_field(call, "arguments")), strict=False)
        sizes = [self.size] if self.size else [it for it, _ in values if SIZE_NAMES.search(it)]
        found = set()
        for size in sizes:
            for value in (value for name, value in values if name == size):
                if number := re.fullmatch(r"([(\s]*)([2-9]|[1-9]\d)[)\s]*(?://.*)?", _text(value)):
                    found.add((value.start_byte + number.end(1), int(number[2])))
                elif _name(value) not in sizes:
                    sizes.append(_name(value))
        return [] if self.questions else sorted(found)

    @cached_property
    def questions(self) -> list[Node]:
        asking = (it for it in self.names if QUESTIONS.fullmatch(_text(it)))
        return [it for it in asking if it.next_sibling and it.next_sibling.type != ";"]

    @property
    def asks_again(self) -> bool:
        """Then the number that we type in may not be taken as the size, or not only once."""
        return len(self.questions) > 1 or any(map(_is_in_a_loop, self.questions))

    @property
    def waits(self) -> bool:
        return any(WAITING.fullmatch(_text(it)) for it in self.names)

    @property
    def may_solve_twice(self) -> bool:
        starts = [call for calls in self.recursive.values() for call in calls]
        leading = [it for it, one in self.calls if self.solver in self._reached(one)]
        outside = [it for it in leading if it not in self.own_calls]
        callees = [_name(it) + str(len(_items(_field(it, "arguments")))) for it in outside]
        is_twice = len(starts) > 1 or len({*callees}) < len(callees)
        return not self.solver or is_twice or any(map(_is_in_a_loop, outside))

    @cached_property
    def main(self) -> str | None:
        """Its class, with any package. A script has no name, and a mere function has no main."""
        for function in (it for it in self.functions if it.name == "main"):
            owners = [_name(it) for it in _around(function.node) if it.type.endswith("declaration")]
            packages = (it for it in self.nodes if it.type == "package_declaration")
            package = [_text(_items(it)[-1]) for it in packages][:1]
            return ".".join([*package, "$".join(reversed(owners))])
        calls = (call for call, _ in self.calls)
        is_called = any(not any(_holds(it.node, call) for it in self.functions) for call in calls)
        return "" if is_called or any(it.type in LOOPS for it in _items(self.nodes[0])) else None

    def file_name(self, usual: str) -> str:
        """Java wants a file to be named after its public class, and Node.js a module to say so."""
        for node in _items(self.nodes[0]):
            if node.type in ("import_statement", "export_statement"):
                return re.sub(r"\.js$", ".mjs", usual)
            if any(it.type == "modifiers" and "public" in _text(it) for it in node.children):
                return f"{_name(node)}.java"
        return usual

    @property
    def mentioned(self) -> set[str]:
        """What may be the name of another file: a class that it lacks, or what it includes."""
        declared = {_name(it) for it in self.nodes if _field(it, "name") and _field(it, "body")}
        declared |= {_name(it) for it in self.nodes if _field(it, "declarator", "value")}
        capitalised = {_text(it) for it in self.names if _text(it)[:1].isupper()}
        including = r"""(?:#include|require\(|from) *["'](?:\./)?([\w-]+)"""
        return capitalised - declared | {*re.findall(including, _text(self.nodes[0]))}


def _function(node: Node) -> Function | None:
    """One that is only handed on counts as a part of the code around it."""
    holder: Node | None = node
    while holder and not _field(holder, "parameters", "parameter"):
        holder = _field(holder, "declarator")
    if not holder or not node.parent or not _field(node, "body") or "catch" in node.type:
        return None
    if node.parent.type in ("arguments", "argument_list", "parenthesized_expression"):
        return None
    name = _name(node if _field(node, "name", "declarator") else node.parent)
    if name == "constructor" and node.parent.parent:
        name = _name(node.parent.parent)
    parameters = map(_name, _items(_field(holder, "parameters")))
    return Function(name, tuple(it for it in parameters if it != "void"), node)


def _holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte < outer.end_byte


def _is_in_a_loop(node: Node) -> bool:
    return any(it.type in LOOPS for it in _around(node))
