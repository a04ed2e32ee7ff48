"""From what was downloaded to submissions, with nobody left out."""

import shutil
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hanoikit.classroom import archives, sites
from hanoikit.classroom.archives import Entry, Note, Room
from hanoikit.classroom.exercise import Exercise
from hanoikit.errors import HanoiError
from hanoikit.notation.names import folded
from hanoikit.programs import is_code
from hanoikit.reading.decoding import known_encoding


class Submission(NamedTuple):
    student: str
    student_id: str | None
    entries: Sequence[tuple[Entry, str]]  # Each with the name that it gets in a copy.

    @classmethod
    def of(cls, student: str, entries: Sequence[Entry]) -> "Submission":
        return cls(
            student, None, [(it, "" if it.path.is_dir() else it.path.name) for it in entries]
        )


def opened(
    names: Sequence[str],
    scratch: Path,
    ours: Collection[Path],
    note: Note,
    encoding: str | None = None,
) -> Iterator[list[Entry]]:
    """What is in each folder or zip that is named, and then the other files, folder by folder."""
    encoding = encoding and known_encoding(encoding)
    loose, numbers = defaultdict(list), count()

    def inside(entry: Entry, room: Room) -> list[Entry]:
        if entry.is_zip:
            entry = archives.unpack(entry, scratch / str(next(numbers)), room, note)
        found = [it for it in archives.entries_in(entry, note) if it.path.resolve() not in ours]
        kept = []
        for it in found:
            only_wraps = len(found) == 1 and it.path.is_dir() and archives.names_in(it)
            is_a_section = any(map(sites.names_a_student, archives.names_in(it)))
            is_opened = (only_wraps or is_a_section) and not sites.names_a_student(it.path.name)
            kept += inside(it, room) if is_opened else [it]
        return kept

    for entry in (Entry(Path(name), name, encoding) for name in names):
        if entry.is_zip or entry.path.is_dir():
            yield inside(entry, Room(*archives.FOR_A_CLASS))
        else:
            loose[entry.path.parent].append(entry)
    yield from loose.values()


def by_student(entries: Sequence[Entry], exercise: Exercise, note: Note) -> list[Submission]:
    """Files that are named after the parts are one student's, as those from the lab are."""
    own_files = {name for part in exercise.parts for name in (part.own_file, folded(part.file))}
    code = [folded(entry.path.name) for entry in entries if is_code(entry.path)]
    if code and set(code) <= own_files and not any(it.is_zip or it.path.is_dir() for it in entries):
        for other in (entry for entry in entries if not is_code(entry.path)):
            note(f"left out {other.name!r}: the programs beside it are taken as one student's")
        return [Submission.of(Path(entries[0].name).absolute().parent.stem, entries)]
    students = defaultdict(list)
    for entry, label in zip(entries, sites.labels(entries), strict=True):
        students[label.student, label.student_id].append((entry, label))
    found = []
    for (student, student_id), labelled in students.items():
        last = max(label.attempt for _, label in labelled)
        for entry, label in labelled:
            if label.attempt != last:
                note(f"left out {entry.name!r}: there is a later attempt")
        if any(label.is_late for _, label in labelled):
            note(f"{student} ({student_id}) handed in late, which costs no points here")
        files = [(entry, label.file) for entry, label in labelled if label.attempt == last]
        found.append(Submission(student, student_id, files))
    return found


@contextmanager
def copied(submission: Submission, note: Note) -> Iterator[list[Entry]]:
    """All of a student's files in a folder of their own, with any zips unpacked."""
    with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as scratch:
        room, files = Room(*archives.FOR_A_STUDENT), []

        def take(entry: Entry, place: Path, nesting: int) -> None:
            for file in archives.files_in(entry, note):
                copy = _unused(place / file.path.relative_to(entry.path))
                if file.is_zip and nesting >= archives.MAX_NESTING:
                    raise HanoiError(f"its zips go past the limit of {nesting} inside each other")
                if file.is_zip:
                    folder = _unused(Path(scratch, "unpacked"))
                    inner = archives.unpack(file, folder, room, note)
                    take(inner, _unused(copy.with_suffix("")), nesting + 1)
                    continue
                copy.parent.mkdir(parents=True, exist_ok=True)
                if nesting:
                    file.path.rename(copy)
                else:
                    room.take(file.path.stat().st_size, 1, entry.name)
                    shutil.copyfile(file.path, copy)
                files.append(file._replace(path=copy))

        for entry, name in submission.entries:
            take(entry, Path(scratch, "files", name), 0)
        yield files


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(it for it in others if not it.exists()) if path.exists() else path
