"""From a file to a program's lines."""

import io
import re
import tokenize
from dataclasses import replace
from pathlib import Path

from hanoikit.errors import HanoiError
from hanoikit.programs.code.languages import language_of
from hanoikit.programs.code.lines import Lines
from hanoikit.programs.code.markdown import Fenced, fenced_code, is_markdown
from hanoikit.programs.code.notebooks import lines_of_notebook
from hanoikit.reading.decoding import Decoded, known_encoding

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


def lines_in(path: Path, name: str, encoding: str | None = None) -> Lines:
    """The lines of a source file, or of a notebook's code. `name` is for messages."""
    check_readable(path, name)
    is_notebook = path.suffix.lower() == ".ipynb"
    _check_length(name, path.stat().st_size, MAX_NOTEBOOK if is_notebook else MAX_SOURCE)
    data = path.read_bytes()
    decoded = Decoded(io.BytesIO(data), _declared_in(data, path) or encoding)
    text = "".join(decoded)
    if is_markdown(path):
        text = _code_in(text, name).text
    lines = lines_of_notebook(text, name) if is_notebook else Lines.of(text)
    _check_length(name, len(lines.text), MAX_SOURCE)
    return replace(lines, garbled=decoded.bad_line)


def as_a_source_file(path: Path, name: str, encoding: str | None) -> Path:
    """Its own path, or for Markdown the one that its code would be saved under."""
    if not is_markdown(path):
        return path
    with path.open("rb") as file:
        code = _code_in("".join(Decoded(file, encoding)), name)
    public_class = re.search(r"\bpublic (?:final )?class (\w+)", code.text)
    return path.with_name(f"{public_class[1] if public_class else path.stem}{code.suffix}")


def _code_in(markdown: str, name: str) -> Fenced:
    if not (code := fenced_code(markdown)):
        raise HanoiError(f"{name!r} has no fenced code in Python, Java, C, C++ or JavaScript")
    return code


def beginning_of(path: Path, name: str, encoding: str | None) -> Lines:
    """The first lines of any file. One that is no text at all, such as a jar, has none."""
    check_readable(path, name)
    with path.open("rb") as file:
        decoded = Decoded(io.BytesIO(file.read(MAX_SOURCE)), encoding)
    text = "".join(decoded)
    return Lines.of("") if "\0" in text else replace(Lines.of(text), garbled=decoded.bad_line)


def _declared_in(data: bytes, path: Path) -> str | None:
    """The encoding that a file names itself: by a `# coding:` line, or by being a notebook."""
    if path.suffix.lower() == ".ipynb":
        return "utf-8"
    head = [line.decode("ascii", "replace").encode() for line in data.split(b"\n", 2)[:2]]
    if language_of(path) or is_markdown(path) or not re.search(rb"#.*coding[:=]", b"\n".join(head)):
        return None
    try:
        return known_encoding(tokenize.detect_encoding(iter([*head, b""]).__next__)[0])
    except SyntaxError:  # It names no encoding that there is.
        return None


def _check_length(name: str, length: int, limit: int) -> None:
    if length > limit:
        raise HanoiError(f"{name!r} is longer than the limit of {limit:,} bytes for a program")
