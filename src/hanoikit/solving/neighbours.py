"""The positions one move away, for walks over all the positions of a small puzzle."""

from collections.abc import Iterable, Iterator

Places = tuple[str, ...]  # The peg of each disk, smallest first.
Route = tuple[str, str]


def neighbours(places: Places, allowed: Iterable[Route]) -> Iterator[tuple[Route, Places]]:
    tops = {peg: places.index(peg) for peg in set(places)}
    for source, target in allowed:
        if (disk := tops.get(source, len(places))) < tops.get(target, len(places)):
            yield (source, target), (*places[:disk], target, *places[disk + 1 :])
