"""The names that Canvas gives to the files of a download, as its `content_zipper.rb` makes them."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

ENTERED = r"(?:link|text)\.html"  # In place of a file.
ANONYMOUS = re.compile(rf"(LATE_)?(anon_[A-Za-z0-9]+)_(?:(\d+)_(.+)|({ENTERED}))")
OF_A_QUIZ = re.compile(r"(.*?)(\d+)_question_\d+_(\d+)_(.+)")
AFTER_THE_STUDENT = re.compile(rf"_(\d+)_(?:(\d+)_(.+)|({ENTERED}))")


class CanvasName(NamedTuple):
    student: str
    user: str | None  # An anonymous download does not tell.
    attachment: str | None
    file: str
    is_late: bool = False


def canvas_names(names: Sequence[str]) -> list[CanvasName | None]:
    """None for a name that Canvas cannot have made.

    In lab_3_103_9003_hw.py, the 3 may be the group's, or the 9003 the file's. The ids are then the
    two numbers that are no other file's attachment, and are about as long as the others' ids.
    """
    readings = list(map(_readings_of, names))
    plain = [only[0] for only in readings if len(only) == 1 and only[0].attachment]
    uses = Counter(reading.attachment for some in readings for reading in some)
    usual = [median(lengths) for lengths in zip(*map(_lengths_of_ids, plain), strict=True)]

    def oddness(reading: CanvasName) -> tuple[bool, float]:
        pairs = zip(_lengths_of_ids(reading), usual, strict=False)
        repeats = bool(reading.attachment) and uses[reading.attachment] > 1
        return repeats, sum(abs(length - others) for length, others in pairs)

    return [min(some, key=oddness, default=None) for some in readings]


def without_upload_number(name: str) -> str:
    """Canvas calls a second hw.py hw-1.py."""
    return re.sub(r"-\d+(?=\.\w+$)", "", name)


def _lengths_of_ids(name: CanvasName) -> tuple[int, int]:
    return len(name.user or ""), len(name.attachment or "")


def _readings_of(name: str) -> list[CanvasName]:
    if match := ANONYMOUS.fullmatch(name):
        return [CanvasName(match[2], None, match[3], match[4] or match[5], bool(match[1]))]
    if match := OF_A_QUIZ.fullmatch(name):
        return [CanvasName(match[1].strip("_") or match[2], match[2], match[3], match[4])]
    readings = []
    for end in range(1, len(name)):
        if match := AFTER_THE_STUDENT.fullmatch(name, end):
            student = re.sub("_(?:LATE|late)$", "", name[:end])
            file, is_late = match[3] or match[4], student != name[:end]
            readings.append(CanvasName(student, match[1], match[2], file, is_late))
    return [reading for reading in readings if not reading.attachment] or readings
