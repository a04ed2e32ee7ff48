"""Bytes to text, for files as people really save them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from hanoikit.errors import HanoiError
from hanoikit.reading import code_pages
from hanoikit.words import quoted

CHUNK_SIZE = 1 << 18
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
ADVICE = "name it with --encoding, such as cp1252, cp1250, cp1251, gbk, cp932 or cp949"
DOUBTFUL = f"the file is not UTF-8, and its code page cannot be told for sure; {ADVICE}"


def known_encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise HanoiError(f"there is no encoding {quoted(name)}; {ADVICE}") from None
    return codecs.lookup(name).name


class Decoded:
    """A file's text, in chunks. `guessed` is the code page, once one has had to be guessed.

    Words that are `expected` help to tell code pages apart. Where the text is kept, as names in a
    sheet of marks are, `must_be_sure` refuses what might come out garbled.
    """

    def __init__(
        self,
        file: BinaryIO,
        expected: Iterable[str] = (),
        encoding: str | None = None,
        must_be_sure: bool = False,
    ) -> None:
        self.guessed: str | None = None
        self._file, self._expected, self._encoding = file, expected, encoding
        self._must_be_sure = must_be_sure

    def __iter__(self) -> Iterator[str]:
        chunks = iter(partial(self._file.read, CHUNK_SIZE), b"")
        first = next(chunks, b"")
        encoding, decoder, line = _marked(first) or self._encoding, None, 1
        for chunk in chain([first], chunks, [b""]):  # The empty one ends a half-read character.
            if not (encoding or chunk.isascii()):  # ASCII is the same in them all.
                chunk += self._file.readline(CHUNK_SIZE)
                encoding = self._choose(chunk)
            elif self.guessed in code_pages.PAGES and self._must_be_sure and not chunk.isascii():
                chunk += self._file.readline(CHUNK_SIZE)
                if code_pages.likelihood(chunk, self.guessed) < code_pages.LIKELY:
                    raise HanoiError(DOUBTFUL)
            if encoding and not decoder:
                is_strict = self._must_be_sure or self._encoding
                decoder = codecs.getincrementaldecoder(encoding)(
                    "strict" if is_strict else "replace"
                )
            try:
                text = decoder.decode(chunk, final=not chunk) if decoder else chunk.decode("ascii")
            except UnicodeError as error:
                line += chunk.count(b"\n", 0, getattr(error, "start", 0))
                raise HanoiError(
                    f"line {line} is not valid {encoding}; if it is another, {ADVICE}"
                ) from None
            line += text.count("\n")
            yield text

    def _choose(self, sample: bytes) -> str:
        text = sample.decode(errors="replace")
        if 2 * text.count("\ufffd") <= len(re.findall(r"[^\0-\x7f]", text)):
            is_damaged = "\ufffd" in text[:-1] and "\ufffd".encode() not in sample
            if not (is_damaged and code_pages.guess(sample).is_sure):
                return "utf-8"
        self.guessed, is_sure = code_pages.guess(sample, self._expected)
        if self._must_be_sure and not is_sure:
            raise HanoiError(DOUBTFUL)
        return self.guessed


def _marked(sample: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if sample.startswith(mark):
            return encoding
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 8:  # Every other byte is zero.
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
