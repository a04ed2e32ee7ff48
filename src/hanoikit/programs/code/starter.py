"""Which lines of a program are still the starter's, and which are the learner's own."""

from difflib import SequenceMatcher

from hanoikit.programs.code.lines import Lines


def starters_lines(lines: Lines, starter: str) -> set[int]:
    """The numbers of those that are as they were handed out, and in the same order.

    >>> starters_lines(Lines.of("a = 1\\nb = 2\\n  c = 3"), "a = 1  # Keep this.\\nc = 3")
    {1}
    """
    if not starter:
        return set()
    numbers, own = list(lines.numbered), list(map(_code_of, lines.numbered.values()))
    given = list(map(_code_of, starter.splitlines()))
    blocks = SequenceMatcher(None, own, given, autojunk=False).get_matching_blocks()
    return {numbers[first + step] for first, _, size in blocks for step in range(size)}


def _code_of(line: str) -> str:
    return line.partition("#")[0].rstrip().expandtabs(4)
