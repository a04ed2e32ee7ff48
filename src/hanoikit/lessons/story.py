"""What a picture or a page shows: a stretch of a solution, or an answer up to its fault."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from hanoikit.board import Board
from hanoikit.errors import HanoiError
from hanoikit.grading.replay import position_after
from hanoikit.grading.report import Report
from hanoikit.puzzle import Move, Position, Puzzle
from hanoikit.reading.answer import Answer
from hanoikit.solving import Solution
from hanoikit.words import brief, counted, printable


@dataclass(frozen=True)
class Story:
    puzzle: Puzzle
    title: str
    indexes: range  # Of the moves shown, among `total`.
    total: int
    start: Position
    source: Solution | Answer
    ending: str = ""  # What there is to say about an answer, if its end is shown.
    is_fault: bool = False
    refused: tuple[str, str] | None = None  # The source and target of an illegal move.

    @property
    def count(self) -> int:
        return self.indexes.stop - self.indexes.start

    def check_length(self, limit: int, what: str) -> None:
        if self.count > limit:
            raise HanoiError(
                f"{what} shows at most {limit:,} moves, not {brief(self.count)}; "
                f"pick a stretch, as in --only 1..{limit}"
            )

    def moves(self) -> Iterator[tuple[Move, Position]]:
        """Each move, and the position after it."""
        first, stop = self.indexes.start, self.indexes.stop
        source = self.source
        written = (
            islice(source.moves(), first, stop)
            if isinstance(source, Answer)
            else source[first:stop]
        )
        board = Board(Puzzle(start=self.start))
        for _, giving, taking in written:
            yield board.move(giving, taking), board.position

    def caption(self, shown: int, move: Move | None = None) -> str:
        """Words for the moment when so many of the moves have been shown."""
        number, total = self.indexes.start + shown, brief(self.total)
        if move:
            disk, source, target = move
            return f"Move {brief(number)} of {total}: disk {disk} from {source} to {target}"
        return f"After move {brief(number)} of {total}" if number else self.title


def of_solution(solution: Solution, indexes: range) -> Story:
    title = f"{counted(solution.puzzle.disks, 'disk')}, {counted(solution.length, 'move')}"
    start = solution.position_after(indexes.start)
    return Story(solution.puzzle, title, indexes, solution.length, start, solution)


def of_answer(report: Report, name: str, indexes: range) -> Story:
    findings, _, puzzle, answer = report._evidence
    assert puzzle and answer  # It was readable.
    legal = report.first_illegal - 1 if report.first_illegal else report.length
    title = f"{printable(name)}: {report.verdict}"
    story = Story(
        puzzle, title, indexes, answer.length, position_after(puzzle, answer, indexes.start), answer
    )
    if indexes.stop < legal:
        return story
    refused = next((move[1:] for move in islice(answer.moves(), legal, None)), None)
    ending = printable(findings[-1].sentence)
    return replace(story, ending=ending, is_fault=not report.solved, refused=refused)
