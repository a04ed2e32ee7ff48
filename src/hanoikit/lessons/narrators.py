"""A narrator watches the variables of a running method, and tells in words what it does."""

from collections import deque
from collections.abc import Iterator
from types import FrameType

from hanoikit import methods
from hanoikit.programs import Call, Entered, Returned, Tracer
from hanoikit.puzzle import Move
from hanoikit.words import counted, printable

Told = tuple[str, int]  # A sentence, and the line of methods.py that it is about.


class Narrator:
    LINES_A_MOVE = 3  # At least.
    LEGEND = ""
    STATE = "Variables"
    IS_STACK = False  # Whether the rows of its state come and go only at the end.

    def __init__(self) -> None:
        self.depth = 0  # How far to indent.
        self.ran = deque([0, 0], maxlen=2)  # The last two lines that have run.

    def see(self, frame: FrameType, event: str, value: object) -> Iterator[Told]:
        """Called as a trace function is: before each line, and as a frame is entered or left."""
        raise NotImplementedError

    def state(self) -> list[str]:
        """The call stack or the variables, as they are now."""
        raise NotImplementedError

    def totals(self) -> str:
        raise NotImplementedError


class Recursive(Narrator):
    """Tells of the calls that a Tracer records, in our own method or in anybody's program."""

    LINES_A_MOVE = 5
    LEGEND = "recursive(disks, source, spare, target)"
    STATE = "Call stack"
    IS_STACK = True

    def __init__(self) -> None:
        super().__init__()
        self._tracer = Tracer({methods.__file__: 0})
        self._calls: list[str] = []
        self._count = self._deepest = 0

    def see(self, frame: FrameType, event: str, value: object) -> Iterator[Told]:
        self._tracer(frame, event, value)
        while self._tracer.events:
            seen = self._tracer.events.pop(0)
            if isinstance(seen, Entered):
                yield from self.enter(Call.of(seen._replace(line=seen.line or frame.f_lineno)))
            elif isinstance(seen, Returned):
                yield from self.leave(seen.line)

    def enter(self, call: Call) -> Iterator[Told]:
        self._calls.append(printable(str(call)))
        self._count += 1
        self._deepest = max(self._deepest, len(self._calls))
        yield f"call {self._calls[-1]}", call.line
        self.depth += 1

    def leave(self, line: int) -> Iterator[Told]:
        self.depth -= 1
        yield f"return from {self._calls.pop()}", line

    def state(self) -> list[str]:
        return self._calls

    def totals(self) -> str:
        return f"{counted(self._count, 'call')}, greatest depth {self._deepest}"


class ProgramWithALoop(Recursive):
    """Its variables stand under its calls."""

    STATE = "Calls and variables"
    IS_STACK = False


class Stack(Narrator):
    LINES_A_MOVE = 7
    LEGEND = "(job, size, source, spare, target)"
    STATE = "Pending work"
    IS_STACK = True

    def __init__(self) -> None:
        super().__init__()
        self._jobs: list[str] = []
        self._pushes = self._deepest = 0

    def see(self, frame: FrameType, event: str, value: object) -> Iterator[Told]:
        pending = frame.f_locals.get("pending", [])
        if len(pending) > len(self._jobs):
            self._jobs.append("({}, {}, {}, {}, {})".format(*pending[-1]))
            self._pushes += 1
            self._deepest = max(self._deepest, len(pending))
            yield f"push {self._jobs[-1]}, height {len(pending)}", self.ran[-1]
        elif len(pending) < len(self._jobs):
            yield f"pop  {self._jobs.pop()}, height {len(pending)}", self.ran[-1]

    def state(self) -> list[str]:
        return self._jobs

    def totals(self) -> str:
        noun = "push and pop" if self._pushes == 1 else "pushes and pops"
        return f"{self._pushes:,} {noun}, greatest depth {self._deepest}"


class Iterative(Narrator):
    def __init__(self) -> None:
        super().__init__()
        self._here = self._facing = self._way = self._home = ""
        self._moves = self._blocked = 0

    def see(self, frame: FrameType, event: str, value: object) -> Iterator[Told]:
        names = frame.f_locals
        if event == "line" and "direction" in names:
            here, direction = names["here"], names["direction"]
            if not self._here:
                yield self._turn(f"stand at {here}", frame)
            elif here != self._here:
                self._blocked += 1
                giving, taking = names["stacks"][self._here], names["stacks"][here]
                why = (
                    f"disk {giving[-1]} is larger than disk {taking[-1]}"
                    if giving
                    else f"{self._here} is empty"
                )
                yield f"blocked from {self._here} to {here}: {why}", self.ran[-2]
                yield self._turn(f"walk to {here}", frame)
            elif direction[here] != self._facing:
                self._moves += 1
                yield self._turn(f"turn round at {here}", frame)

    def _turn(self, action: str, frame: FrameType) -> Told:
        names = frame.f_locals
        self._here, self._facing = names["here"], names["direction"][names["here"]]
        self._way, self._home = (
            "clockwise" if names[name] is names["clockwise"] else "anticlockwise"
            for name in ("direction", "home")
        )
        return f"{action}, face {self._facing} ({self._way})", self.ran[-1]

    def state(self) -> list[str]:
        return [
            f"here = {self._here}",
            f"direction = {self._way}, facing {self._facing}",
            f"home = {self._home}",
        ]

    def totals(self) -> str:
        tries = self._moves + self._blocked
        noun = "try" if tries == 1 else "tries"
        return f"{tries:,} {noun} ({self._blocked:,} blocked), greatest depth 1"


class Binary(Narrator):
    def __init__(self) -> None:
        super().__init__()
        self._variables: list[str] = []
        self._number = 0

    def see(self, frame: FrameType, event: str, value: object) -> Iterator[Told]:
        names = frame.f_locals
        if "pegs" in names and not self._variables:
            self._variables = [f"pegs = {', '.join(names['pegs'])}"]
            yield "number the pegs: 0 is {}, 1 is {}, 2 is {}".format(*names["pegs"]), self.ran[-1]
        if event == "return" and isinstance(value, Move):
            number, bit, width = names["number"], names["lowest_bit"], min(names["disks"], 16)
            self._number = number
            self._variables[1:] = [
                f"number = {number:0{width}b} ({number})",
                f"lowest_bit = {bit:0{width}b} ({bit})",
                f"disk = {value.disk}",
            ]
            yield f"bits {number:0{width}b}: the lowest 1 is disk {value.disk}", self.ran[-2]
            source, target = (number - bit) % 3, (number + bit) % 3
            yield (
                f"from ({number}-{bit}) % 3 = {source}, to ({number}+{bit}) % 3 = {target}",
                self.ran[-1],
            )

    def state(self) -> list[str]:
        return self._variables

    def totals(self) -> str:
        return f"{counted(self._number, 'number')} counted, greatest depth 1"


NARRATORS = {
    narrator.__name__.lower(): narrator for narrator in (Recursive, Iterative, Stack, Binary)
}
