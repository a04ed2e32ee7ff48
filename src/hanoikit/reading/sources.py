"""Taking an answer in, whatever it comes as: text, bytes, a file, a chat, or Python values."""

import ast
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, cast

from hanoikit.errors import HanoiError
from hanoikit.notation.names import as_python
from hanoikit.puzzle import Position, Puzzle
from hanoikit.reading.answer import Answer, Unreadable, check_size
from hanoikit.reading.any_pegs import read_any_pegs, read_either
from hanoikit.reading.decoding import CHUNK_SIZE, Decoded
from hanoikit.reading.doubts import answer_from
from hanoikit.reading.given import Given, gather, read_given
from hanoikit.reading.lists import last_list
from hanoikit.reading.page import label_page
from hanoikit.reading.regions import Region
from hanoikit.reading.strict import read_strictly
from hanoikit.reading.text import text_of
from hanoikit.reading.vocabulary import SPEAKERS
from hanoikit.solving import Moves
from hanoikit.words import quoted

Source = str | bytes | PathLike[str] | Iterable[Any]

SAVED_CHAT = re.compile(r"""\s*(?:\{\s*"messages":\s*)?\[?\s*\{[^{}]*["']role["']""")


@contextmanager
def opened_answer(source: Source, encoding: str | None) -> Iterator[Source]:
    """Give a path, bytes or a binary file as `Decoded` text, and any other source as it is."""
    if isinstance(source, PathLike):
        try:
            with Path(source).open("rb") as file:
                yield Decoded(file, encoding)
        except OSError as error:
            raise HanoiError(f"cannot read {str(source)!r}: {error.strerror}") from None
    elif isinstance(source, bytes | bytearray):
        yield Decoded(io.BytesIO(source), encoding)
    elif isinstance(source, io.BufferedIOBase):
        yield Decoded(cast(BinaryIO, source), encoding)
    else:
        yield source


def read_answer(
    source: Source, puzzle: Puzzle, any_pegs: bool = False, strict: bool = False
) -> tuple[Answer, Puzzle]:
    """The answer, and its puzzle. With `any_pegs`, that has the answer's own pegs and start.

    A path, bytes or a binary file has to go through `opened_answer` first.
    """
    taken = _taken_in(source, puzzle)
    chunks = () if isinstance(taken, Given) else _outside_a_saved_chat(taken, puzzle)
    if strict:
        return read_strictly(_whole(chunks, puzzle), puzzle), puzzle
    content = taken if isinstance(taken, Given) else text_of(chunks, puzzle)
    if any_pegs and puzzle.start != puzzle.goal:
        return read_any_pegs(content, puzzle.disks)
    return read_either(content, puzzle), puzzle


def read_like(example: Source, source: Source, puzzle: Puzzle) -> Answer:
    """A short answer, in the dialect of a longer one by the same program."""
    longer, taken = _taken_in(example, puzzle), _taken_in(source, puzzle)
    if isinstance(longer, Given) and isinstance(taken, Given):
        both = read_given(
            gather(chain(*(map(it.rows.__getitem__, it.order) for it in (longer, taken))), puzzle),
            puzzle,
        )
        moves = list(both.moves())[len(longer.order) :]
        return Answer(lambda: iter(moves), len(moves), both.read_as)
    if not isinstance(longer, Given) and not isinstance(taken, Given):
        own, other = "".join(taken).removesuffix("\n"), "".join(longer)
        if other.startswith(banner := own.partition("\n")[0] + "\n"):
            other = other.removeprefix(banner)  # Or else, being there twice, it passes for a move.
        text = text_of([own, "\n", other], puzzle)
        page = label_page(text, Region(range(len(text.ids))), puzzle)
        if listed := last_list(page.beginning(len(text_of([own], puzzle).ids))):
            return answer_from(listed)
    return read_answer(source, puzzle)[0]


def _taken_in(source: object, puzzle: Puzzle) -> Iterator[str] | Given:
    """Chunks of text, or moves."""
    if isinstance(source, Decoded):
        return iter(source)
    if isinstance(source, str):
        return (source[start : start + CHUNK_SIZE] for start in range(0, len(source), CHUNK_SIZE))
    if not isinstance(source, Iterable):
        raise HanoiError(f"an answer is text, bytes, a Path or moves, not {quoted(source)}")
    rest = iter(source if isinstance(source, Moves) else map(as_python, source))
    first = list(islice(rest, 1))
    items = chain(first, rest)
    if first and isinstance(first[0], Mapping) and _speaker(first[0]):
        return _taken_in(_last_reply(items), puzzle)
    if first and (isinstance(first[0], str | Mapping | Position) or _is_nested(first[0])):
        # Lines, and the values that have many layouts, which are read as they are printed.
        return map(_printed, items)
    return gather(items, puzzle)


def _printed(value: object) -> str:
    try:
        return str(value).removesuffix("\n") + "\n"
    except (RecursionError, ValueError):
        raise Unreadable(
            "a move is nested too deeply, or has too long a number", "bad_line"
        ) from None


def _is_nested(item: object) -> bool:
    parts = item if isinstance(item, list | tuple) else ()
    return bool(parts) and all(isinstance(part, list | tuple) for part in parts)


def _speaker(message: Mapping[str, Any]) -> str | None:
    roles = {str(message.get(key)) for key in ("role", "from", "type")}
    return next((speaker for speaker, names in SPEAKERS.items() if roles & names), None)


def _last_reply(messages: Iterable[Any]) -> str:
    """The content of the assistant's last message: text, or a list of parts that have text."""
    replies = [one for one in messages if isinstance(one, Mapping) and _speaker(one) == "model"]
    if not replies:
        raise Unreadable("the chat has no message from the assistant", "no_moves")
    content = replies[-1].get("content", replies[-1].get("value"))
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") if isinstance(part, Mapping) else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))


def _outside_a_saved_chat(chunks: Iterator[str], puzzle: Puzzle) -> Iterable[str]:
    first = next(chunks, "")
    if not SAVED_CHAT.match(first):
        return chain([first], chunks)
    text = _whole(chain([first], chunks), puzzle)
    as_lines = f"[{','.join(filter(str.strip, text.split(chr(10))))}]"
    for parse, written in (json.loads, text), (json.loads, as_lines), (ast.literal_eval, text):
        try:
            chat = parse(written.strip())
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
        return [_last_reply(chat.get("messages", [chat]) if isinstance(chat, dict) else chat)]
    return [text]


def _whole(chunks: Iterable[str], puzzle: Puzzle) -> str:
    whole = io.StringIO(newline="")
    for chunk in chunks:
        whole.write(chunk)
        check_size(puzzle, kinds_size=whole.tell())
    return whole.getvalue()
