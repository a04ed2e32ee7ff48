"""Whether several Java files are the classes of one program."""

import re
from collections.abc import Sequence
from pathlib import Path

MAX_FILES, MAX_SIZE = 20, 1_000_000  # Files, and bytes of each.
NO_CODE = re.compile(rb'//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"')


def is_one_java_program(paths: Sequence[Path]) -> bool:
    """Whether one of them uses all the others, directly or not. Classmates' files do not."""
    is_java = all(path.suffix == ".java" and path.stat().st_size < MAX_SIZE for path in paths)
    if not is_java or not 1 < len(paths) <= MAX_FILES:
        return False
    classes = {path.stem for path in paths}
    uses = {path.stem: _names_from_elsewhere(path) & classes for path in paths}
    return any(_reached_from(name, uses) == classes for name in classes)


def _names_from_elsewhere(path: Path) -> set[str]:
    code = NO_CODE.sub(b" ", path.read_bytes()).decode(errors="replace")
    declared = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)
    return set(re.findall(r"(?<![\w.])[A-Z]\w*\b(?!\s*\()|(?<=\bnew )\w+", code)) - set(declared)


def _reached_from(name: str, uses: dict[str, set[str]]) -> set[str]:
    reached = [name]
    for user in reached:
        reached += uses[user].difference(reached)
    return set(reached)
