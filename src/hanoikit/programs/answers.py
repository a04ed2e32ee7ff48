"""A program's runs as answers: which moves it showed, and to which puzzle."""

from collections import defaultdict
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

from hanoikit.methods import binary
from hanoikit.notation.names import folded
from hanoikit.programs import moves
from hanoikit.programs.moves import Channel, Moves, Shown
from hanoikit.programs.run import Run
from hanoikit.programs.source import COUNTER_NAMES, Source, role_of
from hanoikit.programs.tree import Call, share_out, tree_of
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Written

NUMBERINGS = (1, 0), (1, 1), (-1, 1), (-1, 0)  # From 1, from 0, and both of those from the largest.


class Setting(NamedTuple):
    """What is left to the program, and has to be the same at every size."""

    source: str
    spare: str
    target: str
    numbering: tuple[int, int] = NUMBERINGS[0]

    def renumbered(self, written: list[Written], disks: int) -> list[Written]:
        sign, offset = self.numbering
        offset += disks if sign < 0 else 0
        return [(None if disk is None else sign * disk + offset, *pegs) for disk, *pegs in written]  # type: ignore[misc]

    def is_solved_by(self, written: list[Written], disks: int) -> bool:
        return is_tower_moved(self.renumbered(written, disks), disks, *self[:3])


def agrees(move: Written, right: Written) -> bool:
    """A move need not name its disk."""
    return move in (right, (None, *right[1:]))


def is_tower_moved(written: list[Written], disks: int, *pegs: str) -> bool:
    """There is only one shortest way."""
    return len(written) == 2**disks - 1 and all(map(agrees, written, binary(disks, *pegs)))


