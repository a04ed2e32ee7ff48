"""Finding three peg names that nobody has told us."""

from collections import Counter, defaultdict
from itertools import islice

from hanoikit.grading.reading.sheet import Sheet
from hanoikit.grading.reading.tokens import Tokenizer


def discover_names(sheet: Sheet) -> list[str]:
    """Pegs are the three words that take turns on both sides of one link, such as "to"."""
    tokenizer = Tokenizer(["a"])
    pairs: dict[tuple[str, ...], Counter[tuple[str, str]]] = defaultdict(Counter)
    for piece in islice(sheet.pieces, 500):
        words = tokenizer.tidied(piece.text[:2000]).words
        names = [index for index, word in enumerate(words) if word[0].isalnum()]
        for place, source in enumerate(names):
            for target in names[place + 1 : place + 6]:
                if words[source] != words[target]:
                    pairs[words[source + 1 : target]][words[source], words[target]] += 1

    def commonest(link: tuple[str, ...]) -> list[str]:
        uses = Counter(name for pair in pairs[link].elements() for name in pair)
        return [name for name, _ in uses.most_common(3)]

    def merit(link: tuple[str, ...]) -> tuple[int, bool, int]:
        names = set(commonest(link))
        among = [pair for pair in pairs[link] if names.issuperset(pair)]
        points = link == ("to",) or (len(link) == 1 and link[0].endswith((">", "→")))
        return len(among), points, sum(map(pairs[link].__getitem__, among))

    return commonest(max(pairs, key=merit)) if pairs else []
