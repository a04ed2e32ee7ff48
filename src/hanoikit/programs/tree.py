"""A run as a tree of calls, each with its arguments, its line and the moves made directly in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hanoikit.programs.recording import TOP_LEVEL, Event


class Made(NamedTuple):
    """A move: its number among all moves, from 0, and the line that made it."""

    number: int
    line: int


class Assigned(NamedTuple):
    variables: dict[str, str]
    line: int


@dataclass(eq=False)
class Call:
    name: str
    function: int  # Its first line.
    arguments: dict[str, Any]
    line: int  # The line that made the call.
    steps: list["Step"] = field(default_factory=list)
    result: Any = None
    returned_at: int | None = None  # None if it never ended.
    label: str = ""  # How it is shown, if not with its arguments as they are.

    def __str__(self) -> str:
        return self.label or f"{self.name}({', '.join(map(str, self.arguments.values()))})"

    @property
    def calls(self) -> list["Call"]:
        return [step for step in self.steps if isinstance(step, Call)]

    def walk(self) -> Iterator[tuple["Step", bool]]:
        """All that is in it, in order. A call comes twice: the second time, as it is left."""
        pending: list[tuple[Step, bool]] = [(step, False) for step in reversed(self.steps)]
        while pending:
            yield (visit := pending.pop())
            if isinstance(step := visit[0], Call) and not visit[1]:
                pending += [(step, True), *((inner, False) for inner in reversed(step.steps))]

    def all_calls(self) -> Iterator["Call"]:
        return (step for step, is_left in self.walk() if isinstance(step, Call) and not is_left)

    def moves(self) -> list[Made]:
        return [step for step, _ in self.walk() if isinstance(step, Made)]

    def first_to_recur(self) -> "Call | None":
        """The first call, this or one in it, of a function that was open twice at once."""
        stack = [self]
        for step, is_left in self.walk():
            if is_left:
                stack.pop()
            elif isinstance(step, Call):
                if outer := next((it for it in stack if it.function == step.function), None):
                    return outer
                stack.append(step)
        return None


Step = Call | Made | Assigned


def tree_of(events: Iterable[Event], moves_at: Mapping[int, list[int]]) -> Call:
    """The root stands for the top level. `moves_at` has the moves that each event made."""
    calls = {TOP_LEVEL: Call("", 0, {}, 0)}
    for index, (kind, line, value, inside) in enumerate(events):
        call = calls.get(inside, calls[TOP_LEVEL])
        if kind == "call":
            calls[index] = Call(value[0], value[1], dict(value[2]), line)
            call.steps.append(calls[index])
        elif kind == "return":
            call.result, call.returned_at = value, line
        elif kind == "set":
            call.steps.append(Assigned(value, line))
        call.steps += (Made(number, line) for number in moves_at.get(index, ()))
    return calls[TOP_LEVEL]


def share_out(call: Call, first: int, line_in: Callable[[Call], int]) -> None:
    """The moves that a call returns were made in it, unless an inner call returned them."""
    moves, line, steps, done = call.result, line_in(call), list[Step](), 0
    for count, inner in enumerate(call.calls):
        part = inner.result if isinstance(inner.result, list) else []
        places = range(done, len(moves) - len(part) + 1)
        starts = [at for at in places if moves[at : at + len(part)] == part]
        if starts and isinstance(inner.result, list):
            start = starts[-1] if count and inner is call.calls[-1] else starts[0]
            steps += (Made(first + at, line) for at in range(done, start))
            share_out(inner, first + start, line_in)
            done = start + len(part)
        steps.append(inner)
    call.steps = [*steps, *(Made(first + at, line) for at in range(done, len(moves)))]
