"""The tries of an episode: the moves in all of the assistant's messages and tool calls."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Answer, Unreadable, Written
from hanoikit.reading.calls import Passed, passed_to
from hanoikit.reading.chats import Chat, Reply, without_thinking
from hanoikit.reading.given import gather, read_given
from hanoikit.words import quoted

SENTENCE_BREAK = re.compile(r"(?<=[a-zA-Z][.!?] )|(?<=\n)|(?=\b(?:[Ii]nstead|[Nn]ow)\b)")
OF_THE_PAST = re.compile(r"(?i)\b(?:moved|tried|previous|last move|illegal|invalid|not allowed)\b")
OF_THE_WHOLE_GAME = re.compile(r"(?i)\b(?:all|every|dis[kc]s|tower|goal|puzzle)\b")
OF_ITSELF = re.compile(r"\bI\b|(?i:\b(?:let|plan|thought|so far|were|solved)\b)")
HAVE_NO_MOVES = "no_moves", "only_stacks", "source_code"

ReadText = Callable[[str], Answer]


class Turn(NamedTuple):
    message: int
    moves: list[Written]
    is_called: bool = False
    words: str = ""


def turns_in(chat: Chat, puzzle: Puzzle, read: ReadText) -> list[Turn]:
    """One for each message that moves. The words beside a call are only about it, or a plan."""
    called, turns = _moves_called(chat, puzzle, read), []
    for reply in chat.replies:
        with _naming(reply):
            moves = called[reply.number] if reply.calls else _moves_said(reply.text, puzzle, read)
        if moves:
            turns.append(Turn(reply.number, moves, bool(reply.calls), reply.text))
    calls = [turn for turn in turns if turn.is_called]
    return [turn for turn in turns if turn.is_called or not _only_tells_of(calls, turn)]


def _moves_called(chat: Chat, puzzle: Puzzle, read: ReadText) -> dict[int, list[Written]]:
    """By their messages. One pair of numbers does not show whether pegs count from 0; all do."""
    passed: dict[int, list[Passed]] = {}
    for reply in chat.replies:
        with _naming(reply):
            passed[reply.number] = [
                item for call in reply.calls for item in passed_to(call, puzzle)
            ]
    rows = [item for items in passed.values() for item in items if not isinstance(item, str)]
    given = read_given(gather(rows, puzzle), puzzle).moves() if rows else iter(())
    called: dict[int, list[Written]] = {number: [] for number in passed}
    for reply in chat.replies:
        with _naming(reply):
            for item in passed[reply.number]:
                moves = _moves_in(item, puzzle, read) if isinstance(item, str) else [next(given)]
                called[reply.number] += moves
    return called


def _moves_said(text: str, puzzle: Puzzle, read: ReadText) -> list[Written]:
    """Those that it makes. It may also recall an earlier move, or announce its own first."""
    kept = (
        "\n" * sentence.count("\n") if OF_THE_PAST.search(sentence) else sentence
        for sentence in SENTENCE_BREAK.split(text)
    )
    moves = _moves_in("".join(kept), puzzle, read)
    is_announced = len(moves) == 2 and moves[0][1:] == moves[1][1:] and OF_ITSELF.search(text)
    return moves[1:] if is_announced else moves


def _moves_in(text: str, puzzle: Puzzle, read: ReadText) -> list[Written]:
    try:
        answer = read(text)
    except Unreadable as refusal:
        if refusal.fault not in HAVE_NO_MOVES:
            raise
        if refusal.fault == "no_moves" and (sentence := _unread_move(text, puzzle)):
            cause = f"{quoted(sentence)} looks like a move, but cannot be read as one"
            raise Unreadable(cause, "bad_line") from None
        return []
    return [] if answer.is_positions else list(answer.moves())


def _unread_move(text: str, puzzle: Puzzle) -> str | None:
    """A sentence such as "Disk 1 to C", or a bare "1C", in a message where no move was found."""
    pegs = "|".join(map(re.escape, puzzle.pegs))
    leading = r"(?:\b(?:on)?to|>|→|\b(?:[Pp]ut|[Pp]lace)\b.*\bon)\W+(?:\w+ )?|^\d+\W?"
    for sentence in map(str.strip, SENTENCE_BREAK.split(without_thinking(text))):
        is_to_a_peg = re.search(rf"(?:{leading})(?:{pegs})\b", sentence[:2000])
        if is_to_a_peg and not OF_THE_WHOLE_GAME.search(sentence):
            return sentence
    return None


def _only_tells_of(calls: list[Turn], turn: Turn) -> bool:
    """Whether its words repeat the call that follows at once, or speak of moves that calls make."""
    if not OF_ITSELF.search(turn.words):
        calls = [call for call in calls if call.message == turn.message + 1]
    called = {move[1:] for call in calls for move in call.moves}
    return all(move[1:] in called for move in turn.moves)


@contextmanager
def _naming(reply: Reply) -> Iterator[None]:
    try:
        yield
    except Unreadable as refusal:
        raise Unreadable(f"in message {reply.number}, {refusal}", refusal.fault) from None
