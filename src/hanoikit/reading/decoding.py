"""Bytes to text, for files as people really save them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

CHUNK_SIZE = 1 << 18
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
CODE_PAGES = ("cp1252", "gb18030", "cp1251", "cp932", "cp949", "cp1250", "cp850", "cp866")


def decoded(file: BinaryIO, expected: Iterable[str] = ()) -> Iterator[str]:
    """A file's text, in chunks. Words that are `expected` in it help to tell code pages apart."""
    sample = file.read(CHUNK_SIZE)
    chunks = chain([sample], iter(partial(file.read, CHUNK_SIZE), b""))
    return codecs.iterdecode(chunks, _encoding(sample, expected), errors="replace")


def _encoding(sample: bytes, expected: Iterable[str]) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if sample.startswith(mark):
            return encoding
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 8:  # Every other byte is zero.
        return "utf-16-be" if even > odd else "utf-16-le"

    text = sample.decode(errors="replace")
    if 2 * text.count("\ufffd") <= len(re.findall(r"[^\0-\x7f]", text)):
        return "utf-8-sig"
    if words := [word.casefold() for word in expected if not word.isascii()]:
        texts = {page: sample.decode(page, "replace").casefold() for page in CODE_PAGES}
        return max(texts, key=lambda page: sum(word in texts[page] for word in words))
    if len(re.findall(rb"[\x80-\xff]{4}", sample)) < 3:  # An accent here and there.
        return "cp1252"
    # Another script. Reading needs no more than to see its words as words.
    return "cp1251" if "\ufffd" in sample.decode("gb18030", "replace")[:-1] else "gb18030"
