"""Which line is wrong, by induction.

At the smallest size that fails, the function was right for every smaller size. So look at the
outermost call. It should move n-1 disks to the spare peg, move disk n, and move the n-1 onto it.
The first of its steps that differs is the fault. The words say what a line did and what was needed,
but never how to mend it.
"""

from itertools import pairwise, zip_longest
from typing import NamedTuple

from hanoikit.methods import binary
from hanoikit.programs.answers import Answers, agrees, is_tower_moved
from hanoikit.programs.run import Stop
from hanoikit.programs.tree import Call, Made
from hanoikit.reading.answer import Written
from hanoikit.words import counted

PYTHON_2 = "This is Python 2, and the tests run Python 3."
TOO_MANY = "The disks are already in place, and this line moves on."
PYTHON_2_NAMES = "'raw_input'", "'xrange'"


class Blame(NamedTuple):
    line: int | None
    words: str
    moves: int | None = None  # How many moves were right before it.
    call: Call | None = None  # The call that is wrong, or in which the fault lies.
    is_call: bool = False


class Job(NamedTuple):
    """What a call should do."""

    disks: int
    source: str
    spare: str
    target: str

    @property
    def for_the_tower(self) -> str:
        if self.disks == 1:
            return self.for_the_largest
        ends = f"are on {self.source}, and have to go to {self.target}"
        return f"The {self.disks} smaller disks {ends}."

    @property
    def for_the_largest(self) -> str:
        disk = f"Disk {self.disks}" if self.disks > 1 else "The disk"
        return f"{disk} is on {self.source}, and has to go to {self.target}."


