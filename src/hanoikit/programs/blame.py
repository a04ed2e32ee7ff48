"""Which line is wrong, by descent (Shapiro's algorithmic debugging).

Each call promises to move some disks from one of its arguments to another. The first call to break
its own promise is at fault, on the line that it is running. If all keep theirs, the top level has
asked for the wrong thing. The words say what a line did and what was needed, but never the cure.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from hanoikit.grading.replay import replay
from hanoikit.programs import slips
from hanoikit.programs.case import Case, is_shortest
from hanoikit.programs.recording import Stop
from hanoikit.programs.slips import Blame
from hanoikit.programs.tree import Call, Made, Step
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import Written
from hanoikit.solving.distances import way_from
from hanoikit.words import counted


class Promise(NamedTuple):
    """None stands for what is not known."""

    disks: int | None
    source: str | None
    target: str | None
    pegs: dict[str, str]  # By the names of the parameters.

    @property
    def given_twice(self) -> str | None:
        return next((peg for peg, count in Counter(self.pegs.values()).items() if count > 1), None)


def _net(moves: Sequence[Written]) -> tuple[int, str, str] | None:
    """So many disks from one peg to another, if that is all that these moves come to."""
    gains = Counter(move[2] for move in moves)
    gains.subtract(move[1] for move in moves)
    ends = sorted((gain, peg) for peg, gain in gains.items() if gain)
    return (ends[1][0], ends[0][1], ends[1][1]) if len(ends) == 2 else None


class Inquiry:
    """Into the run for one number of disks."""

    def __init__(self, case: Case, disks: int) -> None:
        self.case, self.source, self.disks = case, case.source, disks
        self.trial, self.entry = case.trial(disks), case.entry(case.trial(disks).tree)
        self.done: dict[Call, int] = {}  # How many moves came before each call.
        self.ended: list[Call] = []  # Before the first wrong move, or around it.
        stack, count = list[Call](), 0
        for step, is_left in self.trial.tree.walk():
            if isinstance(step, Made) and (count := step.number + 1) > self.trial.right:
                break
            if isinstance(step, Call) and is_left:
                self.ended.append(stack.pop())
            elif isinstance(step, Call):
                stack.append(step)
                self.done[step] = count
        self.ended += reversed(stack)

    def blame(self, stop: Stop | None) -> Blame:
        is_wrong = self.trial.right < len(self.trial.moves)
        if stop and stop.fault != "crashed":
            cause = slips.of_endless_run(self.case, self.trial.tree, stop)
            is_told = is_wrong and stop.fault != "endless_recursion"
            return cause._replace(words=f"{cause.words} {self._which_move()}") if is_told else cause
        if not stop or is_wrong:
            cause = slips.in_print(self.case, self.disks) or self._by_descent()
        else:
            opened = (it for it in self.done if it.returned_at is None and it.line)
            wrong = next(filter(self._is_impossible, opened), None)
            if not wrong or stop.error in ("NameError", "TypeError"):
                return slips.of_crash(self.case, self.disks, stop)
            cause = self._of_step(next((it for it in self.done if wrong in it.steps), None), wrong)
        then = f" Then line {stop.line} crashed: {stop}." if stop and stop.line else ""
        return cause._replace(words=cause.words + then)

    def by_place(self, stop: Stop | None) -> Blame:
        """In another language. It was right for one disk fewer, so the place tells the step."""
        case, disks, right, moves = self.case, self.disks, self.trial.right, self.trial.moves
        is_usual = case.asked.rules == "classic" and len(case.pegs) == 3
        shape = self.source.outline.shape if self.source.outline and is_usual else None
        shape = shape if shape and shape.second in self.source.lines else None
        if stop and stop.fault == "endless_recursion":
            cause = "This call is not for one disk fewer"
            cause = cause if shape and shape.astray else "This base case does not stop it"
            words = f"{cause}, so the stack overflows." if shape else "Its stack overflows."
            return Blame(shape and (shape.astray or shape.base), words)
        if stop and right == len(moves):
            return self.blame(stop)
        words, half = self._which_move(), 2 ** (disks - 1) - 1
        if not shape or not (disks == 1 or disks - 1 in case.solved) or self._is_right_inside():
            return Blame(None, words, right)
        if len(moves) != 2 * half + 1 and half and right > half and not shape.astray:
            return Blame(None, words, right)  # The base case has served for the first half.
        if len(moves) != 2 * half + 1:
            line, step = (
                shape.astray or shape.base,
                "this call" if shape.astray else "the base case",
            )
            return Blame(line, f"{words} The number of moves is wrong, by {step}.", right)
        if right == half:
            return Blame(shape.move if half else shape.single, f"{words} It is made here.", right)
        line, step = (shape.first, "before") if right < half else (shape.second, "after")
        task = f"That is the work of this call, which moves the smaller disks {step} the largest."
        return Blame(line, f"{words} {task}", right)

    def _is_right_inside(self) -> bool:
        """Then the solver may only have been given the wrong pegs, or the wrong size."""
        case, outline = self.case, self.source.outline
        moves = [(None, *move[1:]) for move in case.heard(max(case.runs)).moves]
        disks, ends = len(moves).bit_length(), (moves[0][1], moves[-1][2]) if moves else ()
        if outline and len({*outline.given.values()}) < len(outline.given):
            return True
        if disks != max(case.runs) or len({*ends} & {*case.pegs}) < 2 or self._is_only_the_disk:
            return bool(outline and outline.is_size_changed)
        return disks > 2 and is_shortest(case.asked.puzzle(disks, case.pegs, *ends), moves)

    @cached_property
    def _learnt(self) -> dict[int, set[tuple[str, str, int]]]:
        """For each function, the source, the target and the size's offset of its right calls."""
        fits = defaultdict(list)
        for trial in (self.case.trial(it) for it in self.case.solved if it <= max(self.disks, 3)):
            for call in trial.tree.all_calls():
                net = _net([trial.moves[made.number] for made in call.moves()])
                if net and call.returned_at:
                    pegs, given = self._pegs(call).items(), self._size(call)
                    ends = [[name for name, peg in pegs if peg == end] for end in net[1:]]
                    offset = 0 if given is None else net[0] - given
                    fits[call.function].append({(a, b, offset) for a in ends[0] for b in ends[1]})
        return {function: set.intersection(*some) for function, some in fits.items()}

    def _pegs(self, call: Call) -> dict[str, str]:
        return self.case.pegs_of(self.case.passed(call))

    def _recurs(self, call: Call) -> bool:
        function = self.case.function(call)
        reached = self.source.reached_from(function.node) if function else []
        return any(it in self.source.recursive for it in reached) or bool(call.first_to_recur())

    def _size(self, call: Call) -> int | None:
        """The number that a mere helper is given is a disk, and no size."""
        size = self.case.size_in(call)[1]
        is_solver = self._recurs(call) or call.function == getattr(self.entry, "function", None)
        return size if type(size) is int and is_solver else None

    def _promise(self, call: Call) -> Promise:
        pegs, size = self._pegs(call), self._size(call)
        if call.function in self._learnt:
            source, target, offset = min(self._learnt[call.function], default=("", "", 0))
            size = None if size is None else size + offset
            return Promise(size, pegs.get(source), pegs.get(target), pegs)
        ends = [*(self.case.ends_told(pegs) or pegs).values()]  # The source usually comes first.
        return Promise(size, ends[0] if ends else None, ends[1] if len(ends) == 2 else None, pegs)

    def _position(self, call: Step | None) -> Position:
        done = self.done[call] if isinstance(call, Call) else self.trial.right
        return self.trial.position_after(done)

    def _is_impossible(self, call: Call) -> bool:
        """Then whatever it does is its caller's fault."""
        disks, source, target, _ = promise = self._promise(call)
        if disks == 0 or not (source and target):
            return disks != 0 and bool(promise.given_twice)
        position, count = self._position(call), 1 if disks is None else disks
        if promise.given_twice or not 0 < count <= len(position[source]):
            return True
        return min(position[target], default=self.disks + 1) < position[source][-count]

    @cached_property
    def _is_only_the_disk(self) -> bool:
        """Whether the moves would be right, but for the numbers of their disks."""
        return is_shortest(self.trial.puzzle, [(None, *move[1:]) for move in self.trial.moves])

    def _breaks_promise(self, call: Call) -> bool:
        disks, source, target, _ = self._promise(call)
        moves = [self.trial.moves[made.number] for made in call.moves()]
        if self._is_impossible(call) or (not moves and call.result and type(call.result) is list):
            return False
        if self._is_only_the_disk and self.trial.right in (made.number for made in call.moves()):
            return disks is not None or moves[0][0] not in call.arguments.values()
        if disks is None:
            is_astray = len(moves) == 1 and target and moves[0][1:] != (source, target)
            return bool(is_astray or call is self.entry)
        if not 0 < disks <= self.disks + 1 or not moves:
            is_known = call.function in self._learnt or call is self.entry or self._pegs(call)
            return bool(moves and self.disks == 1) if disks == 0 else bool(is_known)
        ends, pegs = (source or moves[0][1], target or moves[-1][2]), self.trial.puzzle.pegs
        if not set(ends) <= set(pegs):
            return True
        if disks >= self.disks:
            return not is_shortest(self.case.asked.puzzle(disks, pegs, *ends), moves)
        # With its pegs the wrong way round, a right function breaks the rules of a variant.
        puzzle = Puzzle(disks, pegs=pegs, start=ends[0], goal=ends[1])
        return replay(puzzle, ((None, *move[1:]) for move in moves)) != (len(moves), puzzle.goal)

    def _by_descent(self) -> Blame:
        entry, right = self.entry, self.trial.right
        wrong = next((it for it in self.trial.tree.moves() if it.number == right), None)
        if not entry or (self.trial.moves and not entry.moves()):  # No call is seen to make them.
            line = wrong.line if wrong and (not entry or self.disks == 1) else None
            return Blame(line or None, self._which_move(), right)
        if lost := self.disks > 1 and slips.of_lost_moves(self.case, entry):
            return lost._replace(moves=right)
        inside = {entry, *entry.all_calls()}
        call = next((it for it in self.ended if it in inside and self._breaks_promise(it)), None)
        if not call and entry.line and (self._pegs(entry) or self._size(entry) != self.disks):
            outside = wrong if wrong not in entry.moves() else None
            return self._of_step(None, outside or entry)
        return self._in_call(call or entry, wrong)

    def _in_call(self, call: Call, wrong: Made | None) -> Blame:
        size, done = self._promise(call).disks, self.done[call]
        if found := slips.of_base_case(self.case, call, size, self._recurs(call)):
            return found._replace(moves=done, step=call)
        steps = [it for it in call.steps if isinstance(it, Made | Call) and self._matters(it)]
        running = next((it for it in steps if wrong in _moves_in(it)), None)
        function = self.case.function(call)
        if not self._recurs(call) and (not function or self.source.repeats(function.node)):
            line = slips.pushed_at(self.case, self.disks) or (running and running.line)
            return Blame(line or None, self._which_move(), self.trial.right, running or call)
        before = steps[: steps.index(running)] if running else steps
        suspects = before if len(self.case.pegs) == 3 else before[-1:]
        for idle in suspects:  # A call that has moved nothing may have had the wrong size.
            if not isinstance(idle, Call) or idle.moves() or not size or size < 2:
                continue
            if idle.result or self._promise(idle).disks != size - 1:
                return self._of_step(call, idle)
        if not running:
            words = f"The call ends here, too early. {self._need(call, None)}"
            return Blame(call.returned_at, words, self.trial.right)
        return self._of_step(call, running)

    def _matters(self, step: Call | Made) -> bool:
        return isinstance(step, Made) or bool(step.moves()) or self._recurs(step)

    def _of_step(self, caller: Call | None, step: Call | Made) -> Blame:
        moves = [self.trial.moves[made.number] for made in _moves_in(step)]
        does = f"This line moves {_in_words(moves[0])}." if moves else "This call moves nothing."
        if isinstance(step, Call):
            disks, source, target, _ = promise = self._promise(step)
            if disks is None and moves[1:]:  # Such as a function for just two disks.
                disks, source, target = _net(moves) or (None, source, target)
            _, source, target = (None, source, target) if target else _net(moves) or (0, "", "")
            if target and (disks is not None or not moves):
                what = "a disk" if disks is None else counted(disks, "disk")
                does = f"This call moves {what} from {source} to {target}."
            if twice := promise.given_twice:
                does = f"{does[:-1]}, and" if source != target else "This call"
                does += f" is given peg {twice} twice."
            if not moves and step.result and type(step.result) is list:
                does = slips.LOST
        function = self.case.function(caller) if caller else None
        words = function and slips.in_quotes(self.source, function, step.line)
        words = words or self._need(caller, step)
        done = self.done[step] if isinstance(step, Call) else self.trial.right
        return Blame(step.line or None, f"{does} {words}", done, step)

    def _need(self, caller: Call | None, step: Step | None) -> str:
        """What has to happen next, in the names that the learner has given."""
        position, puzzle = self._position(step), self.trial.puzzle
        known = {peg: name for name, peg in (self._pegs(caller) if caller else {}).items()}
        way = way_from(position, puzzle)
        if not caller and position == puzzle.start:
            if isinstance(step, Call) and self._promise(step).given_twice:
                return "The function needs different pegs."
            ends = f"from {puzzle.start.tower} to {puzzle.goal.tower}"
            return f"The function does as it is told, but the whole tower has to go {ends}."
        if not way or not way.first_move:
            return "The disks are already in place." if way else ""
        if not way.key_moves or len(puzzle.pegs) > 3:
            return f"A shortest way from here moves {_in_words(way.first_move)}."
        disk, source, target = way.key_moves[-1]
        if disk < self.disks and set(position.places[:disk]) == {source} and disk > 1:
            need = f"The {disk} smaller disks are on {source}, and have to go to"
            target = puzzle.goal.places[disk - 1]
        elif len(way.key_moves) == 1:
            need = f"{f'Disk {disk}' if disk > 1 else 'The disk'} is on {source}, and has to go to"
        else:
            (spare,) = set(puzzle.pegs) - {source, target}
            others = "disk 1 is" if disk == 2 else f"the {disk - 1} smaller disks are"
            spare += f", which this call knows as `{known[spare]}`" if spare in known else ""
            return f"Disk {disk} cannot go to {target} until {others} out of the way, on {spare}."
        names = [
            f"{peg} is `{known[peg]}`" for peg in (source, target) if known.get(peg, peg) != peg
        ]
        return f"{need} {target}." + (f" Here {' and '.join(names)}." if names else "")

    def _which_move(self) -> str:
        """For a loop, say which move went wrong and claim no more."""
        right, moves = self.trial.right, self.trial.moves
        way = way_from(self._position(None), self.trial.puzzle)
        better = way and way.first_move and _in_words(way.first_move)
        if right == len(moves):
            return f"It ends after {counted(right, 'move')}, and next needs {better or 'more'}."
        need = f"A shortest solution moves {better}." if better else "The tower was in place."
        return f"Move {right + 1} takes {_in_words(moves[right])}. {need if way else ''}".strip()


def _moves_in(step: Call | Made) -> list[Made]:
    return step.moves() if isinstance(step, Call) else [step]


def _in_words(move: Written) -> str:
    disk, source, target = move
    return f"{'a disk' if disk is None else f'disk {disk}'} from {source} to {target}"