class Answers:
    def __init__(self, runs: list[Run], source: Source, is_script: bool) -> None:
        self.runs, self.source = {run.disks: run for run in runs}, source
        self._channels = moves.OF_A_SCRIPT if is_script else moves.OF_A_CALL
        # The pegs and the wording show best in a run of a few disks that has come to its end.
        samples = sorted(runs, key=lambda run: (bool(run.stop), abs(run.disks - 4)))
        found = filter(None, (self._first_channel(run) for run in samples))
        first = next(found, None)
        self.channel: Channel | None = first[0] if first else None
        self._example: Shown | None = first[1] if first else None
        self._named = first[2] if first else Puzzle(1)
        self._outer = self.solver_call(samples[0]) if samples else None
        self._moves: dict[int, Moves] = {}

    def _first_channel(self, run: Run) -> tuple[Channel, Shown, Puzzle] | None:
        """Positions come last, since a program may print only some of them."""
        passed = [str(peg) for peg in self.passed(self.solver_call(run)).values()]
        last_resort = None
        for channel in self._channels:
            if puzzle := moves.pegs_in(shown := channel(run), run.disks, passed):
                read = Moves(shown, puzzle)
                if read.answer.length and not read.is_positions:
                    return channel, shown, puzzle
                if read.answer.length and (channel is not moves.returned or read.answer.length > 1):
                    last_resort = last_resort or (channel, shown, puzzle)
        return last_resort

    def moves(self, disks: int) -> Moves:
        if disks not in self._moves:
            self._moves[disks] = self.read(disks, self.channel or moves.printed, self._example)
        return self._moves[disks]

    def read(self, disks: int, channel: Channel, example: Shown | None = None) -> Moves:
        named = self._named
        puzzle = Puzzle(disks, pegs=named.pegs, start=named.start.tower, goal=named.goal.tower)
        return Moves(channel(self.runs[disks]), puzzle, example)

    def solver_call(self, run: Run, tree: Call | None = None) -> Call | None:
        """The outermost call of the recursion, or else the first call that is given some pegs."""
        calls = list((tree or tree_of(run.events, {})).all_calls())
        recursive = {
            name for name in {call.name for call in calls} if self.source.is_recursive(name)
        }
        return max(
            calls, key=lambda call: (len(call.arguments) > 2, call.name in recursive), default=None
        )

    def size_of(self, call: Call) -> tuple[str | None, object]:
        """The name of the call's number of disks, and its value."""
        function = self.source.functions.get(call.name)
        name = self.source.size_of(function) if function else None
        return name, call.arguments.get(name or "")

    def passed(self, call: Call | None) -> dict[str, str | int]:
        """The arguments that may be pegs."""
        return {
            name: value
            for name, value in (call.arguments.items() if call else ())
            if call and type(value) in (int, str) and name != self.size_of(call)[0]
            if str(value)[:1] not in "< " and not COUNTER_NAMES.search(name)
        }

    def pegs_of(self, call: Call | None) -> dict[str, str]:
        """The peg that each of a call's parameters stands for, if the moves use those names."""
        pegs = {folded(peg): peg for peg in self._named.pegs}
        outer = self.passed(self._outer)
        if sum(folded(value) in pegs for value in outer.values()) < min(3, max(2, len(outer))):
            return {}
        return {
            name: pegs.get(folded(value), str(value))
            for name, value in self.passed(call).items()
            if name in outer or folded(value) in pegs
        }

    @cached_property
    def setting(self) -> Setting:
        """Names that tell the roles bind. The rest is taken as suits the program best."""
        pegs, passed = self._named.pegs, self.pegs_of(self._outer)
        roles = {role_of(peg): peg for peg in pegs}
        if len(roles.keys() - {None}) < 3:
            roles = {role_of(name): peg for name, peg in passed.items() if peg in pegs}
            roles = roles if len(set(roles.values())) == len(roles) else {}
        first = next((peg for peg in passed.values() if peg in pegs), self._named.start.tower)
        orders = [
            order
            for order in permutations(pegs)
            if all(
                roles.get(role, peg) == peg
                for role, peg in zip(("source", "spare", "target"), order, strict=True)
            )
        ]

        def merit(setting: Setting) -> tuple[bool, bool, int]:
            solved = [setting.is_solved_by(self.moves(disks).written, disks) for disks in self.runs]
            return all(solved), setting.source == first, sum(solved)

        settings = (
            Setting(source, spare, target, numbering)
            for numbering, (source, spare, target) in product(NUMBERINGS, orders)
        )
        return max(settings, key=merit)

    def puzzle(self, disks: int) -> Puzzle:
        source, _, target, _ = self.setting
        pegs = self._named.pegs
        in_order = sorted(pegs) if max(map(len, pegs)) == 1 else self.setting[:3]
        return Puzzle(disks, pegs=in_order, start=source, goal=target)

    def written(self, disks: int) -> list[Written]:
        return self.setting.renumbered(self.moves(disks).written, disks)

    def tree(self, disks: int) -> Call:
        """Moves that are printed at the end were made earlier. Take a channel that shows where."""
        run, ours = self.runs[disks], self.moves(disks)
        trees = []
        for channel in dict.fromkeys(filter(None, (self.channel, *self._channels))):
            read = ours if channel is self.channel else self.read(disks, channel)
            if [move[1:] for move in read.written] == [move[1:] for move in ours.written]:
                trees.append(self._tree(run, read, channel is moves.returned))

        def detail(tree: Call) -> int:
            return sum(len(call.steps) > len(call.calls) for call in tree.all_calls())

        whole = [tree for tree in trees if len(tree.moves()) == len(ours.written)]
        return max(whole or trees or [tree_of(run.events, {})], key=detail)

    def _tree(self, run: Run, read: Moves, is_returned: bool) -> Call:
        moves_at = defaultdict(list)
        for number, index in enumerate(read.origins()):
            moves_at[index].append(number)
        tree = tree_of(run.events, moves_at)
        givers = (call for call in tree.all_calls() if call.result == read.shown.answer)
        if is_returned and isinstance(read.shown.answer, list) and (giver := next(givers, None)):
            share_out(giver, 0, self.source)
        return tree