class Inquiry:
    """Into the run for one number of disks."""

    def __init__(self, answers: Answers, disks: int) -> None:
        self.answers, self.source = answers, answers.source
        self.tree, self.written = answers.tree(disks), answers.written(disks)
        self.outer = answers.solver_call(answers.runs[disks], self.tree)
        self.job = Job(disks, *answers.setting[:3])

    def of_wrong_moves(self) -> Blame:
        return self._by_induction() or self._of_first_wrong_move()

    def of_stop(self, stop: Stop, timeout: float) -> Blame:
        if stop.fault == "endless_recursion":
            return self._of_endless_recursion(stop)
        if stop.fault == "crashed":
            return self._of_crash(stop)
        words = f"It was still running after {timeout:g} s."
        if stop.fault == "too_much_output":
            words = "It was stopped, because it shows far more than any solution needs."
        test = self._base_case(self.outer) if self.outer else None
        if test and self.source.line(test).startswith("while"):
            return Blame(test, f"{words} The test of this loop stays true.")
        return Blame(stop.line or None, words)

    def _of_crash(self, stop: Stop) -> Blame:
        error = ": ".join(filter(None, (stop.error, stop.message))).rstrip(".")
        # A pop from an empty list, or a move that a board refuses, may follow from a wrong call.
        cause = self._by_induction() if stop.error in ("IndexError", "IllegalMove") else None
        if cause and cause.is_call:
            return cause._replace(words=f"{cause.words} Then line {stop.line} crashed: {error}.")
        is_old = stop.error == "NameError" and any(name in error for name in PYTHON_2_NAMES)
        words = f"It crashed: {error}. {PYTHON_2}" if is_old else f"It crashed: {error}."
        return Blame(stop.line or None, words, len(self.written))

    def _of_endless_recursion(self, stop: Stop) -> Blame:
        chain = [call for call in self.tree.all_calls() if call.returned_at is None]
        chain = [call for call in chain if call.name == chain[-1].name]
        name, _ = self.answers.size_of(chain[0]) if chain else (None, None)
        sizes = [size for call in chain if type(size := call.arguments.get(name or "")) is int]
        if len(sizes) < max(5, len(chain)):
            return Blame(stop.line or None, "The recursion never ends.")
        went = f"{name} went {', '.join(map(str, sizes[:4]))}, …"
        for call, (before, size) in zip(chain[1:], pairwise(sizes), strict=True):
            if size != before - 1:
                how = "skips the base case" if size < before else "makes the problem no smaller"
                words = f"This call {how}, so the recursion never ends: {went}"
                return Blame(call.line, words, None, call, is_call=True)
        if line := self._base_case(chain[0]):
            return Blame(line, f"This base case never stops the recursion: {went}")
        return Blame(chain[1].line, f"There is no base case, so this call never ends: {went}")

    def _by_induction(self) -> Blame | None:
        outer = self.outer
        function = self.source.functions.get(outer.name) if outer else None
        if not (outer and function and function.name in function.callees):
            return None
        has_all_moves = len(outer.moves()) == len(self.written)
        is_for_all_disks = self.answers.size_of(outer)[1] == self.job.disks
        return self._in_call(outer, self.job, 0) if has_all_moves and is_for_all_disks else None

    def _in_call(self, call: Call, job: Job, done: int) -> Blame | None:
        """`done` moves were made before this call, and all of them were right."""
        disks, source, spare, target = job
        if disks == 1:
            return self._in_base_case(call, job, done)
        steps = [step for step in call.steps if self._moves(step) or _recurs(step, call)]
        if not any(_recurs(step, call) for step in steps):
            words = f"This base case is taken too early: for {disks} disks, no call is made."
            return Blame(self._base_case(call), words, done, call)
        jobs = Job(disks - 1, source, target, spare), job, Job(disks - 1, spare, source, target)
        for step, needed in zip_longest(steps, jobs):
            blame = None
            if step is None:
                need = job.for_the_largest if needed is job else needed.for_the_tower
                return Blame(call.returned_at, f"The call ends here, too early. {need}", done, call)
            if needed is None and self._moves(step):
                blame = Blame(step.line, TOO_MANY, done, call)
            elif needed is job:
                blame = self._of_one_move(call, step, job, done)
            elif needed and not is_tower_moved(self._moves(step), *needed):
                return self._of_tower(call, step, job, needed, done)
            if blame:
                return blame
            done += len(self._moves(step))
        return None

    def _in_base_case(self, call: Call, job: Job, done: int) -> Blame | None:
        steps = [step for step in call.steps if self._moves(step)]
        if not steps:
            words = f"For 1 disk, the function ends without a move. {job.for_the_largest}"
            return Blame(self._base_case(call) or call.returned_at, words, done, call)
        for step in steps:
            if inner := _recurs(step, call):
                if self.answers.size_of(inner)[1] == 0:
                    words = "This base case comes too late: a call for 0 disks still moves one."
                    return Blame(self._base_case(call), words, done, inner)
                words = "This call moves a disk, when no smaller disk is left."
                return Blame(step.line, words, done, inner, is_call=True)
        extra = Blame(steps[1].line, TOO_MANY, done + 1, call) if steps[1:] else None
        return self._of_one_move(call, steps[0], job, done) or extra

    def _of_one_move(self, call: Call, step: Call | Made, job: Job, done: int) -> Blame | None:
        moves = self._moves(step)
        if len(moves) == 1 and agrees(moves[0], (job.disks, job.source, job.target)):
            return None
        if inner := _recurs(step, call):
            words = f"{self._what_it_does(inner, self._roles(call, job))} {job.for_the_largest}"
            return Blame(step.line, words, done, inner, is_call=True)
        while isinstance(step, Call) and _is_given(step, job):  # Then the helper is at fault.
            step = next(inner for inner in step.steps if self._moves(inner))
        words = f"This line moves {_in_words(moves[0])}. {job.for_the_largest}"
        return Blame(step.line, words, done, call)

    def _of_tower(
        self, call: Call, step: Call | Made, job: Job, needed: Job, done: int
    ) -> Blame | None:
        if not (inner := _recurs(step, call)):
            which = "first" if needed.source == job.source else "second"
            words = f"This line makes a move before the {which} call. {needed.for_the_tower}"
            return Blame(step.line, words, done, call)
        roles, given = self._roles(call, job), self.answers.pegs_of(inner)
        has_its_pegs = all(given.get(name) == getattr(needed, role) for name, role in roles.items())
        if roles and has_its_pegs and self.answers.size_of(inner)[1] == needed.disks:
            if (
                self._moves(inner)
                or needed.disks not in self.answers.runs
                or inner.returned_at is None
            ):
                return self._in_call(inner, needed, done)
            words = (
                f"The moves of this call are lost: nothing passes them on. {needed.for_the_tower}"
            )
            return Blame(step.line, words, done, inner, is_call=True)
        words = f"{self._what_it_does(inner, roles)} {needed.for_the_tower}"
        return Blame(step.line, words, done, inner, is_call=True)

    def _roles(self, call: Call, job: Job) -> dict[str, str]:
        """Which parameter is the source, the spare and the target."""
        roles = dict(zip(job[1:], Job._fields[1:], strict=True))
        return {
            name: roles[peg] for name, peg in self.answers.pegs_of(call).items() if peg in roles
        }

    def _what_it_does(self, call: Call, roles: dict[str, str]) -> str:
        given, size = self.answers.pegs_of(call), self.answers.size_of(call)[1]
        pegs = {role: given.get(name) for name, role in roles.items()}
        if not (pegs.get("source") and pegs.get("target") and type(size) is int):
            moves = self._moves(call)
            return (
                f"This call first moves {_in_words(moves[0])}."
                if moves
                else "This call moves nothing."
            )
        does = f"This call moves {counted(size, 'disk')} from {pegs['source']} to {pegs['target']}"
        is_doubled = size > 1 and pegs.get("spare") in (pegs["source"], pegs["target"])
        return does + (f", and uses {pegs['spare']} as its spare peg too." if is_doubled else ".")

    def _of_first_wrong_move(self) -> Blame:
        """For code of another shape, say which move went wrong and claim no more."""
        lines = {made.number: made.line for made in self.tree.moves()}
        for number, (move, right) in enumerate(zip_longest(self.written, binary(*self.job))):
            if move is None:
                words = (
                    f"It ends after {counted(number, 'move')}, and next needs {_in_words(right)}."
                )
                return Blame(None, words, number)
            if right is None or not agrees(move, right):
                need = (
                    f"A shortest solution moves {_in_words(right)}."
                    if right
                    else "The tower was in place."
                )
                words = f"Move {number + 1} takes {_in_words(move)}. {need}"
                return Blame(lines.get(number) or None, words, number)
        raise AssertionError("no move is wrong")

    def _base_case(self, call: Call) -> int | None:
        function = self.source.functions.get(call.name)
        return self.source.base_case(function) if function else None

    def _moves(self, step: Call | Made) -> list[Written]:
        return [
            self.written[it.number] for it in (step.moves() if isinstance(step, Call) else [step])
        ]


def _recurs(step: Call | Made, call: Call) -> Call | None:
    return step if isinstance(step, Call) and step.name == call.name else None


def _is_given(helper: Call, job: Job) -> bool:
    """Whether a helper that makes one move is given the right pegs, and no wrong disk."""
    given = [str(value) for value in helper.arguments.values()]
    pegs = [value for value in given if value in job[1:]]
    numbers = {value for value in given if value.lstrip("-").isdecimal()}
    return pegs[-2:] == [job.source, job.target] and numbers <= {*job[1:], str(job.disks)}


def _in_words(move: Written) -> str:
    disk, source, target = move
    return f"{'a disk' if disk is None else f'disk {disk}'} from {source} to {target}"
