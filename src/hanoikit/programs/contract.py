"""The contract: all that is needed to test a program. A teacher states it, or a guess does."""

import ast
import os
import shlex
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.notation.names import as_python, find_peg, read_pegs, whole_number
from hanoikit.notation.rules import read_rules, write_rules
from hanoikit.puzzle import Puzzle
from hanoikit.reading.decoding import known_encoding
from hanoikit.words import quoted

SIZES, MAX_DISKS = range(1, 7), 12
TIMEOUT, MAX_TIMEOUT = 5, 3600  # Seconds.
TOWER = "list(range(n, 0, -1))"  # The disks on the first peg, as an invocation writes them.


class Invocation(NamedTuple):
    """The Python call with which we start a solver. In it, `n` is the number of disks."""

    code: str
    shown: str  # As a learner would write it.
    solver: str | None = None  # The function that it starts, if that is known.
    binds_pegs: bool = True  # Whether the pegs in it say where the tower has to go.
    with_other_pegs: str | None = None  # The same call, with its pegs in another order.


class Contract(NamedTuple):
    """Pegs go by their letters: C is a program's third peg, whatever it calls that."""

    # The puzzle.
    sizes: Sequence[int] = SIZES
    rules: str = "classic"
    letters: tuple[str, ...] = ("A", "B", "C")
    start: str | None = None
    goal: str | None = None

    # How the program is run. With none of these it runs as it is written, and the size is typed in.
    function: str | None = None
    call: Invocation | None = None
    own_size: int | None = None  # A number in its text, whose place each size takes.
    command: str | None = None  # As after --run.

    # What else is required.
    recursion: str | None = None
    timeout: float = TIMEOUT
    is_homework: bool = False  # Then it runs among its own files, and may not use our solutions.
    is_trusted: bool = False  # Then it is not confined.
    encoding: str | None = None  # Of its files, if they are not Unicode.
    watched_size: int | None = None  # At which its variables are recorded too.

    @property
    def typical_size(self) -> int:
        return min(self.sizes, key=lambda size: abs(size - 3))

    def puzzle(self, disks: int, pegs: Sequence[str], start: str, goal: str) -> Puzzle:
        """The puzzle, with a program's own names for the pegs."""
        return _puzzle(disks, self.rules, self.letters, tuple(pegs), start, goal)

    def options(self) -> dict[str, Any]:
        """What `read_contract` takes to make a stated contract again."""
        return {
            "disks": list(self.sizes),
            "call": self.call and self.call.code,
            "function": self.function,
            "recursion": self.recursion,
            "rules": self.rules,
            "start": self.start,
            "goal": self.goal,
            "pegs": len(self.letters),
            "run": self.command,
            "timeout": self.timeout,
            "trust": self.is_trusted,
            "encoding": self.encoding,
        }


@lru_cache(maxsize=1024)  # A class asks for the same few again and again.
def _puzzle(
    disks: int, rules: str, letters: tuple[str, ...], pegs: tuple[str, ...], start: str, goal: str
) -> Puzzle:
    name = dict(zip(letters, pegs, strict=True))
    allowed = [(name[source], name[target]) for source, target in read_rules(rules, letters)]
    return Puzzle(disks, pegs=pegs, start=start, goal=goal, rules=allowed)


def read_contract(disks: int | Iterable[int] = SIZES, **options: Any) -> Contract:
    """The contract that the options of `hanoi test` state. None leaves an option open."""
    stated = {name: as_python(value) for name, value in options.items() if value is not None}
    sizes = _read_sizes(disks)
    _check_requirements(stated)
    if "call" in stated:
        stated["call"] = _read_call(stated["call"], needs_n=len(sizes) > 1)
    stated["command"] = stated.pop("run", None)
    stated["is_trusted"] = bool(stated.pop("trust", False))
    if "encoding" in stated:
        stated["encoding"] = known_encoding(stated["encoding"])
    if whole_number(pegs := stated.pop("pegs", 3)) is None:
        raise HanoiError(f"a program names its own pegs, so --pegs is a count, not {quoted(pegs)}")
    return _with_puzzle(Contract(sizes, letters=read_pegs(pegs), **stated))


def _read_sizes(disks: int | Iterable[int]) -> list[int]:
    given = disks if isinstance(disks, Iterable) and not isinstance(disks, str) else [disks]
    sizes = {whole_number(size) or 0 for size in islice(given, 100)}
    if not sizes or not sizes <= set(range(1, MAX_DISKS + 1)):
        raise HanoiError(f"a program is tested with 1 to {MAX_DISKS} disks, not {quoted(disks)}")
    return sorted(sizes)


def _check_requirements(stated: dict[str, Any]) -> None:
    timeout, recursion = stated.get("timeout", TIMEOUT), stated.get("recursion")
    if type(timeout) not in (int, float) or not 0 < timeout <= MAX_TIMEOUT:
        raise HanoiError(
            f"the timeout is a number of seconds up to {MAX_TIMEOUT:,}, not {quoted(timeout)}"
        )
    if recursion not in (None, "required", "forbidden"):
        raise HanoiError(f"--recursion is required or forbidden, not {quoted(recursion)}")
    if "run" in stated:
        command_words(str(stated["run"]))
        if others := sorted(stated.keys() & {"call", "function", "recursion"}):
            raise HanoiError(f"--{others[0]} needs a program's source; leave out it or --run")
    function = stated.get("function")
    if function is not None and not str(function).replace(".", "").isidentifier():
        raise HanoiError(f"--function needs a name, such as hanoi, not {quoted(function)}")


def _read_call(call: object, needs_n: bool) -> Invocation:
    code = str(call).strip()
    try:
        nodes = list(ast.walk(ast.parse(code, mode="eval")))
    except (SyntaxError, ValueError):
        nodes = []
    has_n = any(isinstance(node, ast.Name) and node.id == "n" for node in nodes)
    if not has_n and (needs_n or not any(isinstance(node, ast.Call) for node in nodes)):
        raise HanoiError(
            "--call needs a Python call with n as the number of disks, "
            f"such as \"hanoi(n, 'A', 'B', 'C')\", not {quoted(call)}"
        )
    return Invocation(code, shown=code)


def _with_puzzle(contract: Contract) -> Contract:
    pegs = contract.letters
    rules = write_rules(read_rules(contract.rules, pegs), pegs)
    ends = (None, None) if rules == "classic" else (pegs[0], pegs[-1])
    start, goal = (
        usual if given is None else find_peg(given, pegs)
        for given, usual in zip((contract.start, contract.goal), ends, strict=True)
    )
    if start and start == goal:
        raise HanoiError(f"the start and the goal are both {start}; give another --start or --goal")
    return contract._replace(rules=rules, start=start, goal=goal)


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
