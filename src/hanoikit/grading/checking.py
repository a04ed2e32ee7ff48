"""check(): read an answer, and report on it."""

import math

from hanoikit.errors import HanoiError
from hanoikit.grading import mistakes
from hanoikit.grading.report import Report
from hanoikit.grading.verdict import report_on, unreadable
from hanoikit.puzzle import Puzzle, as_puzzle
from hanoikit.reading.answer import Answer, Unreadable
from hanoikit.reading.sources import Source, read_answer
from hanoikit.solving.by_method import why_not_classic


def check(
    puzzle: Puzzle | int, answer: Source, *, any_pegs: bool = False, strict: bool = False
) -> Report:
    """Check an answer: text, bytes, a Path, a chat, or an iterable of moves, pairs or triples.

    With `any_pegs`, it may use any three names, and build the tower on either other peg.
    With `strict`, it has to be in an answer tag, in exactly the format that our prompts ask for.

    >>> check(2, "A -> B, A -> C, B -> C")
    <Report: optimal. Solved in 3 moves, the fewest possible.>
    """
    puzzle = as_puzzle(puzzle)
    refuse_bad_options(puzzle, any_pegs, strict)
    try:
        moves, as_read = read_answer(answer, puzzle, any_pegs, strict)
    except Unreadable as refusal:
        if refusal.fault == "unknown_names":
            advice = "; give its names with --pegs" + ("" if any_pegs else ", or use --any-pegs")
            refusal = Unreadable(f"{refusal}{advice}", refusal.fault, refusal.line, refusal.explain)
        return unreadable(refusal, puzzle)
    return report_on(puzzle, moves) if as_read is puzzle else _with_either_goal(as_read, moves)


def refuse_bad_options(puzzle: Puzzle | None, any_pegs: bool, strict: bool) -> None:
    if any_pegs and strict:
        raise HanoiError("--strict takes only the puzzle's own pegs, so leave out --any-pegs")
    if any_pegs and puzzle and (reason := why_not_classic(puzzle)):
        raise HanoiError(f"--any-pegs is for the classic puzzle, and {reason}")


def _with_either_goal(puzzle: Puzzle, answer: Answer) -> Report:
    """Of the two other pegs, the goal is the one that suits the answer."""

    def merit(trial: Puzzle, report: Report) -> tuple[bool, bool, float]:
        return (
            report.solved,
            bool(mistakes.other_size(trial, answer)),
            report.first_detour or math.inf,
        )

    goals = [peg for peg in reversed(puzzle.pegs) if peg != puzzle.start.tower]
    trials = [Puzzle(start=puzzle.start, goal=goal) for goal in goals]
    return max(
        ((trial, report_on(trial, answer)) for trial in trials), key=lambda pair: merit(*pair)
    )[1]
