"""Running the programs in tests/programs/examples, each with the options that it names."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from hanoikit import check_program
from hanoikit.programs import ProgramReport, language_of

EXAMPLES = Path(__file__).parent / "programs" / "examples"
USUAL = {"disks": range(1, 5), "timeout": 60}  # So long, that a busy machine changes no verdict.


def report_on(path: Path) -> ProgramReport:
    """The report on an example. The test is skipped if the example's compiler is missing."""
    language = language_of(path)
    if language and not shutil.which(language.compiler):
        is_needed = os.environ.get("HANOI_NEEDS_COMPILERS") and os.name != "nt"
        (pytest.fail if is_needed else pytest.skip)(f"there is no {language.compiler} on the PATH")
    return check_program(path, **USUAL | options_in(path))


def options_in(path: Path) -> dict[str, object]:
    """Those of `hanoi test`, in a comment such as `# options: --call "go(n)" --disks 2..3`."""
    comment = re.search(r"(?m)^(?:#|//) options:(.*)", path.read_text("utf-8"))
    words = shlex.split(comment[1]) if comment else []
    readers = {"--disks": _sizes, "--pegs": int, "--timeout": float}
    return {
        option.removeprefix("--"): readers.get(option, str)(value)
        for option, value in zip(words[::2], words[1::2], strict=True)
    }


def _sizes(text: str) -> range:
    first, _, last = text.partition("..")
    return range(int(first), int(last or first) + 1)
