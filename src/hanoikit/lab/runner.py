"""The lab's host, which runs in the browser's worker. It takes and gives JSON."""

import json
import sys
from base64 import b64decode
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from itertools import count
from pathlib import Path
from shutil import rmtree

from hanoikit.errors import HanoiError
from hanoikit.programs import (
    Cause,
    Finding,
    Job,
    Lines,
    Printed,
    Provided,
    Recording,
    Stop,
    examine_python,
    in_turn,
    read_contract,
    report_of,
    run_script,
)

FOLDER = Path("/tmp/lab")
MAX_PRINTED = 20_000  # Characters.


def answer(message: str, begin: Callable[[int | None], None]) -> str:
    """`begin` is told each job's number, and then None. One that never ends comes back as hung."""
    request, numbers = json.loads(message), count()
    lines, watched = Lines.of(request["code"]), request.get("watched")
    provided = [Provided(name, b64decode(data)) for name, data in request["asked"]["provide"]]
    contract = read_contract(**request["asked"] | {"provide": provided})
    contract = contract._replace(is_homework=True, watched_size=watched)

    def run(job: Job) -> Recording:
        begin(number := next(numbers))
        hung = Recording(job.disks, [], None, Stop(Cause.TIME))
        recording = hung if number in request["hung"] else _run(job)
        begin(None)
        return recording

    finding = examine_python(lines, partial(in_turn, run), contract)
    if watched is not None:
        return json.dumps(_shown(finding, watched, request["file"]))
    report = report_of(finding, lines, request["file"], with_pegs=False)  # The page draws those.
    sizes = list(finding.case.runs) if finding.case else []
    found = {"verdict": report.verdict, "line": report.line, "disks": report.disks}
    return json.dumps(found | {"lesson": str(report), "sizes": sizes})


def _run(job: Job) -> Recording:
    """Run a job, and leave no file and no import of it: this one Python serves every Test."""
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
    from hanoikit.lessons.program import ProgramTrace, can_be_shown

    run = finding.case.runs.get(disks) if finding.case else None
    printed = "".join(
        event.text for event in (run.events if run else ()) if isinstance(event, Printed)
    )
    shown = {"printed": printed[:MAX_PRINTED] + "…" * (len(printed) > MAX_PRINTED)}
    with suppress(HanoiError):  # It has too many moves for a page.
        if can_be_shown(finding):
            trace = ProgramTrace(name, finding, disks, with_state=True)
            shown["page"] = page(trace.story(), trace, with_game=False)
    return shown
