"""The contract: all that is needed to test a program. A teacher states it, or a guess does."""

import os
import shlex
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.notation.rules import read_rules
from hanoikit.puzzle import Puzzle

SIZES, MAX_DISKS = range(1, 7), 12
SIZES_ON_MORE_PEGS = range(1, 11)  # Splitting the tower in half is right up to 8 disks.
TIMEOUT, MAX_TIMEOUT = 5, 3600  # Seconds.
TOWER = "list(range(n, 0, -1))"  # The disks on the first peg, as an invocation writes them.


class Invocation(NamedTuple):
    """The Python call with which we start a solver. In it, `n` is the number of disks."""

    code: str
    shown: str  # As a learner would write it.
    solver: str | None = None  # The function that it starts, if that is known.
    binds_pegs: bool = True  # Whether the pegs in it say where the tower has to go.
    with_other_pegs: str | None = None  # The same call, with its pegs in another order.
    ends: tuple[str, str] | None = None  # Where its tower has to go, if an earlier call shows it.


class Provided(NamedTuple):
    """A file of the teacher's, which is put beside each submission."""

    name: str
    data: bytes
    path: str = ""  # As it was given.


class Gives(StrEnum):
    """Where the moves have to appear."""

    PRINT = auto()
    RETURN = auto()
    STACKS = auto()


class CountAt(StrEnum):
    """Where the count of the moves has to be."""

    FIRST = auto()
    LAST = auto()
    RETURNED = auto()
    NONE = auto()


class Contract(NamedTuple):
    """Unless it `names_its_pegs`, C is a program's third peg, whatever it calls that."""

    # The puzzle.
    sizes: Sequence[int] = SIZES
    rules: str = "classic"
    letters: tuple[str, ...] = ("A", "B", "C")
    names_its_pegs: bool = False  # Whether the program has to use these very names.
    start: str | None = None
    goal: str | None = None

    # How the program is run. With none of these it runs as it is written, and the size is typed in.
    function: str | None = None
    call: Invocation | None = None
    more_calls: tuple[Invocation, ...] = ()  # Each is tested in its turn.
    typed: str | None = None  # Its input, with {disks} for the size.
    provided: tuple[Provided, ...] = ()
    own_size: int | None = None  # A number in its text, whose place each size takes.
    command: str | None = None  # As after --run.

    # Where its moves appear. What is left open is found out by reading.
    gives: tuple[Gives, ...] = ()
    notation: str | None = None
    count_at: CountAt | None = None

    # What else is required.
    recursion: str | None = None
    timeout: float = TIMEOUT
    is_homework: bool = False  # Then it runs among its own files, and may not use our solutions.
    is_trusted: bool = False  # Then it is not confined.
    encoding: str | None = None  # Of its files, if they are not Unicode.
    starter: str = ""  # The text that the learner was given to begin with.
    watched_size: int | None = None  # At which its variables are recorded too.

    @property
    def typical_size(self) -> int:
        return min(self.sizes, key=lambda size: abs(size - 3))

    def typed_for(self, disks: int) -> str:
        """What is typed in."""
        return (self.typed or "{disks}").replace("{disks}", str(disks)).removesuffix("\n") + "\n"

    def puzzle(self, disks: int, pegs: Sequence[str], start: str, goal: str) -> Puzzle:
        """The puzzle, with a program's own names for the pegs."""
        return _puzzle(disks, self.rules, self.letters, tuple(pegs), start, goal)

    def options(self) -> dict[str, Any]:
        """What `read_contract` takes to make a stated contract again."""
        return {
            "disks": list(self.sizes),
            "call": [call.code for call in (self.call, *self.more_calls) if call],
            "input": self.typed,
            "provide": [file.path for file in self.provided],
            "gives": list(self.gives),
            "notation": self.notation,
            "count": self.count_at,
            "function": self.function,
            "recursion": self.recursion,
            "rules": self.rules,
            "start": self.start,
            "goal": self.goal,
            "pegs": ",".join(self.letters) if self.names_its_pegs else len(self.letters),
            "run": self.command,
            "timeout": self.timeout,
            "trust": self.is_trusted,
            "encoding": self.encoding,
            "starter": self.starter,
        }


@lru_cache(maxsize=1024)  # A class asks for the same few again and again.
def _puzzle(
    disks: int, rules: str, letters: tuple[str, ...], pegs: tuple[str, ...], start: str, goal: str
) -> Puzzle:
    name = dict(zip(letters, pegs, strict=True))
    allowed = [(name[source], name[target]) for source, target in read_rules(rules, letters)]
    return Puzzle(disks, pegs=pegs, start=start, goal=goal, rules=allowed)


def command_words(template: str) -> list[str]:
    """The words of the command after --run."""
    try:
        words = shlex.split(template.replace("\\", "\\\\") if os.name == "nt" else template)
    except ValueError as error:
        raise HanoiError(f"cannot split the command after --run: {str(error).lower()}") from None
    if not any("{file}" in word for word in words):
        raise HanoiError("--run needs a command with {file} in it, such as 'java {file}'")
    if operators := {"&&", "||", "|", ";", "<", ">"}.intersection(words):
        raise HanoiError(
            f"--run uses no shell, so it cannot take {min(operators)}; put the steps in a script"
        )
    # It will run in another folder. A link stays a link, as a virtual environment's python must.
    return [str(Path(word).absolute()) if os.path.isfile(word) else word for word in words]  # noqa: PTH113
