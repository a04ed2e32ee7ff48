"""The fenced code of a Markdown file, as one program in which each line keeps its number."""

import re
from pathlib import Path
from typing import NamedTuple

from hanoikit.programs.code.syntax import LOOKS_LIKE_A_SOLVER, parse

MARKDOWN_SUFFIXES = ".md", ".markdown"
PYTHON = ".py"
SUFFIXES = {  # By the word after a fence.
    **dict.fromkeys(("python", "python3", "py", "py3"), PYTHON),
    **dict.fromkeys(("cpp", "c++", "cc", "cxx"), ".cpp"),
    **dict.fromkeys(("javascript", "js", "node"), ".js"),
    "c": ".c",
    "java": ".java",
}


class Fenced(NamedTuple):
    suffix: str
    text: str
    first_line: int = 1


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in MARKDOWN_SUFFIXES


def fenced_code(markdown: str) -> Fenced | None:
    """All its Python, in order. Without any, it is the longest block in another language."""
    blocks = _blocks_in(markdown)
    if python := [block for block in blocks if block.suffix == PYTHON]:
        whole = [block for block in python if "def " in block.text or _is_python(block.text)]
        return Fenced(PYTHON, _in_their_places(whole or python))  # The others are excerpts.
    longest = max(blocks, key=lambda block: len(block.text), default=None)
    return longest and Fenced(longest.suffix, _in_their_places([longest]))


def _blocks_in(markdown: str) -> list[Fenced]:
    """A model's thinking has only drafts."""
    from markdown_it import MarkdownIt  # Here, because the lab's browser does not have it.

    spoken = re.sub(r"(?s)\A.*</think>", lambda thought: "\n" * thought[0].count("\n"), markdown)
    spoken = re.sub("</?answer>", "", spoken)
    blocks = []
    for token in MarkdownIt("commonmark", {"html": False}).parse(spoken):
        if token.type == "fence" and token.map and not token.content.lstrip().startswith(">>>"):
            word = re.match(r"[\w+]*", token.info.strip().lower())
            suffix = SUFFIXES.get(word[0]) if word and word[0] else _suffix_of(token.content)
            blocks += [Fenced(suffix, token.content, token.map[0] + 2)] if suffix else []
    return blocks


def _suffix_of(unnamed: str) -> str | None:
    """A block with no language is often the output, and "A - C" would be Python too."""
    is_a_use = _is_python(unnamed) and re.search(r"\w\(|\bimport\b", unnamed)
    return PYTHON if is_a_use or LOOKS_LIKE_A_SOLVER.search(unnamed) else None


def _is_python(text: str) -> bool:
    try:
        parse(text)
    except SyntaxError:
        return False
    return True


def _in_their_places(blocks: list[Fenced]) -> str:
    text = ""
    for block in blocks:
        text += "\n" * (block.first_line - 1 - text.count("\n")) + block.text
    return text
