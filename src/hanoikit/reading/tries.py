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
CHANGES_THE_GAME = re.compile("(?i)undo|reset|restart|new.?game")
ONLY_ASKS = re.compile("(?i)valid|legal|check|verif|simul|^(?:get|is|can)_")  # As a tool's name.
OF_THE_PAST = re.compile(r"(?i)\b(?:moved|tried|previous|last move|illegal|invalid|not allowed)\b")
SPEAKS = re.compile(r"\bI\b|(?i:\b(?:let|plan|thought|so far|were|solved)\b)")  # Of its moves.
OF_THE_WHOLE_GAME = re.compile(r"(?i)\b(?:all|every|dis[kc]s|tower|stack|goal|puzzle)\b")
HAVE_NO_MOVES = "no_moves", "only_stacks", "source_code"

ReadText = Callable[[str], Answer]
Passed = tuple[Any, Any, Any]  # A move as a tool is given it.


class Turn(NamedTuple):
    message: int
    moves: list[Written]
    is_called: bool = False
    words: str = ""


def turns_in(chat: Chat, puzzle: Puzzle, read: ReadText) -> list[Turn]:
    """The words beside a call are only about that call, or about a plan."""
    passed = {reply.number: list(_passed_in(reply, puzzle)) for reply in chat.replies}
    rows = [item for items in passed.values() for item in items if not isinstance(item, str)]
    # All together, since one pair of numbers does not show whether the pegs count from 0.
    given = read_given(gather(rows, puzzle), puzzle).moves() if rows else iter(())
    turns = []
    for reply in chat.replies:
        moves: list[Written] = []
        for item in passed[reply.number]:
            moves += _moves_in(item, reply, read) if isinstance(item, str) else [next(given)]
        if moves := moves if reply.calls else _moves_said(reply, read):
            turns.append(Turn(reply.number, moves, bool(reply.calls), reply.text))
    return [turn for turn in turns if not _only_tells_of_calls(turn, turns)]


def _moves_said(reply: Reply, read: ReadText) -> list[Written]:
    """A message may recall an earlier move, and may announce its own before it makes it."""
    sentences = re.split(r"(?<=[a-zA-Z][.!?] )|(?<=\n)|(?=\b(?:[Ii]nstead|[Nn]ow)\b)", reply.text)
    kept = (part if not OF_THE_PAST.search(part) else "\n" * part.count("\n") for part in sentences)
    moves = _moves_in("".join(kept), reply, read)
    is_announced = len(moves) == 2 and moves[0][1:] == moves[1][1:] and SPEAKS.search(reply.text)
    return moves[1:] if is_announced else moves


def _only_tells_of_calls(turn: Turn, turns: list[Turn]) -> bool:
    """Whether its words repeat the call that follows at once, or speak of moves that calls make."""
    calls = [other for other in turns if other.is_called]
    if turn.is_called or not calls:
        return False
    if not SPEAKS.search(turn.words):
        calls = [call for call in calls if call.message == turn.message + 1]
    called = {move[1:] for call in calls for move in call.moves}
    return all(move[1:] in called for move in turn.moves)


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
        if ONLY_ASKS.search(call.name) and "_and_" not in call.name:
            continue
        try:
            is_json = isinstance(call.arguments, str)
            arguments = json.loads(str(call.arguments) or "{}") if is_json else call.arguments
            items = list(_items_in(arguments))
        except (ValueError, RecursionError):
            raise _unread(call, reply, "has arguments that are no JSON") from None
        commands = [
            call.name,
            *(item for item in items if isinstance(item, str) and item.isalpha()),
        ]
        if any(map(CHANGES_THE_GAME.search, commands)):
            raise _unread(call, reply, "changes the game in a way that is no move")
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
    return len(pegs) > 1 or bool(re.search("(?i)move(?!s|.?(?:count|hist))", call.name))


def _unread(call: ToolCall, reply: Reply, cause: str) -> Unreadable:
    return Unreadable(
        f"in message {reply.number}, the call {quoted(call.name)} {cause}", "bad_line"
    )
