"""The report on a list of moves: its verdict, and what went wrong where."""

from bisect import bisect_left
from itertools import islice

from hanoikit.board import Board
from hanoikit.errors import IllegalMove, OutOfReach
from hanoikit.grading import mistakes
from hanoikit.grading.replay import first_arrival, position_after, replay
from hanoikit.grading.report import Evidence, Remark, Report, Verdict
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import NO_MOVE, Answer, Unreadable
from hanoikit.solving.distances import optimum, way_from
from hanoikit.words import as_sentence, brief, counted

HEADLINES = {
    "illegal": "The answer breaks a rule at move {move}.",
    "unfinished": "The answer does not end at the goal.",
    "suboptimal": "The answer solves the puzzle, but not in the fewest moves.",
    "finished": "The answer solves the puzzle.",
}


def report_on(puzzle: Puzzle, answer: Answer) -> Report:
    return _Replayed(puzzle, answer).report()


def unreadable(refusal: Unreadable, puzzle: Puzzle | None) -> Report:
    best = optimum(puzzle) if puzzle else None
    reason = as_sentence(refusal)
    return Report(
        verdict="unreadable",
        fault=refusal.fault,
        reason=reason,
        line=refusal.line,
        optimum=best.length if best else None,
        proven=bool(best and best.proven),
    )._based_on(Evidence([Remark(reason)], refusal.explain, puzzle))


class _Replayed:
    """An answer that has been played as far as it is legal."""

    def __init__(self, puzzle: Puzzle, answer: Answer) -> None:
        self.puzzle, self.answer = puzzle, answer
        self.legal, self.position = replay(puzzle, answer.moves())
        self.is_illegal = self.legal < answer.length
        self.solved = self.position == puzzle.goal and not self.is_illegal and not answer.resumes
        self.best = optimum(puzzle)
        self.rest = way_from(self.position, puzzle)

    def report(self) -> Report:
        verdict, detour = self._verdict(), self._first_detour()
        remarks = [self._detour(detour)] if detour else []
        arrival = (
            None if verdict == "optimal" else first_arrival(self.puzzle, self.answer, self.legal)
        )
        left_goal = arrival is not None and arrival < self.answer.length
        if left_goal and arrival is not None:
            sentence = f"The goal is reached after move {arrival}, but the answer goes on."
            remarks.append(Remark(sentence, move=arrival + 1))
        fault, line = None, None
        if self.solved:
            last = Remark(self._excess())
        elif self.is_illegal:
            fault, last = self._illegal()
            line = self.answer.line_of(self.legal + 1)
        else:
            fault, last = self._unfinished(left_goal)
            line = self.answer.cut_at or (self.answer.line_of(self.legal) if self.legal else None)
        remarks.append(last)
        if len(remarks) > 1:  # Lead with the verdict, since the first remark is an earlier move.
            remarks.insert(0, Remark(HEADLINES[verdict].format(move=self.legal + 1)))
        report = Report(
            verdict=verdict,
            solved=self.solved,
            fault=fault,
            reason=" ".join(remark.sentence for remark in remarks),
            length=self.answer.length,
            optimum=self.best.length if self.best else None,
            proven=bool(self.best and self.best.proven),
            first_illegal=self.legal + 1 if self.is_illegal else None,
            line=line,
            position=self.position,
            remaining=self.rest.length if self.rest else None,
            first_detour=detour,
            read_as=self.answer.read_as,
        )
        return report._based_on(Evidence(remarks, self.answer.explain, self.puzzle, self.answer))

    def _verdict(self) -> Verdict:
        if not self.solved:
            return "illegal" if self.is_illegal else "unfinished"
        if self.best is None:
            return "finished"
        return "optimal" if self.legal <= self.best.length else "suboptimal"

    def _first_detour(self) -> int | None:
        """An answer that has left every shortest way never gets back on one, so bisect."""
        if (
            self.rest is None
            or self.best is None
            or self.legal + self.rest.length <= self.best.length
        ):
            return None
        length = self.best.length

        def has_strayed(count: int) -> bool:
            way = way_from(position_after(self.puzzle, self.answer, count), self.puzzle)
            if way is None:  # The only way out of bisect.
                raise OutOfReach("only a long search could tell", 0)
            return count + way.length > length

        try:
            return bisect_left(range(min(self.legal, length + 1)), True, lo=1, key=has_strayed)
        except OutOfReach:
            return None

    def _detour(self, number: int) -> Remark:
        position = position_after(self.puzzle, self.answer, number - 1)
        sentence = f"{self._move(number)} is legal, but brings the goal no closer."
        return self._at(position, sentence, number)

    def _illegal(self) -> tuple[str, Remark]:
        """Let a Board word the refusal."""
        puzzle, answer = self.puzzle, self.answer
        number = self.legal + 1
        disk, source, target = move = next(islice(answer.moves(), self.legal, None))
        if move == NO_MOVE and answer.flaw:
            fault, cause = answer.flaw
            sentence = f"Move {number} (line {answer.line_of(number)}) is illegal: {cause}."
            return fault, self._at(self.position, sentence, number)
        try:
            Board(Puzzle(start=self.position, rules=puzzle.rules)).move(source, target, disk=disk)
        except IllegalMove as refusal:
            sentence = f"{self._move(number)} is illegal: {refusal}."
            numbering = refusal.fault == "wrong_disk" and mistakes.other_numbering(puzzle, answer)
            if mistake := numbering or mistakes.other_size(puzzle, answer):
                sentence += f" {mistake}"
            return refusal.fault, self._at(self.position, sentence, number)
        raise AssertionError("the replay refused a move that the board allows")

    def _unfinished(self, left_goal: bool) -> tuple[str, Remark]:
        so_far = f"after {counted(self.legal, 'move')}"
        if self.rest and self.rest.length:
            so_far += f", with at least {brief(self.rest.length)} to go"
        if line := self.answer.cut_at:
            fault, sentence = "cut_short", f"The list breaks off or skips at line {line}, {so_far}."
        elif left_goal:
            fault, sentence = "left_goal", f"It has left the goal, and ends {so_far}."
        elif mistake := mistakes.other_peg(self.puzzle, self.position):
            fault, sentence = "wrong_peg", mistake
        elif mistake := mistakes.other_size(self.puzzle, self.answer):
            fault, sentence = "wrong_size", mistake
        else:
            fault, sentence = "not_at_goal", f"It ends {so_far}."
        return fault, self._at(self.position, sentence)

    def _excess(self) -> str:
        solved = f"Solved in {counted(self.legal, 'move')}"
        if self.best is None:
            return f"{solved}; only a long search could tell whether fewer will do."
        fewest = "the fewest possible" if self.best.proven else "the fewest known"
        if self.legal <= self.best.length:
            return f"{solved}, {fewest}."
        return (
            f"{solved}: {self.legal - self.best.length:,} more than {fewest}, {self.best.length:,}."
        )

    def _move(self, number: int) -> str:
        _, source, target = next(islice(self.answer.moves(), number - 1, None))
        line = self.answer.line_of(number)
        return f"Move {number} ({f'line {line}, ' if line else ''}{source[:100]} to {target[:100]})"

    def _at(self, position: Position, sentence: str, move: int | None = None) -> Remark:
        way = way_from(position, self.puzzle)
        return Remark(sentence, position, way.first_move if way else None, move)
