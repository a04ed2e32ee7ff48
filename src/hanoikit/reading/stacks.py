"""Telling printed stacks from moves. `1: [3, 2]` could be either."""

import re
from collections import defaultdict
from collections.abc import Mapping

from hanoikit.reading.tokens import VALUE, Tokens

ONE_STACK = re.compile(
    rf"[-•+]?(?P<name>[wk]{{0,2}})(?:(?P<label>{VALUE})[wk]?(?=[:=|(\[]|(?<=p)|(?<=kn)))?[:=|]?"
    r"(?P<open>[(\[]?)(?P<disks>[-n,]*)(?P<close>[)\]]?),?"
)
LABELLED_STACKS = re.compile(rf"(?:(?:{VALUE}w?[:=]|[ft](?=\[))[(\[]?[n,]*[)\]]?[,;|]?){{3,}}")
LIST = r"[(\[][n,]*[)\]],?"


def stack_pieces(pieces: Mapping[int, Tokens], pegs: int) -> set[int]:
    """The pieces that show one peg's disks. Stacks grow and shrink; moves keep their length."""
    found = set()
    alike: dict[tuple[str, ...], dict[int, tuple[str, int]]] = defaultdict(dict)
    for piece, tokens in pieces.items():
        stack = ONE_STACK.fullmatch(tokens.shape)
        if stack and stack["label"] in ("p", "r", "x"):
            found.add(piece)
        elif stack and (stack["label"] or (stack["open"] and stack["close"] and not stack["name"])):
            label = tokens.words[stack.start("label")] if stack["label"] else "[]"
            form = (*tokens.words[: stack.end("name")], stack["label"] or "")
            alike[form][piece] = label, stack["disks"].count("n")
    for stacks in alike.values():
        labels, heights = map(set, zip(*stacks.values(), strict=True))
        if len(labels) <= pegs and len(heights) > 1 and (0 in heights or labels != {"[]"}):
            found.update(stacks)
    return found


def is_picture(tokens: Tokens) -> bool:
    """Text art: no words, and pegs or disks drawn with strokes."""
    drawn = re.search(r"\|[^nprx]*\||===|##|[█│]|\(-|-\)|\(n\)[(|]", tokens.shape)
    return bool(drawn) and not re.search("[wftod>]", tokens.shape)


def without_positions(tokens: Tokens, pegs: int) -> Tokens:
    """Cut out what lists all the pegs in a row: `A=[3] B=[2, 1] C=[]` or `[[3], [2, 1], []]`."""
    tokens = tokens.without(LABELLED_STACKS)
    for run in reversed(list(re.finditer(rf"(?:{LIST}){{{pegs},}}", tokens.shape))[-2:]):
        start = run.end() - sum(map(len, re.findall(LIST, run[0])[-pegs:]))
        disks = [word for word in tokens.words[start : run.end()] if word.isdecimal()]
        if len(set(disks)) == len(disks):  # As many moves would name some peg twice.
            before, after = tokens.cut(0, start), tokens.cut(run.end())
            tokens = Tokens(before.words + after.words, before.shape + after.shape)
    return tokens
