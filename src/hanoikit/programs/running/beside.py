"""The modules beside a loose file that it names. The others there may be other people's."""

import re
import shutil
from pathlib import Path

IMPORTING = re.compile(r"(?m)^.*\b(?:import|require|include|load|use|source)(?:_\w+)?\b.*")
MAX_MODULES, MAX_SIZE = 200, 1_000_000  # Files, and bytes of each.


def copy_named_modules(path: Path, text: str, suffix: str, folder: Path) -> None:
    """Copy into `folder` the modules and packages that a text imports, and those that they do."""
    texts, taken = [text], {path}
    for importing in texts:
        for name in set(re.findall(r"\w+", " ".join(IMPORTING.findall(importing)))):
            for module in set(_files_of(path.parent, name[:100], suffix)) - taken:
                if len(taken) > MAX_MODULES:
                    return
                taken.add(module)
                copy = folder / module.relative_to(path.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                texts.append(shutil.copyfile(module, copy).read_text("utf-8", "replace"))


def _files_of(folder: Path, name: str, suffix: str) -> list[Path]:
    package = folder / name
    inside = package.rglob(f"*{suffix}") if package.is_dir() and not package.is_symlink() else ()
    files = folder / f"{name}{suffix}", *inside
    return [file for file in files if file.is_file() and file.stat().st_size < MAX_SIZE]
