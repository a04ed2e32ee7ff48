"""A run as a tree of calls, each with its arguments, its line and the moves made directly in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hanoikit.programs.running.recording import TOP_LEVEL, Assigned, Entered, Event, Returned


class Made(NamedTuple):
    """A move: its number among all moves, from 0, and the line that made it."""

    number: int
    line: int


@dataclass(eq=False)
class Call:
    name: str
    function: int  # Its first line.
    arguments: dict[str, Any]
    line: int  # The line that made the call.
    acts: list["Act"] = field(default_factory=list)
    result: Any = None
    returned_at: int | None = None  # None if it never ended.
    label: str = ""  # How it is shown, if not with its arguments as they are.

    @classmethod
    def of(cls, entered: Entered) -> "Call":
        return cls(entered.name, entered.function, entered.arguments, entered.line)

    def __str__(self) -> str:
        return self.label or f"{self.name}({', '.join(map(str, self.arguments.values()))})"

    @property
    def calls(self) -> list["Call"]:
        return [act for act in self.acts if isinstance(act, Call)]

    def walk(self) -> Iterator[tuple["Act", bool]]:
        """All that is in it, in order. A call comes twice: the second time, as it is left."""
        pending: list[tuple[Act, bool]] = [(act, False) for act in reversed(self.acts)]
        while pending:
            yield (visit := pending.pop())
            if isinstance(act := visit[0], Call) and not visit[1]:
                pending += [(act, True), *((inner, False) for inner in reversed(act.acts))]

    def all_calls(self) -> Iterator["Call"]:
        return (act for act, is_left in self.walk() if isinstance(act, Call) and not is_left)

    def open_calls(self) -> list["Call"]:
        """The calls in it that have never returned, from the outermost in."""
        return [call for call in self.all_calls() if call.returned_at is None]

    def moves(self) -> list[Made]:
        return [act for act, _ in self.walk() if isinstance(act, Made)]

    def first_to_recur(self) -> "Call | None":
        """The first call, this or one in it, of a function that was open twice at once."""
        stack = [self]
        for act, is_left in self.walk():
            if is_left:
                stack.pop()
            elif isinstance(act, Call):
                if outer := next((call for call in stack if call.function == act.function), None):
                    return outer
                stack.append(act)
        return None


Act = Call | Made | Assigned  # What a call does.


def tree_of(events: Iterable[Event], moves_at: Mapping[int, list[int]]) -> Call:
    """The call that stands for the top level. `moves_at` has the moves that each event made."""
    calls = {TOP_LEVEL: Call("", 0, {}, 0)}
    for index, event in enumerate(events):
        call = calls.get(event.call, calls[TOP_LEVEL])
        if isinstance(event, Entered):
            calls[index] = Call.of(event)
            call.acts.append(calls[index])
        elif isinstance(event, Returned):
            call.result, call.returned_at = event.value, event.line
        elif isinstance(event, Assigned):
            call.acts.append(event)
        call.acts += (Made(number, event.line) for number in moves_at.get(index, ()))
    return calls[TOP_LEVEL]


def share_out(call: Call, first: int, line_in: Callable[[Call], int]) -> None:
    """Put the moves that a call returns into it, or into the inner call that returned them."""
    moves, line, acts, done = call.result, line_in(call), list[Act](), 0
    for count, inner in enumerate(call.calls):
        part = inner.result if isinstance(inner.result, list) else []
        places = range(done, len(moves) - len(part) + 1)
        starts = [at for at in places if moves[at : at + len(part)] == part]
        if starts and isinstance(inner.result, list):
            start = starts[-1] if count and inner is call.calls[-1] else starts[0]
            acts += (Made(first + at, line) for at in range(done, start))
            share_out(inner, first + start, line_in)
            done = start + len(part)
        acts.append(inner)
    call.acts = [*acts, *(Made(first + at, line) for at in range(done, len(moves)))]
