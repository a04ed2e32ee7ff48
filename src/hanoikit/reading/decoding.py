"""Bytes to text, for files as people really save them."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from hanoikit.errors import HanoiError
from hanoikit.words import quoted

CHUNK_SIZE = 1 << 18
UNICODE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
WINDOWS = "cp874 cp932 gb18030 cp949 big5hkscs " + " ".join(f"cp{it}" for it in range(1250, 1259))
ENCODINGS = f"{UNICODE} {WINDOWS}".split()
ADVICE = "name it with --encoding, such as cp1252, cp1250, cp1251, gbk, cp932 or cp949"


def known_encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise HanoiError(f"there is no encoding {quoted(name)}; {ADVICE}") from None
    return codecs.lookup(name).name


def _encoding_of(start: bytes) -> str:
    if start.isascii() and b"\0" not in start:
        return "utf-8"
    import chardet  # Here, because it is slow to import.

    found = chardet.detect(
        start, max_bytes=CHUNK_SIZE, include_encodings=ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"


class Decoded:
    """A file's text, in chunks. `note` is for the user, once a code page has been guessed."""

    def __init__(self, file: BinaryIO, encoding: str | None = None, strict: bool = False) -> None:
        self.note = ""
        self._file, self._encoding, self._strict = file, encoding, strict or encoding

    def __iter__(self) -> Iterator[str]:
        chunks, line = iter(partial(self._file.read, CHUNK_SIZE), b""), 1
        first = next(chunks, b"")
        encoding = self._encoding or _encoding_of(first)
        if not self._encoding and not encoding.startswith("utf"):
            word = re.findall(r"\w{0,30}[^\0-\x7f]\w{0,30}|$", first.decode(encoding, "replace"))[0]
            self.note = f"was read as {encoding}; if {word!r} is wrong, use --encoding"
        decoder = codecs.getincrementaldecoder(encoding)("strict" if self._strict else "replace")
        for chunk in chain([first.removeprefix(codecs.BOM_UTF8)], chunks, [b""]):
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeError as error:
                line += chunk.count(b"\n", 0, getattr(error, "start", 0))
                raise HanoiError(
                    f"line {line} is not valid {encoding}; if it is another, {ADVICE}"
                ) from None
            line += text.count("\n")
            yield text
