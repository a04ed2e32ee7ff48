"""From a file to a program's lines."""

from pathlib import Path

from hanoikit.errors import HanoiError
from hanoikit.programs.code.languages import language_of
from hanoikit.programs.code.lines import Lines
from hanoikit.programs.code.notebooks import lines_of_notebook
from hanoikit.reading.decoding import Decoded

MAX_SOURCE, MAX_NOTEBOOK = 200_000, 50_000_000  # Bytes.
PYTHON_SUFFIXES = ".py", ".pyw", ".ipynb"


def is_code(path: Path) -> bool:
    """Whether a file's name says that it is a program that we can test."""
    is_known = path.suffix.lower() in PYTHON_SUFFIXES or bool(language_of(path))
    return is_known and not path.is_dir()


def check_readable(path: Path, name: str) -> None:
    try:
        if not path.is_file():
            path.stat()
            raise HanoiError(f"cannot read {name!r}: it is not an ordinary file")
        path.open("rb").close()
    except OSError as error:
        raise HanoiError(f"cannot read {name!r}: {error.strerror}") from None


def lines_in(path: Path, name: str) -> Lines:
    """The lines of a source file, or of a notebook's code. `name` is for messages."""
    check_readable(path, name)
    is_notebook = path.suffix.lower() == ".ipynb"
    _check_length(name, path.stat().st_size, MAX_NOTEBOOK if is_notebook else MAX_SOURCE)
    with path.open("rb") as file:
        text = "".join(Decoded(file))
    lines = lines_of_notebook(text, name) if is_notebook else Lines.of(text)
    _check_length(name, len(lines.text), MAX_SOURCE)
    return lines


def _check_length(name: str, length: int, limit: int) -> None:
    if length > limit:
        raise HanoiError(f"{name!r} is longer than the limit of {limit:,} bytes for a program")
