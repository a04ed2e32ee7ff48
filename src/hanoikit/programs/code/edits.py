"""Small edits of one line of a Python program, such as a learner's slip might need."""

import ast
import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from hanoikit.programs.code.lines import margin_of
from hanoikit.programs.code.python import PythonCode
from hanoikit.programs.code.syntax import covers, stored_in

TOKEN = re.compile(r"""(?P<text>(?<!\w)(?:"[^"]*"|'[^']*'))|(?P<comment>#.*)|\w+|[<>=!]=|[-+<>=]""")
OTHER_SIGNS = {
    "==": ("!=", "=", "<=", ">="),
    "=": ("==",),
    "!=": ("==",),
    "<": ("<=", ">"),
    ">": (">=", "<"),
    "<=": ("<", ">="),
    ">=": (">", "<="),
    "+": ("-",),
    "-": ("+", ""),
    "and": ("or",),
    "or": ("and",),
    "not": ("",),
    "return": ("",),
    "if": ("elif",),
    "pop": ("pop()",),
    "break": ("continue",),
}
NEEDLESS = re.compile(r" *[-+] *\d+\b|(?<=pop\()\w+(?=\))")  # As in n - 1, or in pop(0).


class Change(Enum):
    WORDS = auto()
    ADDITION = auto()  # Of a minus, a `- 1` or a `+ 1`.
    INDENT = auto()
    UNINDENT = auto()
    PLACE = auto()
    DELETION = auto()


class Edit(NamedTuple):
    line: int
    change: Change
    text: str  # Of the whole program.


def edits_of(code: PythonCode, line: int) -> Iterator[Edit]:
    """Many of them are no longer valid Python."""
    lines = list(code.lines.numbered.values())
    before, own, after = lines[: line - 1], lines[line - 1], lines[line:]
    body, margin = own.lstrip(), margin_of(own)
    yield Edit(line, Change.DELETION, "\n".join([*before, f"{margin}pass", *after]))
    for other in _margins(lines) - {margin}:
        change = Change.INDENT if len(other) > len(margin) else Change.UNINDENT
        for count in _lengths_of_blocks(own, after):
            moved = [other + text.removeprefix(margin) for text in [own, *after][:count]]
            yield Edit(line, change, "\n".join([*before, *moved, *after[count - 1 :]]))
    for new in dict.fromkeys(_rewordings(body, _words_for(code, line))):
        adds = new.count("-") + new.count("+") > body.count("-") + body.count("+")
        change = Change.ADDITION if adds else Change.WORDS
        yield Edit(line, change, "\n".join([*before, margin + new.lstrip(), *after]))
    rest = before + after
    for place in {line - 3, line - 2, line, line + 1} & set(range(len(lines))):
        yield Edit(line, Change.PLACE, "\n".join([*rest[:place], own, *rest[place:]]))
    if len(after) > 1 and margin_of(after[1]) == margin:  # With the next line but one.
        yield Edit(line, Change.PLACE, "\n".join([*before, after[1], after[0], own, *after[2:]]))


def _margins(lines: list[str]) -> set[str]:
    return {margin_of(line) for line in lines if line.strip()}


def _lengths_of_blocks(own: str, after: list[str]) -> set[int]:
    """A line may have slipped alone, or with those after it that are indented as far."""
    count = 1
    for line in after:
        if line.strip() and not line.startswith(margin_of(own)):
            break
        count += 1
    return {1, count}


def _words_for(code: PythonCode, line: int) -> list[list[str]]:
    """Groups of words that may stand for each other on a line: variables, functions, texts."""
    around = [function.node for function in code.functions.values() if covers(function.node, line)]
    variables = stored_in(around[0] if around else code.module)
    for function in around:
        variables |= {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    functions = {function.name for function in code.functions.values()}
    texts = {match[0] for match in TOKEN.finditer(code.lines.text) if match["text"]}
    names_of_pegs = {text for text in texts if text[1:-1].isalnum()}
    return [sorted(variables - {"self"}), sorted(functions), sorted(names_of_pegs)]


def _rewordings(body: str, groups: list[list[str]]) -> Iterator[str]:
    """A line with other words, in the order in which they are tried."""
    tokens = [token for token in TOKEN.finditer(body) if not token["comment"]]
    variables, numbers = groups[0], [token[0] for token in tokens if token[0].isdecimal()]
    for group in *groups, numbers:
        members = [token for token in tokens if token[0] in group]
        yield from _reorderings(body, members)
        yield from (_put(word, old, body) for old in members for word in group if word != old[0])
    for token in tokens:
        yield from (_put(other, token, body) for other in _others_for(token[0], variables))
    yield from (_put("", needless, body) for needless in NEEDLESS.finditer(body))
    yield from _other_assignments(body, tokens, variables)
    yield from (_put(" - 1)", end, body) for end in re.finditer(r"(?<=\w)\)", body))


def _put(word: str, place: re.Match[str], text: str) -> str:
    return text[: place.start()] + word + text[place.end() :]


def _reorderings(body: str, words: list[re.Match[str]]) -> Iterator[str]:
    """Any two of them swapped, and the last three turned round, as the pegs of a call may need."""
    for first, second in combinations(words, 2):
        if first[0] != second[0]:
            yield _put(second[0], first, _put(first[0], second, body))
    if len(pegs := words[-3:]) == 3:
        for turn in 1, 2:
            text = body
            for index in 2, 1, 0:
                text = _put(pegs[index - turn][0], pegs[index], text)
            yield text


def _other_assignments(
    body: str, tokens: list[re.Match[str]], variables: list[str]
) -> Iterator[str]:
    if assigned := re.match(r"(\w+) *[-+*]?= *(?!=)", body):
        yield from (f"{assigned[1]} = {sign}{name}" for name in variables for sign in ("", "-"))
    elif "(" not in body and not body.rstrip().endswith(":"):  # A value that goes nowhere.
        yield from (f"{token[0]} = {body}" for token in tokens if token[0] in variables)


def _others_for(word: str, variables: list[str]) -> tuple[str, ...]:
    if word.isdecimal() and len(word) < 4:
        return str(int(word) + 1), str(int(word) - 1), f"-{word}"
    if word in variables:
        return f"{word} - 1", f"{word} + 1", f"-{word}"
    return OTHER_SIGNS.get(word, ())
