"""The number of moves that a program claims, by printing it or by returning it."""

import ast
import re
from collections import defaultdict
from typing import NamedTuple

from hanoikit.programs.case import Case
from hanoikit.programs.witnesses import printed

NUMBER = r"(?<![\w.,^*-])(\d{1,3}(?:,\d{3})+|\d{1,18})(?:\.0)?(?![.,]?\d)"
CALLED_MOVES = re.compile(  # As in "7 moves", or "Steps needed for 3 disks: 7".
    rf"{NUMBER} (?:total )?(?:move|step)s?\b"
    rf"|\b(?:move|step)(?:s|\(s\)| count).*?{NUMBER}(?!\s*[-+*^]| dis[ck]| ring)"
)
# A line with any other word, such as "smallest" or "allowed", may count something else.
PLAIN_WORDS = re.compile(
    r"(?:move|step|dis[ck]|ring|tower|take|need|require|use|solve|complete|finish)(?:s|n|e?d)?"
    r"|total|number|no|count|minimum|min|minimal|optimal|fewest|least|expected|took|made|done|all"
    r"|performed|executed|puzzle|problem|game|solution|hanoi|congratulations|successfully|exactly"
    r"|it|this|that|the|of|in|for|to|with|after|using|at|is|are|was|were|will|be|we|you|i|a|n|s"
)


class Count(NamedTuple):
    number: int
    line: int | None
    verb: str


def counts_in(case: Case) -> list[dict[int, Count]]:
    """Each count, for each size. A constant is none, nor is a printed echo of the size."""
    found = [
        claims
        for claims in _printed(case)
        if len({it.number for it in claims.values()}) > 1
        if any(it.number != disks for disks, it in claims.items())
    ]
    return [*found, _returned(case)]


def _printed(case: Case) -> list[dict[int, Count]]:
    """A line that comes more often for more disks is a running counter."""
    alike: dict[str, dict[int, list[Count]]] = defaultdict(lambda: defaultdict(list))
    for disks in case.solved:
        run = case.runs[disks]
        text, events = printed(run)
        for line, indexes in zip(re.split(r"\r\n?|\n", str(text)), events, strict=False):
            line = re.sub(r"\x1b\[[\d;]*m", "", line[:300]).strip().lower()
            match = re.fullmatch(NUMBER, line) or CALLED_MOVES.search(line)
            if match and all(map(PLAIN_WORDS.fullmatch, re.findall("[a-z]+", line))):
                number = int(match[match.lastindex or 0].replace(",", ""))
                count = Count(number, run.events[indexes[-1]].line or None, "prints")
                alike[re.sub(r"[\d,]+|s\b", "", line)][disks].append(count)
    return [
        dict(zip(sizes, claims, strict=True))
        for sizes in alike.values()
        if len({len(sizes.get(disks, ())) for disks in case.solved}) == 1
        for claims in zip(*sizes.values(), strict=True)
    ]


def _returned(case: Case) -> dict[int, Count]:
    """Less any number that it was given to begin at."""
    counts, adds_up = {}, False
    for disks in case.solved:
        if call := case.entry_at(disks):
            result, known = call.result, {*case.passed(call), case.size_in(call)[0]}
            if isinstance(result, list) and len(result) == 2 and list in map(type, result):
                result = next((part for part in result if type(part) is int), None)
            begun = [it for name, it in call.arguments.items() if name not in known]
            if type(result) is int:
                number = result - max((it for it in begun if type(it) is int), default=0)
                counts[disks] = Count(number, call.returned_at, "returns")
            function = case.function(call)
            nodes = ast.walk(function.node) if function else ()
            values = (node.value for node in nodes if isinstance(node, ast.Return))
            adds_up = any(isinstance(value, ast.BinOp | ast.Name) for value in values)
    is_constant = len({it.number for it in counts.values()}) == 1  # Such as 0, for success.
    return {} if is_constant and not adds_up else counts
