"""What the syntax tree tells about a program in another language. It cannot be watched at work."""

import re
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser

from hanoikit.programs.code.languages import Language
from hanoikit.programs.code.names import SIZE_NAMES
from hanoikit.programs.code.other_syntax import (
    LOOPS,
    Routine,
    arguments,
    around,
    as_routine,
    bare,
    field,
    holds,
    is_in_a_loop,
    items,
    line_of,
    name_in,
    text_of,
    walk,
)

QUESTIONS = re.compile(r"f?scanf(?:_s)?|cin|next(?:Int|Long|Line)?|read[Ll]ine|question|f?gets")
WAITING = re.compile(r"(?i)\w?sleep\w*|delay|set(?:Timeout|Interval)|timer|listen|getchar|read")


class UsualSolver(NamedTuple):
    """The lines of a solver that has a base case, two calls of itself, and a move between them."""

    base_case: int
    first_call: int
    move: int
    second_call: int
    single_move: int  # The line that moves a single disk, which may be in the base case.
    astray: int | None  # A call that is not for one disk fewer.


class FixedSize(NamedTuple):
    offset: int  # In bytes.
    size: int


class Outline:
    """The text may go on with that of other files, since the solver may be in one of those."""

    def __init__(self, text: str, language: Language) -> None:
        parser = Parser(Grammar(import_module(language.grammar).language()))
        self.text = text
        self.root = parser.parse(text.encode()).root_node
        self.nodes = list(walk(self.root))
        self.routines = list(filter(None, map(as_routine, self.nodes)))
        self.names = [node for node in self.nodes if node.type.endswith("identifier")]
        self.calls = [
            (call, callee)
            for call in self.nodes
            if field(call, "arguments") and (callee := self._callee_of(call))
        ]

    def _callee_of(self, call: Node) -> Routine | None:
        """`stack.push(disk)`, within a `push` of its own, is most likely another one."""
        count, name = len(arguments(call)), name_in(call)
        fitting = [
            routine
            for routine in self.routines
            if routine.name == name and len(routine.parameters) >= count
        ]
        if count < 2 and re.match(r"(?!this\b)[\w\[\]]+(?:\.|->)", text_of(call)):
            fitting = [routine for routine in fitting if not holds(routine.node, call)]
        return min(fitting, key=lambda routine: len(routine.parameters), default=None)

    def _reached(self, routine: Routine) -> list[Routine]:
        found = [routine]
        for caller in found:
            called = {callee for call, callee in self.calls if holds(caller.node, call)}
            found += [callee for callee in called if callee not in found[1:]]
        return found[1:]

    # The solver.

    @cached_property
    def recursive(self) -> dict[Routine, list[Node]]:
        """Each routine that leads back to itself and is used, with the calls that start it."""
        reached = {routine: self._reached(routine) for routine in self.routines}
        starts: dict[Routine, list[Node]] = {}
        for call, callee in self.calls:
            is_within = any(holds(routine.node, call) for routine in reached[callee])
            if callee in reached[callee] and (not is_within or callee.name == "main"):
                starts.setdefault(callee, []).append(call)
        return starts

    @cached_property
    def solver(self) -> Routine | None:
        given = (
            routine for routine in self.recursive if routine.parameters and routine.name != "main"
        )
        return max(given, key=lambda routine: len(routine.parameters), default=None)

    @property
    def solver_lines(self) -> range:
        if not self.solver:
            return range(0)
        return range(line_of(self.solver.node), self.solver.node.end_point[0] + 2)

    @property
    def _starts(self) -> list[Node]:
        return self.recursive[self.solver] if self.solver else []

    @cached_property
    def _own_calls(self) -> list[Node]:
        return [
            call
            for call, callee in self.calls
            if callee == self.solver and holds(callee.node, call)
        ]

    @property
    def recursing_lines(self) -> list[int]:
        """Where the solver calls itself."""
        return list(map(line_of, self._own_calls))

    def _passed(self, call: Node) -> dict[str, Node]:
        parameters = self.solver.parameters if self.solver else ()
        return dict(zip(parameters, arguments(call), strict=False))

    @cached_property
    def size(self) -> str | None:
        """The solver's parameter that is made smaller."""
        passed = (pair for call in self._own_calls for pair in self._passed(call).items())
        return next((name for name, value in passed if bare(value).startswith(f"{name}-")), None)

    @cached_property
    def given_pegs(self) -> dict[str, str | int]:
        """The pegs in the call that starts the solver, if they are written out there."""
        passed = self._passed(self._starts[0]) if self._starts else {}
        return {
            name: int(text) if text.isdecimal() else text[1:-1]
            for name, value in passed.items()
            if name != self.size and re.fullmatch(r"\d|(['\"]).+\1", text := text_of(value))
        }

    @property
    def is_size_changed(self) -> bool:
        """Whether the solver is started with something like n - 1."""
        sizes = (self._passed(call).get(self.size or "") for call in self._starts)
        return any(size and size.type == "binary_expression" for size in sizes)

    @cached_property
    def usual_solver(self) -> UsualSolver | None:
        if not self.solver or not self.size or not self._calls_itself_as_usual(self.size):
            return None
        first, *_, second = self._own_calls
        tests = [node for node in walk(self.solver.node) if node.type == "if_statement"]
        moves = self._moves_in(self.solver)
        between = [move for move in moves if first.end_byte <= move.start_byte < second.start_byte]
        if not tests or len(between) != 1:
            return None
        astray = (
            line_of(call)
            for call in (first, second)
            if bare(self._passed(call)[self.size]) != f"{self.size}-1"
        )
        return UsualSolver(
            base_case=line_of(tests[0]),
            first_call=line_of(first),
            move=line_of(between[0]),
            second_call=line_of(second),
            single_move=line_of(next((move for move in moves if move not in between), between[0])),
            astray=next(astray, None),
        )

    def _calls_itself_as_usual(self, size: str) -> bool:
        """Whether it does so twice, with perhaps a call for one disk between."""
        passed = [self._passed(call) for call in self._own_calls]
        if len(passed) not in (2, 3) or len(set(map(len, passed))) > 1:
            return False
        return all(bare(middle[size]) == "1" for middle in passed[1:-1])

    def _moves_in(self, solver: Routine) -> list[Node]:
        """The statements that use two of its pegs, but for its first and last call of itself."""
        first, *_, second = self._own_calls
        pegs = set(solver.parameters) - {self.size}
        return [
            node
            for node in walk(solver.node)
            if node.type == "expression_statement" and len(pegs & {*map(text_of, walk(node))}) > 1
            if not (holds(node, first) or holds(node, second))
        ]

    @property
    def may_solve_twice(self) -> bool:
        starts = [call for calls in self.recursive.values() for call in calls]
        leading = [call for call, callee in self.calls if self.solver in self._reached(callee)]
        outside = [call for call in leading if call not in self._own_calls]
        callees = [(name_in(call), len(arguments(call))) for call in outside]
        is_twice = len(starts) > 1 or len(set(callees)) < len(callees)
        return not self.solver or is_twice or any(map(is_in_a_loop, outside))

    # Where its size comes from.

    @cached_property
    def fixed_sizes(self) -> list[FixedSize]:
        """Each number in the text that becomes the size. 0 and 1 are no sizes."""
        values = self._named_values()
        sizes = (
            [self.size] if self.size else [name for name, _ in values if SIZE_NAMES.search(name)]
        )
        found = set()
        for size in sizes:
            for value in (value for name, value in values if name == size):
                if number := re.fullmatch(
                    r"([(\s]*)([2-9]|[1-9]\d)[)\s]*(?://.*)?", text_of(value)
                ):
                    found.add(FixedSize(value.start_byte + number.end(1), int(number[2])))
                elif name_in(value) not in sizes:
                    sizes.append(name_in(value))
        return [] if self.questions else sorted(found)

    def _named_values(self) -> list[tuple[str, Node]]:
        """Each value that is given to a variable or to a parameter, with that one's name."""
        values = [
            (name_in(node), value)
            for node in self.nodes
            if (value := field(node, "right" if "assignment" in node.type else "value"))
        ]
        for call, callee in self.calls:
            values += zip(callee.parameters, arguments(call), strict=False)
        return values

    @cached_property
    def questions(self) -> list[Node]:
        asking = (name for name in self.names if QUESTIONS.fullmatch(text_of(name)))
        return [name for name in asking if name.next_sibling and name.next_sibling.type != ";"]

    @property
    def asks_again(self) -> bool:
        """Then the number that we type in may not be taken as the size, or not only once."""
        return len(self.questions) > 1 or any(map(is_in_a_loop, self.questions))

    @property
    def waits(self) -> bool:
        return any(WAITING.fullmatch(text_of(name)) for name in self.names)

    # How it is built.

    @property
    def is_well_formed(self) -> bool:
        return not self.root.has_error

    @cached_property
    def main(self) -> str | None:
        """Its class, with any package. A script has no name, and a mere function has no main."""
        if main := next(
            (routine.node for routine in self.routines if routine.name == "main"), None
        ):
            owners = [name_in(node) for node in around(main) if node.type.endswith("declaration")]
            packages = [node for node in self.nodes if node.type == "package_declaration"]
            package = [text_of(items(node)[-1]) for node in packages[:1]]
            return ".".join([*package, "$".join(reversed(owners))])
        return "" if self._is_a_script else None

    @property
    def _is_a_script(self) -> bool:
        """Whether it calls one of its routines, or has a loop, outside all of them."""
        calls = (call for call, _ in self.calls)
        is_called = any(
            not any(holds(routine.node, call) for routine in self.routines) for call in calls
        )
        return is_called or any(node.type in LOOPS for node in items(self.root))

    def file_name(self, usual: str) -> str:
        """Java wants a file to be named after its public class, and Node.js a module to say so."""
        for node in items(self.root):
            if node.type in ("import_statement", "export_statement"):
                return re.sub(r"\.js$", ".mjs", usual)
            if any(
                child.type == "modifiers" and "public" in text_of(child) for child in node.children
            ):
                return f"{name_in(node)}.java"
        return usual

    @property
    def mentioned(self) -> set[str]:
        """What may be the name of another file: a class that it lacks, or what it includes."""
        declared = {
            name_in(node)
            for node in self.nodes
            if (field(node, "name") and field(node, "body")) or field(node, "declarator", "value")
        }
        capitalised = {name for name in map(text_of, self.names) if name[:1].isupper()}
        including = r"""(?:#include|require\(|from) *["'](?:\./)?([\w-]+)"""
        return capitalised - declared | {*re.findall(including, self.text)}
