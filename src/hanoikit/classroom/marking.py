"""Which of a student's files has the solver, and the points that each part earns."""

import ast
import errno
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from hanoikit.classroom.archives import Entry, Note
from hanoikit.classroom.exercise import Exercise, Part
from hanoikit.classroom.submissions import Submission, copied
from hanoikit.errors import HanoiError
from hanoikit.notation.names import folded
from hanoikit.programs.asked import Asked
from hanoikit.programs.hosts import NoRoom
from hanoikit.programs.languages import language_of
from hanoikit.programs.notebooks import SOLVER
from hanoikit.programs.report import ProgramReport
from hanoikit.programs.source import calls_in, name_of
from hanoikit.programs.testing import is_code, source_in, test_file
from hanoikit.words import as_sentence, printable

MAX_PROGRAMS = 6  # Of one student, for one part.
NO_SIGN, HAS_A_LOOP, HAS_THE_SHAPE, HAS_THE_NAME = range(4)  # Of a solver, in a file.


class Marks(NamedTuple):
    """One student's."""

    student: str
    student_id: str | None
    results: list[tuple[Part, ProgramReport]]

    def points(self) -> dict[str, float | None]:
        """An untested part gets none, which is not the same as 0."""
        return {
            part.name: {"passed": part.points, "failed": 0}.get(report.verdict)
            for part, report in self.results
        }

    def row(self) -> dict[str, Any]:
        doubts: dict[str, list[str]] = {}
        for part, report in self.results:
            if report.verdict == "untested":
                doubts.setdefault(report.reason, []).append(part.name)
        return {
            "student": self.student,
            "student_id": self.student_id,
            **self.points(),
            "total": round(sum(filter(None, self.points().values())), 6),
            "to_check": " ".join(f"{', '.join(names)}: {why}" for why, names in doubts.items()),
        }

    def lessons(self) -> Iterator[str]:
        most = sum(part.points for part, _ in self.results)
        so_far = " so far" if None in self.points().values() else ""
        yield f"{printable(self.student)}: {self.row()['total']:g} of {most:g} points{so_far}\n"
        for (part, report), points in zip(self.results, self.points().values(), strict=True):
            earned = "not marked yet, worth" if points is None else f"{points:g} of"
            yield f"\n{printable(part.name)}: {earned} {part.points:g}\n{report}\n"


def mark(submission: Submission, exercise: Exercise, note: Note) -> Marks:
    results = [*zip(exercise.parts, test_submission(submission, exercise.parts, note), strict=True)]
    return Marks(submission.student, submission.student_id, results)


def test_submission(
    submission: Submission, parts: Sequence[Part], note: Note
) -> list[ProgramReport]:
    name = submission.entries[0][0].name if submission.entries else submission.student
    try:
        with copied(submission, note) as files:
            return [_test_part(files, part, name) for part in parts]
    except NoRoom:
        raise
    except HanoiError as error:
        note(message := str(error))
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise NoRoom(f"cannot work in the temporary folder: {error.strerror}") from None
        note(message := f"cannot read {name!r}: {error.strerror}")
    return [untested(name, "cannot_open", as_sentence(HanoiError(message)))] * len(parts)


def untested(name: str, fault: str, reason: str) -> ProgramReport:
    return ProgramReport(id=name, verdict="untested", fault=fault, reason=reason)


