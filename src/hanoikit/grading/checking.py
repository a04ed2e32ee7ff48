"""check(): take an answer in any form, read it, and judge it."""

import io
import math
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, cast

from hanoikit import reading
from hanoikit.errors import HanoiError
from hanoikit.grading.judge import Judgement
from hanoikit.grading.report import Finding, Marked, Report
from hanoikit.puzzle import Puzzle, as_puzzle
from hanoikit.reading import given_moves
from hanoikit.reading.answer import Answer, Unreadable
from hanoikit.reading.any_pegs import discover_names
from hanoikit.reading.decoding import CHUNK_SIZE, decoded
from hanoikit.solving.by_method import why_not_classic
from hanoikit.solving.distances import optimum
from hanoikit.words import quoted

Source = str | bytes | PathLike[str] | Iterable[Any]
Reader = Callable[[Puzzle], Answer]


def check(puzzle: Puzzle | int, answer: Source, *, any_pegs: bool = False) -> Report:
    """Judge an answer: text, bytes, a Path, or an iterable of moves, pairs or triples.

    With `any_pegs`, it may use any three names, and build the tower on either other peg.
    """
    return mark(as_puzzle(puzzle), answer, any_pegs).report


def mark(puzzle: Puzzle, source: Source, any_pegs: bool = False) -> Marked:
    if any_pegs:
        check_any_pegs(puzzle)
    try:
        read, names = load(source, puzzle)
        if any_pegs and puzzle.start != puzzle.goal:
            return _with_any_pegs(puzzle, read, names())
        return Judgement(puzzle, read(puzzle)).marked()
    except Unreadable as error:
        return unreadable(error, puzzle)


def check_any_pegs(puzzle: Puzzle) -> None:
    if reason := why_not_classic(puzzle):
        raise HanoiError(f"--any-pegs is for the classic puzzle, and {reason}")


def unreadable(error: Unreadable, puzzle: Puzzle | None) -> Marked:
    best = optimum(puzzle) if puzzle else None
    reason = f"{str(error)[0].upper()}{str(error)[1:]}."
    report = Report(
        verdict="unreadable",
        fault=error.fault,
        reason=reason,
        line=error.line,
        optimum=best.length if best else None,
        proven=bool(best and best.proven),
    )
    return Marked(report, [Finding(reason)])


def load(source: Source, puzzle: Puzzle) -> tuple[Reader, Callable[[], list[str]]]:
    """Take an answer in. Gives a way to read it for a puzzle, and one to find its peg names."""
    chunks: Iterable[str]
    if isinstance(source, PathLike):
        try:
            with Path(source).open("rb") as file:
                return load(file, puzzle)
        except OSError as error:
            raise HanoiError(f"cannot read {str(source)!r}: {error.strerror}") from None
    if isinstance(source, bytes | bytearray):
        source = io.BytesIO(source)
    if isinstance(source, io.BufferedIOBase):
        chunks = decoded(cast(BinaryIO, source), puzzle.pegs)
    elif isinstance(source, str):
        chunks = (source[start : start + CHUNK_SIZE] for start in range(0, len(source), CHUNK_SIZE))
    elif isinstance(source, Iterable):
        items = iter(source)
        first = list(islice(items, 1))
        if not (first and isinstance(first[0], str | dict)):
            order, moves = given_moves.gather(chain(first, items))
            names = [*dict.fromkeys(peg for move in moves for peg in move[1:])][:3]
            return partial(given_moves.answer_of, order, moves), lambda: names
        # A dict is read as the JSON object that it looks like.
        chunks = (str(line).removesuffix("\n") + "\n" for line in chain(first, items))
    else:
        raise HanoiError(f"an answer is text, bytes, a Path or moves, not {quoted(source)}")
    sheet = reading.sheet_of(chunks, puzzle)
    return partial(reading.read, sheet), partial(discover_names, sheet)


def _with_any_pegs(puzzle: Puzzle, read: Reader, found: list[str]) -> Marked:
    """The first move shows the start. Of the two other pegs, the goal is the one that suits it."""
    found = [
        name.upper() if len(name) == 1 else name
        for name in found
        if re.fullmatch(r"\w{1,99}", name)
    ]
    readings, refusal = [], None
    for names in "ABC", "123", "012", [*dict.fromkeys([*found, *"ABC"])][:3]:
        for start in names:
            pegs = [start, *(name for name in names if name != start)]
            try:
                answer = read(Puzzle(puzzle.disks, pegs=pegs))
            except Unreadable as error:
                refusal = error
                continue
            opening = [move[1:] for move in islice(answer.moves(), 1000)]
            if not opening or opening[0][0] == start:
                readings.append((sum(set(move) <= set(pegs) for move in opening), pegs, answer))
                break
    if not readings:
        raise refusal or Unreadable("no three names of pegs were found", "unknown_names")
    _, (start, one, other), answer = max(readings, key=lambda reading: reading[0])
    trials = (Puzzle(puzzle.disks, pegs=[start, *pegs]) for pegs in ((one, other), (other, one)))
    return max(
        (Judgement(trial, answer).marked() for trial in trials),
        key=lambda marked: (marked.report.solved, marked.report.first_detour or math.inf),
    )
