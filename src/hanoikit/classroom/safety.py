"""Several people's programs are run only where each of them can be confined."""

from collections.abc import Sequence

from hanoikit.classroom.exercise import Part
from hanoikit.classroom.marking import other_languages_in
from hanoikit.classroom.submissions import Submission
from hanoikit.errors import HanoiError
from hanoikit.programs import has_landlock


def refuse_the_unconfined(submissions: Sequence[Submission], parts: Sequence[Part]) -> None:
    """Python is confined on every system, but any other language only by Linux's Landlock."""
    distrusted = [part for part in parts if not part.contract.is_trusted]
    if len(submissions) < 2 or not distrusted or has_landlock():
        return
    if any(part.contract.command for part in distrusted):
        raise _refusal("a command after --run")
    for submission in submissions:
        for file in other_languages_in(submission, distrusted):
            raise _refusal(repr(file.name))


def _refusal(what: str) -> HanoiError:
    return HanoiError(
        f"{what} cannot be confined on this system, so nothing was run; "
        "work in a Linux container, or add --trust to run these programs with all your rights"
    )
