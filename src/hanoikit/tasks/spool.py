"""Rows that wait on disk until the last is known, since columns and widths depend on them all."""

import pickle
from collections.abc import Iterator
from typing import IO

from hanoikit.tasks.grade import Row


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def append(self, row: Row) -> None:
        pickle.dump(row, self._file)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Row]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
