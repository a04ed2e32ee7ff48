"""Marking one submission: which of its files answers each part, and the report on that file."""

import errno
import re
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from hanoikit.classroom.archives import Entry, Note
from hanoikit.classroom.exercise import Exercise, Part
from hanoikit.classroom.marks import Marks
from hanoikit.classroom.submissions import Submission, copied
from hanoikit.errors import HanoiError
from hanoikit.notation.names import folded
from hanoikit.programs import (
    Contract,
    Fault,
    NoRoom,
    ProgramReport,
    Sign,
    check_file,
    is_code,
    language_of,
    sentence,
    sign_of_a_solver,
    untested_report,
)
from hanoikit.words import as_sentence

MAX_PROGRAMS = 6  # Of one student, for one part.
DOCUMENTS = ".md", ".txt", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".png", ".jpg"
MAX_NAMED = 5  # Files, in a reason.


def mark(submission: Submission, exercise: Exercise, note: Note) -> Marks:
    reports = check_submission(submission, exercise.parts, note)
    results = list(zip(exercise.parts, reports, strict=True))
    return Marks(submission.student, submission.student_id, results)


def check_submission(
    submission: Submission, parts: Sequence[Part], note: Note
) -> list[ProgramReport]:
    """A report for each part."""
    name = submission.entries[0][0].name if submission.entries else submission.student
    try:
        with copied(submission, note) as files:
            return [_check_part(files, part, name) for part in parts]
    except NoRoom:
        raise
    except HanoiError as error:
        refusal = error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise NoRoom(f"cannot work in the temporary folder: {error.strerror}") from None
        refusal = HanoiError(f"cannot read {name!r}: {error.strerror}")
    note(str(refusal))
    return [not_opened(name, refusal)] * len(parts)


def not_opened(name: str, error: HanoiError) -> ProgramReport:
    return untested_report(
        name, Fault.CANNOT_OPEN, sentence("cannot_open", cause=as_sentence(error))
    )


def other_languages_in(submission: Submission, parts: Sequence[Part]) -> list[Entry]:
    """The files that would be run for these parts, and are not Python."""
    with suppress(HanoiError, OSError), copied(submission, lambda _: None) as files:
        chosen = (file for part in parts for file in _chosen(files, part))
        return [file for file in chosen if language_of(file.path)]
    return []


def _chosen(files: list[Entry], part: Part) -> list[Entry]:
    """The files that may answer a part."""
    replaced = {folded(provided.name) for provided in part.contract.provided}
    code = [file for file in _code_among(files, part) if folded(file.path.name) not in replaced]
    named_after_it = [file for file in code if folded(file.path.name) == part.own_file]
    fitting = named_after_it or [file for file in code if _fits(file, part.file)]
    return _likeliest(fitting, part.contract)


def _code_among(files: list[Entry], part: Part) -> list[Entry]:
    """A command may run any language, so then only what is plainly no program is left out."""
    if part.contract.command:
        return [file for file in files if file.path.suffix.lower() not in DOCUMENTS]
    return [file for file in files if is_code(file.path)]


def _check_part(files: list[Entry], part: Part, name: str) -> ProgramReport:
    if not (chosen := _chosen(files, part)):
        code = _code_among(files, part)
        handed_in = [file.path.name for file in files[:MAX_NAMED]]
        why = sentence("no_such_file" if code else "no_program", pattern=part.file, files=handed_in)
        return untested_report(name, Fault.NOT_FOUND, why)
    if len(chosen) > MAX_PROGRAMS:
        why = sentence("too_many_files", count=len(chosen))
        return untested_report(name, Fault.SEVERAL_SOLVERS, why)
    is_meant = folded(chosen[0].path.name) == part.own_file
    return _together({file: _check(file, part.contract, is_meant) for file in chosen}, name)


def _fits(file: Entry, pattern: str) -> bool:
    """Whether a file's name fits a part's pattern. Canvas calls a second hw.py hw-1.py."""
    path = folded(file.path.as_posix())
    as_first_upload = re.sub(r"-\d+(?=\.\w+$)", "", path)
    return any(fnmatchcase(name, f"*/{folded(pattern)}") for name in (path, as_first_upload))


def _likeliest(files: list[Entry], contract: Contract) -> list[Entry]:
    """The files that show the strongest sign of a solver."""
    if len(files) < 2 or contract.command:
        return files
    signs = {file: sign_of_a_solver(file.path, contract) for file in files}
    return [file for file in files if signs[file] == max(signs.values())]


def _check(file: Entry, contract: Contract, is_meant: bool) -> ProgramReport:
    """A syntax error counts only in a file that is known to be meant for this part."""
    name = file.path.name if contract.is_homework else file.name
    try:
        report = check_file(file.path, contract, name, has_own_folder=True)
    except NoRoom:
        raise
    except HanoiError as error:
        return not_opened(name, error)
    may_be_elsewhere = report.fault == Fault.SYNTAX_ERROR and contract.function and not is_meant
    if may_be_elsewhere and sign_of_a_solver(file.path, contract) < Sign.THE_NAME:
        why = sentence(
            "function_may_be_elsewhere", function=contract.function, reason=report.reason
        )
        return untested_report(name, Fault.CANNOT_CALL, why)
    return report


def _together(reports: dict[Entry, ProgramReport], name: str) -> ProgramReport:
    """Several files that have a solver count as several solvers in one file do."""
    decided = {file: report for file, report in reports.items() if report.verdict != "untested"}
    if len({report.verdict for report in decided.values()}) < 2:
        return next(iter((decided or reports).values()))
    verdicts = [(file.name, report.verdict) for file, report in decided.items()]
    return untested_report(
        name, Fault.SEVERAL_SOLVERS, sentence("files_disagree", verdicts=verdicts)
    )
