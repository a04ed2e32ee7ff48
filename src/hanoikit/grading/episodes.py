"""An episode: an answer that is played in turns. An illegal move is refused, and play goes on."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from hanoikit.board import Board
from hanoikit.errors import IllegalMove
from hanoikit.grading.replay import replay
from hanoikit.grading.report import EpisodeReport, Evidence, Remark, Report
from hanoikit.grading.verdict import report_on
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import Answer, Row, Written
from hanoikit.reading.by_notation import source_of
from hanoikit.reading.tries import Turn
from hanoikit.solving.distances import way_from
from hanoikit.words import counted


class Try(NamedTuple):
    message: int
    move: Written
    before: Position
    refusal: str = ""


class Episode:
    def __init__(self, puzzle: Puzzle, turns: Sequence[Turn]) -> None:
        self.puzzle, self.tries = puzzle, list[Try]()
        self._board = Board(puzzle)
        for turn in turns:
            if not self._only_sums_up(turn):
                for move in turn.moves:
                    self._play(move, turn.message)

    @property
    def position(self) -> Position:
        return self._board.position

    def _play(self, move: Written, message: int) -> None:
        (disk, source, target), before = move, self.position
        if not source:  # A stated notation has left it out.
            source = source_of(disk, target, dict(enumerate(before.places, 1)))
        try:
            self._board.move(source, target, disk=disk)
            self.tries.append(Try(message, (disk, source, target), before))
        except IllegalMove as refusal:
            self.tries.append(Try(message, (disk, source, target), before, str(refusal)))

    def _only_sums_up(self, turn: Turn) -> bool:
        """Whether the game is won, and this turn only repeats how."""
        if self.position != self.puzzle.goal:
            return False
        made = [one.move[2] for one in self.tries if not one.refusal]
        return [target for _, _, target in turn.moves] == made

    def report(self, read_as: str) -> Report:
        numbered = dict(enumerate(self.tries, 1))
        legal = [number for number, one in numbered.items() if not one.refusal]
        refused = [number for number, one in numbered.items() if one.refusal]
        moves = [numbered[number].move for number in legal]
        made = Answer(partial(iter, moves), len(moves), read_as)
        as_made = report_on(self.puzzle, made)
        remarks = [Remark(self._outcome(as_made, len(refused)))]
        remarks += [self._refusal(number) for number in refused[:1]]
        fields: dict[str, Any] = vars(as_made) | {
            "verdict": "suboptimal" if as_made.solved and refused else as_made.verdict,
            "reason": " ".join(remark.sentence for remark in remarks),
            "length": len(self.tries),
            "first_illegal": refused[0] if refused else None,
            "first_detour": as_made.first_detour and legal[as_made.first_detour - 1],
            "illegal_moves": len(refused),
            "good_moves": self._good_moves(),
        }
        return EpisodeReport(**fields)._based_on(Evidence(remarks, self._rows, self.puzzle, made))

    def _outcome(self, as_made: Report, refused: int) -> str:
        tries = f"{counted(len(self.tries), 'move')}, with {refused or 'none'} refused"
        if not as_made.solved:
            to_go = f", and at least {as_made.remaining:,} to go" if as_made.remaining else ""
            return f"The game does not end at the goal, after {tries}{to_go}."
        if as_made.optimum is None:
            return f"Solved in {tries}."
        fewest = "the fewest possible" if as_made.proven else "the fewest known"
        return f"Solved in {tries}; {fewest} is {as_made.optimum:,}."

    def _refusal(self, number: int) -> Remark:
        message, (_, source, target), before, cause = self.tries[number - 1]
        way = way_from(before, self.puzzle)
        which = f"Move {number} (message {message}, {source[:100]} to {target[:100]})"
        return Remark(f"{which} is refused: {cause}.", before, way.first_move if way else None)

    def _good_moves(self) -> int | None:
        """How many bring the goal closer. None if only a long search could tell."""
        way = cache(lambda position: way_from(position, self.puzzle))
        lengths = []
        for position in (*(one.before for one in self.tries), self.position):
            if not (rest := way(position)):
                return None
            lengths.append(rest.length)
        return sum(after < before for before, after in pairwise(lengths))

    def _rows(self) -> list[Row]:
        return [
            Row(message, f"{source} to {target}", "message", refusal, is_routine=not refusal)
            for message, (_, source, target), _, refusal in self.tries
        ]


def goes_on_from_earlier(puzzle: Puzzle, turns: Sequence[Turn], last_message: int) -> bool:
    """Whether the last message makes more sense after the earlier ones than from the start."""
    earlier = [turn for turn in turns if turn.message < last_message or turn.is_called]
    last = [move for turn in turns if turn not in earlier for move in turn.moves]
    if not earlier or not last:
        return bool(earlier)
    position = Episode(puzzle, earlier).position
    if position == puzzle.goal:
        return False
    rest = Puzzle(start=position, goal=puzzle.goal, rules=puzzle.rules)
    (afresh, _), (going_on, end) = replay(puzzle, last), replay(rest, last)
    return going_on > afresh or (going_on == len(last) and end == puzzle.goal)
