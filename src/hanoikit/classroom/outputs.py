"""Telling what an earlier run has written from what students have handed in."""

import re
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

GRADES, FEEDBACK, EARLIER = "grades.csv", "feedback.zip", "earlier"
OUR_COMMENT = b"Feedback from hanoikit"  # Of a zip.
LESSON = re.compile(rb"(?:passed|failed|untested): |.*: \S+ of \S+ points.*\n\r?\n")
TABLE = re.compile(
    rb'\W{0,3}(?:student\W+student_id\b|id\W+verdict\W|student": .*"student_id": |id": .*"verdict": )'
    rb'|\{\s*"tests": \['
)


def is_ours(path: Path) -> bool:
    """Whether it is marks, feedback or an upload, or a folder that has nothing else."""
    with suppress(OSError, BadZipFile, KeyError):
        if path.is_dir():
            inside = list(path.iterdir())
            return bool(inside) and not path.is_symlink() and all(map(is_ours, inside))
        if path.name == GRADES and is_ours(path.with_name(FEEDBACK)):
            return True
        if path.suffix.lower() in (".zip", ".xlsx"):
            with ZipFile(path) as packed:
                return packed.comment == OUR_COMMENT or _has_our_sheets(packed)
        return is_a_lesson(path) or bool(TABLE.match(_beginning_of(path)))
    return False


def is_a_lesson(path: Path) -> bool:
    with suppress(OSError):
        return bool(LESSON.match(_beginning_of(path)))
    return False


def _beginning_of(path: Path) -> bytes:
    if not path.is_file():  # A pipe would keep us waiting.
        return b""
    with path.open("rb") as file:
        return file.read(2000)


def _has_our_sheets(packed: ZipFile) -> bool:
    with packed.open("xl/workbook.xml") as index:
        titles = set(re.findall(rb'<sheet [^>]*?name="(\w+)"', index.read(100_000)))
    return titles >= {b"marks", b"reports"} or titles == {b"hanoi"}
