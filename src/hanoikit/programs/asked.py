"""What is asked of a program: the options of `hanoi test`, checked."""

import ast
import os
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hanoikit.errors import HanoiError
from hanoikit.notation.names import as_python, find_peg, read_pegs, whole_number
from hanoikit.notation.rules import read_rules, write_rules
from hanoikit.puzzle import Puzzle
from hanoikit.words import quoted

SIZES, MAX_DISKS, TIMEOUT, MAX_TIMEOUT = range(1, 7), 12, 5, 3600
RECURSION = "required", "forbidden"


class Asked(NamedTuple):
    """Pegs go by their letters: C is a program's third peg, whatever it calls that."""

    sizes: Sequence[int] = SIZES
    timeout: float = TIMEOUT
    call: str | None = None
    run: str | None = None
    function: str | None = None
    recursion: str | None = None
    rules: str = "classic"
    letters: tuple[str, ...] = ("A", "B", "C")
    start: str | None = None
    goal: str | None = None
    has_own_folder: bool = False  # Otherwise the files beside it may be other people's.
    is_homework: bool = False  # Then it runs among its own files, and may not use our solutions.
    watched: int | None = None  # The size at which the variables are recorded too.

    @property
    def typical_size(self) -> int:
        return min(self.sizes, key=lambda size: abs(size - 3))

    def puzzle(self, disks: int, pegs: Sequence[str], start: str, goal: str) -> Puzzle:
        """With a program's own names for the pegs."""
        name = dict(zip(self.letters, pegs, strict=True))
        rules = [(name[one], name[other]) for one, other in read_rules(self.rules, self.letters)]
        return Puzzle(disks, pegs=pegs, start=start, goal=goal, rules=rules)

    def flags(self) -> list[str]:
        """As they would be typed to ask the same again."""
        names = "call", "function", "recursion", "rules", "start", "goal"
        given = {name: getattr(self, name) for name in names} | {"pegs": len(self.letters)}
        usual = {"rules": "classic", "pegs": 3}
        unusual = {name: value for name, value in given.items() if value != usual.get(name)}
        return [word for name, value in unusual.items() for word in (f"--{name}", str(value))]


def ask(disks: int | Iterable[int] = SIZES, **options: Any) -> Asked:
    """Options that are None are left as they usually are."""
    given = disks if isinstance(disks, Iterable) and not isinstance(disks, str) else [disks]
    sizes = {whole_number(size) or 0 for size, _ in zip(given, range(100), strict=False)}
    if not sizes or not sizes <= set(range(1, MAX_DISKS + 1)):
        raise HanoiError(f"a program is tested with 1 to {MAX_DISKS} disks, not {quoted(disks)}")
    options = {name: as_python(value) for name, value in options.items() if value is not None}
    if whole_number(pegs := options.pop("pegs", 3)) is None:
        raise HanoiError(f"a program names its own pegs, so --pegs is a count, not {quoted(pegs)}")
    asked = _with_puzzle(Asked(sorted(sizes), letters=read_pegs(pegs), **options))
    if type(asked.timeout) not in (int, float) or not 0 < asked.timeout <= MAX_TIMEOUT:
        limit, timeout = f"{MAX_TIMEOUT:,}", quoted(asked.timeout)
        raise HanoiError(f"the timeout is a number of seconds up to {limit}, not {timeout}")
    if asked.recursion not in (None, *RECURSION):
        raise HanoiError(f"--recursion is required or forbidden, not {quoted(asked.recursion)}")
    if asked.run is not None:
        command_words(str(asked.run))
        if others := sorted(options.keys() & {"call", "function", "recursion"}):
            raise HanoiError(f"--{others[0]} needs a program's source; leave out it or --run")
    if asked.function is not None and not str(asked.function).replace(".", "").isidentifier():
        raise HanoiError(f"--function needs a name, such as hanoi, not {quoted(asked.function)}")
    if asked.call is not None and not _is_a_call(str(asked.call), needs_n=len(sizes) > 1):
        raise HanoiError(
            "--call needs a Python call with n as the number of disks, "
            f"such as \"hanoi(n, 'A', 'B', 'C')\", not {quoted(asked.call)}"
        )
    return asked._replace(call=asked.call and asked.call.strip())


def _with_puzzle(asked: Asked) -> Asked:
    pegs = asked.letters
    rules = write_rules(read_rules(asked.rules, pegs), pegs)
    ends = (None, None) if rules == "classic" else (pegs[0], pegs[-1])
    start, goal = (
        usual if given is None else find_peg(given, pegs)
        for given, usual in zip((asked.start, asked.goal), ends, strict=True)
    )
    if start and start == goal:
        raise HanoiError(f"the start and the goal are both {start}; give another --start or --goal")
    return asked._replace(rules=rules, start=start, goal=goal)


def _is_a_call(text: str, needs_n: bool) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(text.strip(), mode="eval")))
    except (SyntaxError, ValueError):
        return False
    has_n = any(getattr(node, "id", "") == "n" for node in nodes)
    return has_n or (not needs_n and any(isinstance(node, ast.Call) for node in nodes))


def command_words(template: str) -> list[str]:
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
