"""A run as a tree of calls, each with its arguments, its line and the moves made directly in it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hanoikit.programs.source import Source
from hanoikit.programs.tracer import Event


class Made(NamedTuple):
    """A move: its number among all moves, from 0, and the line that made it."""

    number: int
    line: int


@dataclass(eq=False)
class Call:
    name: str
    arguments: dict[str, Any]
    line: int  # The line that made the call.
    steps: list["Call | Made"] = field(default_factory=list)
    result: Any = None
    returned_at: int | None = None  # None if it never ended.

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments.values()))})"

    @property
    def calls(self) -> list["Call"]:
        return [step for step in self.steps if isinstance(step, Call)]

    def walk(self) -> Iterator[tuple["Call | Made", bool]]:
        """All that is in it, in order. A call comes twice: the second time, as it is left."""
        pending: list[tuple[Call | Made, bool]] = [(step, False) for step in reversed(self.steps)]
        while pending:
            yield (visit := pending.pop())
            if isinstance(step := visit[0], Call) and not visit[1]:
                pending += [(step, True), *((inner, False) for inner in reversed(step.steps))]

    def all_calls(self) -> Iterator["Call"]:
        return (step for step, is_left in self.walk() if isinstance(step, Call) and not is_left)

    def moves(self) -> list[Made]:
        return [step for step, _ in self.walk() if isinstance(step, Made)]


def tree_of(events: Iterable[Event], moves_at: Mapping[int, list[int]]) -> Call:
    """The root stands for the program itself. `moves_at` has the moves that each event made."""
    stack = [Call("", {}, 0)]
    for index, (kind, line, value) in enumerate(events):
        if kind == "call":
            stack.append(Call(value[0], value[1], line))
            stack[-2].steps.append(stack[-1])
        elif kind == "return" and len(stack) > 1:
            call = stack.pop()
            call.result, call.returned_at = value, line
        stack[-1].steps += (Made(number, line) for number in moves_at.get(index, ()))
    return stack[0]


def share_out(call: Call, first: int, source: Source) -> None:
    """The moves that a call returns were made in it, unless an inner call returned them."""
    moves, steps, done = call.result, list["Call | Made"](), 0
    function = source.functions.get(call.name)
    line = source.move_line(function, call.returned_at or 0) if function else call.returned_at or 0
    for count, inner in enumerate(call.calls):
        part = inner.result if isinstance(inner.result, list) else []
        starts = [
            at
            for at in range(done, len(moves) - len(part) + 1)
            if moves[at : at + len(part)] == part
        ]
        if starts and isinstance(inner.result, list):
            start = starts[-1] if count and inner is call.calls[-1] else starts[0]
            steps += (Made(first + at, line) for at in range(done, start))
            share_out(inner, first + start, source)
            done = start + len(part)
        steps.append(inner)
    call.steps = [*steps, *(Made(first + at, line) for at in range(done, len(moves)))]
