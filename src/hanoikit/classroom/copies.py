"""A copy of one student's files, in which their programs are run."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoikit.classroom import archives
from hanoikit.classroom.archives import Entry, Note, Room
from hanoikit.classroom.submissions import Submission
from hanoikit.errors import HanoiError


def fingerprint_of(submission: Submission) -> str:
    """Changes with the contents of its files, and not with their names or their dates."""
    sums = ["unreadable"]
    with suppress(HanoiError, OSError), copied(submission, lambda _: None) as files:
        sums = sorted(sha256(file.path.read_bytes()).hexdigest() for file in files)
    return sha256(" ".join(sums).encode()).hexdigest()[:16]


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
    return next(other for other in others if not other.exists()) if path.exists() else path
