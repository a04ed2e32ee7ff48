"""Whose a file is, by the name that a course site has given it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hanoikit.classroom.archives import Entry
from hanoikit.words import shared_length

MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
CANVAS = re.compile(r"(.+?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:link|text)\.html))")
BLACKBOARD = re.compile(r"(.+_.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")


class UploadName(NamedTuple):
    student: str
    student_id: str | None
    file: str  # As the student had named it. A folder's is empty.
    attempt: str = ""
    is_late: bool = False


def names_a_student(name: str) -> bool:
    """Beyond doubt, which Canvas's names are not."""
    return bool(MOODLE.fullmatch(name) or BLACKBOARD.fullmatch(name))


def labels(entries: Sequence[Entry]) -> list[UploadName]:
    """For the entries of one folder. Any name that no site has made is the student's."""
    names = [entry.path.name for entry in entries]
    # Canvas numbers each file differently. So hw_2026_1_ann.py and hw_2026_1_bob.py are not its.
    matches = [match for match in map(CANVAS.fullmatch, names) if match and match[4]]
    is_canvas = len({match[4] for match in matches}) == len(matches)
    # Nor are hw_3_1001_ann.py and hw_3_1002_bob.py, whose one "user" is an exercise or a year.
    if matches[1:] and len({match.group(1, 3) for match in matches}) == 1:
        is_canvas &= not re.fullmatch(r"\d\d?|20\d\d", matches[0][3])
    # Both a Blackboard assignment and a username may have underscores. All share the first.
    heads = [match[1].split("_") for match in map(BLACKBOARD.fullmatch, names) if match]
    assignment = shared_length(head[:-1] for head in heads)

    def label(entry: Entry) -> UploadName:
        name, is_folder = entry.path.name, entry.path.is_dir()
        if match := MOODLE.fullmatch(name):
            return UploadName(match[1], match[2], "" if is_folder else match[3] or name)
        if match := BLACKBOARD.fullmatch(name):
            user = "_".join(match[1].split("_")[assignment:])
            return UploadName(user, user, match[3] or "receipt.txt", match[2])
        if is_canvas and not is_folder and (match := CANVAS.fullmatch(name)):
            return UploadName(match[1], match[3], match[5] or match[6], is_late=bool(match[2]))
        return UploadName(name, None, "") if is_folder else UploadName(entry.path.stem, None, name)

    return list(map(label, entries))
