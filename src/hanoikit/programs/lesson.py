"""A Finding in words: the report, and the lesson that it prints as."""

import platform
import re
from pathlib import Path

from hanoikit.programs.case import Case
from hanoikit.programs.guessing import TOWER
from hanoikit.programs.judge import UNTESTED, Finding
from hanoikit.programs.languages import language_of
from hanoikit.programs.report import Lesson, ProgramReport
from hanoikit.programs.slips import PYTHON_2
from hanoikit.programs.source import Source
from hanoikit.programs.ways import asks, top_level
from hanoikit.words import counted


def report_of(finding: Finding, name: str, to_watch: str = "") -> ProgramReport:
    if (finding.fault, finding.summary) == ("no_moves", UNTESTED):
        finding = finding._replace(summary="No move was seen.")
    case, (line, words, moves, _) = finding.case, finding.blame
    number, place = place_of(case.source, line) if case and line else (line, "")
    skipped = _skipped(case) if case and finding.verdict == "passed" else ""
    words = " ".join(filter(None, (skipped, words, finding.advice)))
    position = None
    if case and finding.disks and moves is not None and case.reader:
        position = case.trial(finding.disks).position_after(moves)
    code = case.source.lines.get(line or 0, "").strip()[:200] if case else ""
    return ProgramReport(
        id=name,
        verdict=finding.verdict,
        fault=finding.fault,
        disks=finding.disks,
        line=number,
        called_as=_called_as(case, finding) if case else None,
        reason=" ".join(filter(None, (finding.summary, place and f"{place.capitalize()}:", words))),
        function=finding.function,
        recursive=finding.recursive,
    )._with_lesson(Lesson(finding.summary, words, code, position, to_watch, place))


def place_of(source: Source, line: int) -> tuple[int, str]:
    """In a notebook, a line is counted from the top of its cell."""
    first = max((first for first in source.cells if first <= line), default=1)
    cell = f"{source.cells[first]}, " if first in source.cells else ""
    return line - first + 1, f"{cell}line {line - first + 1}"


def of_syntax_error(error: SyntaxError, source: Source, name: str) -> ProgramReport:
    code = source.lines.get(error.lineno or 0, "").strip()[:200]
    python = "Python {}.{}".format(*platform.python_version_tuple())
    message = error.msg.partition(" Did you mean")[0].rstrip(".")
    words = f"{python} says: {message}{'' if message.endswith('?') else '.'}"
    if language := language_of(Path(name)):
        words = words.replace(python, language.build.split()[0], 1)
    elif re.search(r"\bprint(?:\s+[^\s(=]|['\"])", code):
        words = f"{PYTHON_2} In {python}, print is a function, and needs parentheses."
    if not language and not re.search(r"(?i)^[^.]*$|\.(?:pyw?|ipynb)$", name):
        words += " If it is in another language, give its command with --run."
    summary = "It has a syntax error, so it cannot run."
    line, place = place_of(source, error.lineno) if error.lineno else (None, "")
    report = ProgramReport(
        id=name, verdict="failed", fault="syntax_error", line=line, reason=f"{summary} {words}"
    )
    return report._with_lesson(Lesson(summary, words, code, place=place))


def _skipped(case: Case) -> str:
    source, causes = case.source, dict[int, str]()
    for run in case.runs.values():
        causes |= {event.line: event.value for event in run.of_kind("skip")}
        if run.stop and run.stop.line and run.stop.error != "SystemExit":
            causes[run.stop.line] = str(run.stop) or "it does not end"
    notes = [
        f"{place_of(source, line)[1].capitalize()} was skipped ({cause})."
        for line, cause in sorted(causes.items())[:3]
    ]
    solving = case.way.jobs(source, case.asked)[0].solving if case.way.call else ()
    if left_out := [node for at, node in enumerate(top_level(source)) if node and at in solving]:
        places = " and ".join(place_of(source, node.lineno)[1] for node in left_out[:3])
        notes.append(f"Its own use of the solver was skipped, at {places}.")
    return " ".join(notes)


def _called_as(case: Case, finding: Finding) -> str:
    way, disks = case.way, finding.disks or max(case.runs)
    if way.call:
        call = (way.said or way.call).replace(TOWER, str([*range(disks, 0, -1)]))
        how = "Called as " + re.sub(r"""(?<![\w.'"])n(?![\w='"])""", str(disks), call)
    elif (
        way.said
        or way.number == disks
        or (case.source.text and not way.number and not asks(case.source.module))
    ):
        how = "Run as it is written"
    else:
        how = f"Run with {disks} " + (
            f"in place of its own {way.number}" if way.number else "as its input"
        )
    if finding.verdict == "untested" or not case.reader:
        return how
    return f"{how}: {counted(disks, 'disk')} from {case.setting.start} to {case.setting.goal}"
