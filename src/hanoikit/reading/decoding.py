"""Bytes to text. A file is Unicode, unless the user names its encoding."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO, cast

from hanoikit.errors import HanoiError
from hanoikit.words import quoted

CHUNK_SIZE = 1 << 18
ADVICE = "name the encoding with --encoding, such as cp1252, cp1250, cp1251, gbk, cp932 or cp949"

_WITH_BYTE_ORDER_MARK = ("utf-8-sig", "utf-16", "utf-32")
_BAD_BYTES = "\udfff"  # No valid text has a lone surrogate, while some has U+FFFD.
_MARK_BAD_BYTES = "hanoikit.mark"
codecs.register_error(
    _MARK_BAD_BYTES, lambda error: (_BAD_BYTES, cast(UnicodeDecodeError, error).end)
)


def known_encoding(name: str) -> str:
    """Return Python's own name for an encoding of text, or refuse the name."""
    try:
        b"a".decode(name, _MARK_BAD_BYTES)
    except (LookupError, ValueError):
        raise HanoiError(f"there is no encoding {quoted(name)}; {ADVICE}") from None
    return codecs.lookup(name).name


class Decoded:
    """A file's text, in chunks.

    Bytes that do not fit are refused if `strict`. Otherwise they become U+FFFD, and `bad_line` is
    the first line read so far that had any. A byte order mark counts for more than `encoding`,
    which may have been given for many files at once.
    """

    def __init__(self, file: BinaryIO, encoding: str | None = None, strict: bool = False) -> None:
        self.bad_line: int | None = None
        self._file, self._strict = file, strict
        self._encoding = known_encoding(encoding) if encoding else None

    @property
    def complaint(self) -> str:
        """Where the bad bytes are, and what to do about them. It is empty if there were none."""
        if self.bad_line is None:
            return ""
        return f"line {self.bad_line} is not valid {self._encoding}; {ADVICE}"

    def __iter__(self) -> Iterator[str]:
        chunks = iter(partial(self._file.read, CHUNK_SIZE), b"")
        first = next(chunks, b"")
        unicode = json.detect_encoding(first)
        if not self._encoding or unicode in _WITH_BYTE_ORDER_MARK:
            self._encoding = unicode.removesuffix("-sig")
        decoder = codecs.getincrementaldecoder(self._encoding)(_MARK_BAD_BYTES)
        newlines, line = io.IncrementalNewlineDecoder(None, translate=True), 1
        for chunk in chain([first.removeprefix(codecs.BOM_UTF8)], chunks, [b""]):
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeError:  # "utf-16" was named, and the file has no byte order mark.
                text = _BAD_BYTES
            if self.bad_line is None:
                good, bad, _ = text.partition(_BAD_BYTES)
                line += newlines.decode(good, final=bool(bad)).count("\n")
                self.bad_line = line if bad else None
            if self._strict and self.bad_line:
                raise HanoiError(self.complaint)
            yield text.replace(_BAD_BYTES, "\ufffd")
