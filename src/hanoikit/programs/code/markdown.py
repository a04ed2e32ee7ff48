"""The fenced code of a Markdown file, as one program in which each line keeps its number."""

import re
from pathlib import Path
from typing import NamedTuple

from hanoikit.programs.code.syntax import LOOKS_LIKE_A_SOLVER, error_in
from hanoikit.reading.chats import without_thinking

MARKDOWN_SUFFIXES = ".md", ".markdown"
PYTHON, UNNAMED = ".py", ""
SUFFIXES = {  # By the word after a fence.
    **dict.fromkeys(("python", "python3", "py", "py3"), PYTHON),
    **dict.fromkeys(("cpp", "c++", "cc", "cxx"), ".cpp"),
    **dict.fromkeys(("javascript", "js", "node"), ".js"),
    "c": ".c",
    "": UNNAMED,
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
    others = [block for block in blocks if block.suffix not in (PYTHON, UNNAMED)]
    python = [
        block
        for block in blocks
        if block.suffix == PYTHON or (not others and _looks_like_python(block.text))
    ]
    if python:
        whole = [block for block in python if "def " in block.text or not error_in(block.text)]
        return Fenced(PYTHON, _in_their_places(whole or python))  # The others are excerpts.
    longest = max(others, key=lambda block: len(block.text), default=None)
    return longest and Fenced(longest.suffix, _in_their_places([longest]))


def _blocks_in(markdown: str) -> list[Fenced]:
    """Those of a known language or of none, but not the drafts in a model's thinking."""
    from markdown_it import MarkdownIt  # Here, because the lab's browser does not have it.

    spoken, blocks = re.sub("</?answer>", "", without_thinking(markdown)), []
    for token in MarkdownIt("commonmark", {"html": False}).parse(spoken):
        if token.type == "fence" and token.map and not token.content.lstrip().startswith(">>>"):
            language = re.split(r"[^\w+]", token.info.strip().lower())[0]
            if language in SUFFIXES:
                blocks.append(Fenced(SUFFIXES[language], token.content, token.map[0] + 2))
    return blocks


def _looks_like_python(unnamed: str) -> bool:
    """A block with no language is often the output, and "A - C" would be Python too."""
    is_a_use = not error_in(unnamed) and re.search(r"\w\(|\bimport\b", unnamed)
    return bool(is_a_use or LOOKS_LIKE_A_SOLVER.search(unnamed))


def _in_their_places(blocks: list[Fenced]) -> str:
    text = ""
    for block in blocks:
        text += "\n" * (block.first_line - 1 - text.count("\n")) + block.text
    return text