def _test_part(files: list[Entry], part: Part, name: str) -> ProgramReport:
    """Several files that have a solver count as several solvers in one file do."""
    code, pattern = [it for it in files if is_code(it.path)], folded(part.file)
    own = [it for it in code if folded(it.path.name) == part.own_file]
    fitting = own or [it for it in code if _fits(it, pattern)]
    if not fitting:
        found = ", ".join(it.path.name for it in files[:5]) or "nothing"
        wanted = f"No file is called {part.file}" if code else "There is no program"
        return untested(name, "not_found", f"{wanted}. Handed in: {found}.")
    asked = part.asked._replace(has_own_folder=True)
    ranks = {it: _rank(it, asked) if fitting[1:] else 0 for it in fitting}
    best = max(ranks.values())
    chosen = [it for it in fitting if ranks[it] == best]
    if len(chosen) > MAX_PROGRAMS:
        return untested(name, "several_solvers", f"Any of {len(chosen)} files may be the program.")
    reports = {it: _test(it, asked, bool(own)) for it in chosen}
    decided = [it for it in reports if reports[it].verdict != "untested"] or chosen[:1]
    if len({reports[it].verdict for it in decided}) == 1:
        return reports[decided[0]]
    results = "; ".join(f"{it.name} {reports[it].verdict}" for it in decided)
    return untested(name, "several_solvers", f"Its files disagree: {results}.")


def _fits(entry: Entry, pattern: str) -> bool:
    """Canvas calls a second hw.py hw-1.py."""
    path = folded(entry.path.as_posix())
    return any(
        fnmatchcase(it, f"*/{pattern}") for it in (path, re.sub(r"-\d+(?=\.\w+$)", "", path))
    )


def _test(entry: Entry, asked: Asked, is_meant: bool) -> ProgramReport:
    name = entry.path.name if asked.is_homework else entry.name
    try:
        report = test_file(entry.path, asked, name)
    except NoRoom:
        raise
    except HanoiError as error:
        return untested(name, "cannot_open", as_sentence(error))
    may_be_elsewhere = report.fault == "syntax_error" and asked.function and not is_meant
    if may_be_elsewhere and _rank(entry, asked) < HAS_THE_NAME:
        return untested(
            name, "cannot_call", f"It has no function {asked.function}. {report.reason}"
        )
    return report


def _rank(entry: Entry, asked: Asked) -> int:
    """How sure it is that a file has the solver."""
    try:
        source = source_in(entry.path, asked, entry.name)
    except HanoiError:
        return NO_SIGN
    if language := language_of(entry.path):
        from hanoikit.programs.outline import Outline  # Here, because of tree-sitter.

        outline = Outline(source.text, language)
        return NO_SIGN if outline.main is None else HAS_THE_SHAPE if outline.solver else HAS_A_LOOP
    called = [name_of(it.func) for it in calls_in(ast.parse(asked.call or "0"))]
    names = [asked.function.rpartition(".")[2]] if asked.function else called
    if any(re.search(rf"\b(?:def|class)\s+{name}\b", source.text) for name in filter(None, names)):
        return HAS_THE_NAME
    try:
        if source.possible_solvers:
            return HAS_THE_SHAPE
        return HAS_A_LOOP if source.repeats(source.module) else NO_SIGN
    except SyntaxError:
        return HAS_THE_SHAPE if SOLVER.search(source.text) else HAS_A_LOOP


def summary(marks: Sequence[Marks], exercise: Exercise) -> list[tuple[object, ...]]:
    """How each part went, as the rows of a table."""
    rows: list[tuple[object, ...]] = [("part", "passed", "failed", "to check", "commonest faults")]
    for index, part in enumerate(exercise.parts):
        reports = [it.results[index][1] for it in marks]
        verdicts = Counter(report.verdict for report in reports)
        faults = Counter(report.fault for report in reports if report.verdict == "failed")
        commonest = ", ".join(f"{fault} ({count})" for fault, count in faults.most_common(3))
        rows.append(
            (part.name, *(verdicts[it] for it in ("passed", "failed", "untested")), commonest)
        )
    return rows


def for_gradescope(marks: Marks) -> dict[str, object]:
    """It has no empty score, so an untested part gets 0, with the reason."""
    tests = [
        {
            "name": part.name,
            "score": part.points if report else 0,
            "max_score": part.points,
            "status": "passed" if report else "failed",
            "output": str(report),
        }
        for part, report in marks.results
    ]
    return {"tests": tests}
