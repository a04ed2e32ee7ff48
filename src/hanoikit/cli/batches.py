"""Testing many programs: on all cores, and with a lesson in a file for each."""

import os
import re
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import TypeVar

from hanoikit.classroom.outputs import EARLIER, is_a_lesson
from hanoikit.cli.console import note, status_line
from hanoikit.cli.destination import destination
from hanoikit.notation.names import folded
from hanoikit.programs import interrupted
from hanoikit.words import counted

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_all_cores(test: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    results: list[Result] = []

    def interrupt_once(*_: object) -> None:
        """A second Ctrl-C must not cut short the ending of the programs."""
        signal.signal(signal.SIGINT, lambda *_: None)
        raise KeyboardInterrupt

    # One more thread than cores, since each often waits for its process or for the disk.
    usual = signal.signal(signal.SIGINT, interrupt_once)
    with ThreadPoolExecutor((cores or 1) + 1) as pool, status_line() as show:
        try:
            for result in pool.map(test, items):
                results.append(result)
                show(f"testing: {len(results):,} of {len(items):,}")
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            interrupted.set()
            pool.shutdown()
            interrupted.clear()
            raise
        finally:
            signal.signal(signal.SIGINT, usual)
    return results


def write_lessons(
    lessons: Iterable[tuple[str, Iterable[str]]], folder: Path, kept: Sequence[str | None]
) -> None:
    """Each gets a file of its own, also where case is ignored. No file is ever written over.

    The lessons of an earlier run may have been edited, so any that differ go into a subfolder.
    """
    spared = {Path(name).resolve() for name in kept if name}
    old = {path for path in folder.iterdir() if is_a_lesson(path) and path.resolve() not in spared}
    taken = {folded(path.name) for path in folder.iterdir() if path not in old}
    new = {}
    for name, texts in lessons:
        path = next(path for path in _paths_for(name, folder) if folded(path.name) not in taken)
        taken.add(folded(path.name))
        new[path] = "".join(texts).encode(errors="backslashreplace")
    if outdated := [path for path in old if path.read_bytes() != new.get(path)]:
        (folder / EARLIER).mkdir(exist_ok=True)
        for path in outdated:
            places = _paths_for(path.stem, folder / EARLIER)
            path.rename(next(place for place in places if not place.exists()))
        note(f"moved {counted(len(outdated), 'earlier lesson')} to {str(folder / EARLIER)!r}")
    for path, content in new.items():
        with destination(str(path)) as file:
            file.write(content)


def _paths_for(name: str, folder: Path) -> Iterator[Path]:
    stem = re.sub(r'[\0-\x1f<>:"/\\|?*]', "_", name).encode(errors="replace")[:200]
    for number in count(1):
        yield folder / f"{stem.decode(errors='ignore')}{f' ({number})' * (number > 1)}.txt"
