"""The lab's host, which runs in the browser's worker. It takes and gives JSON."""

import json
import sys
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from itertools import count
from pathlib import Path
from shutil import rmtree

from hanoikit.errors import HanoiError
from hanoikit.programs.asked import Asked
from hanoikit.programs.examining import examine
from hanoikit.programs.judge import Finding
from hanoikit.programs.lesson import of_syntax_error, report_of
from hanoikit.programs.recording import Job, Recording, Stop, in_turn
from hanoikit.programs.script import run_script
from hanoikit.programs.source import Source
from hanoikit.solving import plain_search

FOLDER = Path("/tmp/lab")
MAX_PRINTED = 20_000  # Characters.

# The faster searches need numpy, which the page does not carry.
sys.modules["hanoikit.solving.search"] = sys.modules["hanoikit.solving.gates"] = plain_search


def answer(message: str, begin: Callable[[int | None], None]) -> str:
    """`begin` is told each job's number, and then None. One that never ends comes back as hung."""
    request, numbers = json.loads(message), count()
    source, asked = Source.of(request["code"]), Asked(**request["asked"])
    asked = asked._replace(letters=tuple(asked.letters), watched=request.get("watched"))

    def run(job: Job) -> Recording:
        begin(number := next(numbers))
        hung = Recording(job.disks, [], None, Stop("timeout"))
        recording = hung if number in request["hung"] else _run(job)
        begin(None)
        return recording

    try:
        finding = examine(source, partial(in_turn, run), asked)
    except SyntaxError as error:
        report = of_syntax_error(error, source, request["file"])
        return json.dumps({"verdict": report.verdict, "line": report.line, "lesson": str(report)})
    if asked.watched:
        return json.dumps(_shown(finding, asked.watched, request["file"]))
    report = report_of(finding, request["file"])
    lesson = str(report._with_lesson(report._lesson._replace(position=None)))  # The pegs are drawn.
    sizes = list(finding.case.runs) if finding.case else []
    found = {"verdict": report.verdict, "line": report.line, "disks": report.disks}
    return json.dumps(found | {"lesson": lesson, "sizes": sizes})


def _run(job: Job) -> Recording:
    """It leaves neither a file nor a module for the next run to find."""
    modules = set(sys.modules)
    FOLDER.mkdir()
    try:
        with chdir(FOLDER):
            return run_script(job, FOLDER / "program.py")
    finally:
        rmtree(FOLDER, ignore_errors=True)
        for name in set(sys.modules) - modules:
            del sys.modules[name]


def _shown(finding: Finding, disks: int, name: str) -> dict[str, str]:
    """What it printed for so many disks, and the page on which to watch it."""
    from hanoikit.lessons.page import page  # Here, so that the first verdict comes sooner.
    from hanoikit.lessons.program import ProgramTrace

    run = finding.case.runs.get(disks) if finding.case else None
    printed = "".join(it.value for it in (run.events if run else ()) if it.kind in ("print", "log"))
    shown = {"printed": printed[:MAX_PRINTED] + "…" * (len(printed) > MAX_PRINTED)}
    with suppress(HanoiError):  # It has too many moves for a page.
        if finding.case and finding.verdict != "untested":
            trace = ProgramTrace(name, finding, disks, with_state=True)
            shown["page"] = page(trace.story(), trace, with_game=False)
    return shown
