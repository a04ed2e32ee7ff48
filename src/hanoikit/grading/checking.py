"""check(): read an answer, and report on it."""

import math

from hanoikit.errors import HanoiError
from hanoikit.grading import mistakes
from hanoikit.grading.report import Report
from hanoikit.grading.verdict import report_on, unreadable
from hanoikit.puzzle import Puzzle, as_puzzle
from hanoikit.reading.answer import Answer, Explanation, Unreadable
from hanoikit.reading.decoding import Decoded
from hanoikit.reading.sources import Source, opened_answer, read_answer
from hanoikit.solving.by_method import why_not_classic


def check(
    puzzle: Puzzle | int,
    answer: Source,
    *,
    any_pegs: bool = False,
    strict: bool = False,
    encoding: str | None = None,
) -> Report:
    """Check an answer: text, bytes, a Path, a chat, or an iterable of moves, pairs or triples.

    With `any_pegs`, it may use any three names, and build the tower on either other peg.
    With `strict`, it has to be in an answer tag, in exactly the format that our prompts ask for.
    Bytes and files are Unicode, unless `encoding` names a code page.

    >>> check(2, "A -> B, A -> C, B -> C")
    <Report: optimal. Solved in 3 moves, the fewest possible.>
    """
    puzzle = as_puzzle(puzzle)
    refuse_bad_options(puzzle, any_pegs, strict)
    with opened_answer(answer, encoding) as source:
        try:
            moves, as_read = read_answer(source, puzzle, any_pegs, strict)
        except Unreadable as refusal:
            is_past_a_limit = refusal.fault == "too_long"
            doubt = None if is_past_a_limit else _bad_bytes(source, refusal.explain)
            return unreadable(doubt or _with_advice(refusal, any_pegs), puzzle)
    report = report_on(puzzle, moves) if as_read is puzzle else _with_either_goal(as_read, moves)
    if not report.solved and (doubt := _bad_bytes(source, moves.explain)):
        return unreadable(doubt, puzzle)
    return report


def _bad_bytes(source: Source, explain: Explanation) -> Unreadable | None:
    """The refusal for an answer in which we replaced bytes, which may have caused its fault."""
    if isinstance(source, Decoded) and source.bad_line:
        return Unreadable(source.complaint, "bad_encoding", source.bad_line, explain)
    return None


def _with_advice(refusal: Unreadable, any_pegs: bool) -> Unreadable:
    if refusal.fault != "unknown_names":
        return refusal
    advice = "give its names with --pegs" + ("" if any_pegs else ", or use --any-pegs")
    return Unreadable(f"{refusal}; {advice}", refusal.fault, refusal.line, refusal.explain)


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
