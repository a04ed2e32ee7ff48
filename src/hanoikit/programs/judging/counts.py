"""The number of moves that a program claims, by printing it or by returning it."""

import ast
import re
from collections import defaultdict
from typing import NamedTuple

from hanoikit.programs.contract import CountAt
from hanoikit.programs.judging.case import Case
from hanoikit.programs.judging.channels import printed
from hanoikit.programs.judging.finding import Blame, sentence
from hanoikit.programs.judging.traced import TracedCase
from hanoikit.programs.running.recording import Recording
from hanoikit.programs.running.tree import Call
from hanoikit.solving import solve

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
    is_returned: bool = False


Counts = dict[int, Count]  # What one statement claims, for each size.


def wrong_count(case: Case) -> tuple[int, Blame] | None:
    """The smallest size whose count is not the number of its moves, and the line of that count."""
    place = case.contract.count_at
    if place is CountAt.NONE:
        return None
    if place and (missing := _missing_where_it_is_asked_for(case, place)):
        return missing
    claims = [counts for counts in _printed(case) if _is_a_count(counts)]
    if isinstance(case, TracedCase):
        claims.append(_returned(case))
    for disks in case.runs:
        made = len(case.heard(disks).moves) if disks else 0
        for count in (counts[disks] for counts in claims if disks in counts):
            if count.number != made:
                return disks, _for_a_wrong(count, made)
    return None


def only_counts(case: Case) -> bool:
    """Whether it shows no move, and its last number is always the length of a solution."""

    def has_the_count(run: Recording) -> bool:
        shown = f"{printed(run).answer} {'' if run.result is None else run.result}"
        return re.findall(r"\d+", shown)[-1:] == [str(solve(case.puzzle(run.disks)).length)]

    return not case.reader and len(case.runs) > 1 and all(map(has_the_count, case.runs.values()))


def _missing_where_it_is_asked_for(case: Case, place: CountAt) -> tuple[int, Blame] | None:
    for disks in case.runs:
        made, found = len(case.heard(disks).moves) if disks else 0, _numbers_at(place, case, disks)
        if made in (count.number for count in found):
            continue
        if found:
            return disks, _for_a_wrong(found[-1 if place is CountAt.FIRST else 0], made)
        templates = {
            CountAt.FIRST: "count_not_first",
            CountAt.LAST: "count_not_last",
            CountAt.RETURNED: "count_not_returned",
        }
        return disks, Blame(None, [sentence(templates[place], made=made)])
    return None


def _for_a_wrong(count: Count, made: int) -> Blame:
    template = "returns_a_wrong_count" if count.is_returned else "prints_a_wrong_count"
    return Blame(count.line, [sentence(template, made=made, count=count.number)])


def _numbers_at(place: CountAt, case: Case, disks: int) -> list[Count]:
    """Those that it returns, or prints before its first move or after its last."""
    if place is CountAt.RETURNED:
        entry = case.entry_at(disks) if isinstance(case, TracedCase) else None
        number = _count_from(case, entry) if entry and isinstance(case, TracedCase) else None
        return [Count(number, entry.returned_at, True)] if entry and number is not None else []
    run, heard = case.runs[disks], case.heard(disks)
    testimony, span = printed(run), slice(None)
    if heard.moves and isinstance(heard.testimony.answer, str) and heard.testimony.events:
        first, last = (heard.answer.line_of(move) or 0 for move in (1, len(heard.moves)))
        span = slice(max(first - 1, 0)) if place is CountAt.FIRST else slice(last, None)
    return [
        Count(int(number.replace(",", "")), run.events[indexes[-1]].line or None)
        for line, indexes in [*zip(testimony.lines, testimony.events, strict=False)][span]
        for number in re.findall(rf"{NUMBER}(?! dis[ck]| ring)", line[:300])
    ]


def _is_constant(counts: Counts) -> bool:
    return len({count.number for count in counts.values()}) == 1


def _is_a_count(counts: Counts) -> bool:
    """A printed constant is none, and nor is an echo of the size."""
    is_an_echo = all(count.number == disks for disks, count in counts.items())
    return not _is_constant(counts) and not is_an_echo


def _printed(case: Case) -> list[Counts]:
    """The numbers in lines that are alike. One that comes more often for more disks is left out."""
    alike: dict[str, dict[int, list[Count]]] = defaultdict(lambda: defaultdict(list))
    for disks in filter(case.is_right, case.runs):
        run = case.runs[disks]
        testimony = printed(run)
        for line, indexes in zip(testimony.lines, testimony.events, strict=False):
            line = re.sub(r"\x1b\[[\d;]*m", "", line[:300]).strip().lower()
            match = re.fullmatch(rf"(-\d{{1,18}})|{NUMBER}", line) or CALLED_MOVES.search(line)
            if match and all(map(PLAIN_WORDS.fullmatch, re.findall("[a-z]+", line))):
                number = int(match[match.lastindex or 0].replace(",", ""))
                count = Count(number, run.events[indexes[-1]].line or None)
                alike[re.sub(r"-?[\d,]+|s\b", "", line)][disks].append(count)
    return [
        dict(zip(sizes, counts, strict=True))
        for sizes in alike.values()
        if len({len(sizes.get(disks, ())) for disks in case.solved}) == 1
        for counts in zip(*sizes.values(), strict=True)
    ]


def _returned(case: TracedCase) -> Counts:
    """What the solver returns. A constant, such as 0 for success, counts only if it is added up."""
    entries = {disks: entry for disks in case.solved if (entry := case.entry_at(disks))}
    counts = {
        disks: Count(number, entry.returned_at, is_returned=True)
        for disks, entry in entries.items()
        if (number := _count_from(case, entry)) is not None
    }
    return {} if _is_constant(counts) and not _adds_up(case, entries[max(entries)]) else counts


def _count_from(case: TracedCase, call: Call) -> int | None:
    """The number that a call returns, less any number that it was given to begin at."""
    result, known = call.result, {*case.passed(call), case.size_in(call).parameter}
    if isinstance(result, list) and len(result) == 2 and list in map(type, result):
        result = next((part for part in result if type(part) is int), None)
    others = [value for name, value in call.arguments.items() if name not in known]
    begun = max((value for value in others if type(value) is int), default=0)
    return result - begun if type(result) is int else None


def _adds_up(case: TracedCase, call: Call) -> bool:
    function = case.function(call)
    nodes = ast.walk(function.node) if function else ()
    values = (node.value for node in nodes if isinstance(node, ast.Return))
    return any(isinstance(value, ast.BinOp | ast.Name) for value in values)
