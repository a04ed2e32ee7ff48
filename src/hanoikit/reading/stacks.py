"""Stacks of disks on a line: a whole position, or one peg of it."""

from collections.abc import Hashable
from typing import NamedTuple

from hanoikit.reading.tokens import Tokens
from hanoikit.reading.vocabulary import COUNTERS

LIST = r"[(\[] [NUMBER , \-]* [)\]]"  # "[3, 2]"
BARE = r"(?: NUMBER (?! [:=]) | [,\-])*"  # "3 2"
NAMED = rf"(?: [VALUE] WORD? [:=] (?: {LIST} | {BARE}) | PEG {LIST})"  # "A: 3 2", "A[3, 2]"
NAMED_STACKS = rf"(?: {NAMED} [,;|/]?){{3,}}"  # "A=[3] B=[2, 1] C=[]"
LISTS = rf"(?: {LIST} [,;|\[\]]*?)+ {LIST}"  # "[[3], [2, 1], []]"
DIVIDED = rf"^ (?: [^|/]* :)? (?P<cells> {BARE} (?: [|/] {BARE}){{2,}}) $"  # "3/2,1/"
NAME = r"(?P<name> [VALUE]) WORD? (?: [:=|] | ARROW? (?= [(\[]) | (?<= PEG))"  # "A:", "1 [", "A"
DISKS = rf"(?: \(? {LIST} | (?(name) {BARE} | (?!)))"  # Bare numbers only after a name.
ONE_STACK = (  # "- Peg A: [3, 2]", "Tower 1: 3 2", "[3, 2],"
    rf"^ [-•+\[{{]*? WORD{{0,2}} (?: {NAME})? {DISKS} [,;)\]}}]* $"
)
STROKES = r"\| [^VALUE]* \| | === | \#\# | █ | \(- | -\) | \( NUMBER \) \|"
# "(1)   |   |" and "===A===B===C===", but not "=== n = 3 ==="
PICTURE = rf"^ (?! .* (?: [SPEECH ARROW] | LETTER = NUMBER)) .*? (?: {STROKES})"


class Stack(NamedTuple):
    name: str | None
    disks: tuple[int, ...]


class Shown(NamedTuple):
    """The stacks on a line. `1: [3, 2]` could be a move too; such a line has a `form`."""

    stacks: tuple[Stack, ...]
    rest: Tokens
    form: Hashable = None


def stacks_in(tokens: Tokens, pegs: int) -> Shown:
    found = _named(tokens) or _lists(tokens, pegs) or _one(tokens) or _divided(tokens, pegs)
    return found or Shown((), tokens)


def _named(tokens: Tokens) -> Shown | None:
    found: list[Stack] = []
    rest = tokens
    for run in reversed(tokens.all(NAMED_STACKS)):
        part = tokens.cut(*run.span())
        stacks = [part.cut(*stack.span()) for stack in part.all(NAMED)]
        if stacks[0].has("^ NUMBER") and not stacks[-1].has("^ NUMBER"):  # The 1 of "Step 1: A=[]".
            del stacks[0]
        found[:0] = [Stack(stack.words[0], _disks(stack.cut(1))) for stack in stacks]
        rest = rest.without(*run.span())
    return Shown(tuple(found), rest) if found else None


def _lists(tokens: Tokens, pegs: int) -> Shown | None:
    """All the lists in a row, or the last ones if a move comes first: `[1,0,2] [3,2] [] [1]`."""
    found: list[Stack] = []
    rest = tokens
    for run in reversed(tokens.all(LISTS)[-1000:]):
        part = tokens.cut(*run.span())
        lists = part.all(LIST)
        lists = lists[-pegs:] if len(lists) == pegs + 1 else lists
        stacks = [Stack(None, _disks(part.cut(*each.span()))) for each in lists]
        first = [stack.disks for stack in stacks[:pegs]]
        disks = [disk for stack in first for disk in stack if disk]
        # As many moves would name some peg twice.
        if len(first) == pegs and (len(set(disks)) == len(disks) or min(map(len, first)) < 2):
            found[:0], rest = stacks, rest.without(run.start() + lists[0].start(), run.end())
    return Shown(tuple(found), rest) if found else None


def _one(line: Tokens) -> Shown | None:
    has_a_step = line.has("^ WORD NUMBER :") and line.words[0] in (*COUNTERS, "move")
    tokens = line.cut(3) if has_a_step else line
    if len(tokens.words) > 30_000 or not (match := tokens.has(ONE_STACK)):
        return None
    if not match["name"]:
        return None if tokens.wording else Shown((Stack(None, _disks(tokens)),), line, "bare")
    place = match.start("name")
    stack = Stack(tokens.words[place], _disks(tokens.cut(place + 1)))
    if tokens.cut(place).has("^ (?: [NUMBER LETTER] | ROLE : $)") or not tokens.has(r"[:=|(\[]"):
        return Shown((stack,), line, ("named", *tokens.wording))
    return Shown((stack,), Tokens((), ""))


def _divided(tokens: Tokens, pegs: int) -> Shown | None:
    if len(tokens.words) > 30_000 or not (match := tokens.has(DIVIDED)):
        return None
    part = tokens.cut(*match.span("cells"))
    cells = [part.cut(*cell.span()) for cell in part.all(rf"(?: ^ | (?<= [|/])) {BARE}")]
    cells = cells[1:-1][-pegs:] if len(cells) >= pegs + 2 else cells  # The row of a table.
    stacks = tuple(Stack(None, _disks(cell)) for cell in cells)
    return Shown(stacks, tokens, "divided") if len(stacks) == pegs else None


def _disks(tokens: Tokens) -> tuple[int, ...]:
    return tuple(int(word[:18]) for word in tokens.words if word.isdecimal())
