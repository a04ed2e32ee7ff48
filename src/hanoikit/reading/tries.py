"""The tries of an episode: the moves in all of the assistant's messages and tool calls."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from hanoikit.notation.names import folded
from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.chats import Chat, Reply, ToolCall
from hanoikit.reading.given import gather, read_given
from hanoikit.words import quoted

# Words in the names of a tool's parameters.
OF_THE_DISK = {"disk", "disc"}
OF_THE_SOURCE = {"from", "source", "src", "start", "origin"}
OF_THE_TARGET = {"to", "target", "destination", "dest", "dst", "end"}
HOLDS_MOVES = re.compile("(?i)move|action|answer|solution|step")
CHANGES_THE_GAME = re.compile("(?i)undo|reset|restart")
OF_THE_WHOLE_GAME = re.compile(r"(?i)\b(?:all|every|dis[kc]s|tower|stack|goal|puzzle)\b")
HAVE_NO_MOVES = "no_moves", "only_stacks", "source_code"

ReadText = Callable[[str], Answer]
Passed = tuple[Any, Any, Any]  # A move as a tool is given it.


class Turn(NamedTuple):
    message: int
    moves: list[Written]
    is_called: bool = False


def turns_in(chat: Chat, puzzle: Puzzle, read: ReadText) -> list[Turn]:
    """The words beside a call that moves are only about that call."""
    passed = {reply.number: list(_passed_in(reply, puzzle)) for reply in chat.replies}
    rows = [item for items in passed.values() for item in items if not isinstance(item, str)]
    # All together, since one pair of numbers does not show whether the pegs count from 0.
    given = read_given(gather(rows, puzzle), puzzle).moves() if rows else iter(())
    turns = []
    for reply in chat.replies:
        called: list[Written] = []
        for item in passed[reply.number]:
            called += _moves_in(item, reply, read) if isinstance(item, str) else [next(given)]
        if moves := called or _moves_in(reply.text, reply, read):
            turns.append(Turn(reply.number, moves, bool(called)))
    following = [*turns[1:], None]
    return [
        turn for turn, then in zip(turns, following, strict=False) if not _announces(turn, then)
    ]


@contextmanager
def never_dropping_a_move(text: str, puzzle: Puzzle) -> Iterator[None]:
    """A message may have no move. But "Disk 1 to C" is one, although it cannot be read."""
    try:
        yield
    except Unreadable as refusal:
        pegs = "|".join(map(re.escape, puzzle.pegs))
        to_a_peg = re.compile(
            rf"(?:\b(?:on)?to|>|→|\b(?:put|place)\b.*\bon)\W+(?:\w+ )?(?:{pegs})\b"
        )
        for sentence in re.split(r"[.!?\n]", text) if refusal.fault == "no_moves" else ():
            if to_a_peg.search(sentence) and not OF_THE_WHOLE_GAME.search(sentence):
                cause = f"{quoted(sentence.strip())} looks like a move, but cannot be read as one"
                raise Unreadable(cause, "bad_line") from None
        raise


def _announces(turn: Turn, then: Turn | None) -> bool:
    """OpenAI's newer form has the words and the call as two messages."""
    if not then or turn.is_called or not then.is_called or then.message != turn.message + 1:
        return False
    return [move[1:] for move in turn.moves] == [move[1:] for move in then.moves]


def _moves_in(text: str, reply: Reply, read: ReadText) -> list[Written]:
    try:
        answer = read(text)
    except Unreadable as refusal:
        if refusal.fault in HAVE_NO_MOVES:
            return []
        raise Unreadable(f"in message {reply.number}, {refusal}", refusal.fault) from None
    return [] if answer.is_positions else list(answer.moves())


def _passed_in(reply: Reply, puzzle: Puzzle) -> Iterator[Passed | str]:
    for call in reply.calls:
        if CHANGES_THE_GAME.search(call.name):
            raise _unread(call, reply, "changes the game in a way that is no move")
        try:
            is_json = isinstance(call.arguments, str)
            arguments = json.loads(str(call.arguments) or "{}") if is_json else call.arguments
            items = list(_items_in(arguments))
        except (ValueError, RecursionError):
            raise _unread(call, reply, "has arguments that are no JSON") from None
        if not items and _may_be_a_move(call, arguments, puzzle):
            raise _unread(call, reply, "does not say which peg is the source, and which the target")
        yield from items


def _items_in(value: object) -> Iterator[Passed | str]:
    """Each is a move, or a text that may have some."""
    if isinstance(value, Mapping):
        source, target = _named(value, OF_THE_SOURCE), _named(value, OF_THE_TARGET)
        if source is not None and target is not None:
            yield _named(value, OF_THE_DISK), source, target
        else:
            for name in filter(HOLDS_MOVES.search, map(str, value)):
                yield from _items_in(value.get(name))
    elif isinstance(value, list | tuple):
        is_one_move = len(value) in (2, 3) and all(
            re.fullmatch(r"\w+", str(part)) for part in value
        )
        if is_one_move:
            yield value[0] if value[2:] else None, value[-2], value[-1]
        else:
            for item in value:
                yield from _items_in(item)
    elif isinstance(value, str):
        yield value


def _named(arguments: Mapping[Any, Any], words: set[str]) -> Any:
    """The one argument whose name has such a word, as from_peg and pegFrom have."""
    found = [
        value
        for name, value in arguments.items()
        if words.intersection(map(folded, re.findall("[A-Z]?[a-z]+", str(name))))
    ]
    return found[0] if len(found) == 1 and isinstance(found[0], str | int) else None


def _may_be_a_move(call: ToolCall, arguments: object, puzzle: Puzzle) -> bool:
    values = arguments.values() if isinstance(arguments, Mapping) else ()
    pegs = {folded(value) for value in values} & set(map(folded, puzzle.pegs))
    return len(pegs) > 1 or bool(values and re.search("(?i)move(?!s)", call.name))


def _unread(call: ToolCall, reply: Reply, cause: str) -> Unreadable:
    return Unreadable(
        f"in message {reply.number}, the call {quoted(call.name)} {cause}", "bad_line"
    )
