"""Puzzles and hints in words that a student can follow, and never in the slash notation."""

import re

from hanoikit.puzzle import Move, Position, Puzzle
from hanoikit.words import counted

DETOUR = "That brings the goal no closer, but you can undo it."
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"


def title(puzzle: Puzzle) -> str:
    parts = [f"{counted(puzzle.disks, 'disk')} on {len(puzzle.pegs)} pegs"]
    if puzzle.rules in ("cyclic", "adjacent"):
        parts.append(f"{puzzle.rules} rules")
    elif puzzle.rules != "classic":
        is_short = len(puzzle._allowed) <= 6
        parts.append(
            f"restricted moves ({puzzle._allowed_in_words})" if is_short else "restricted moves"
        )
    if puzzle.disks and not puzzle.start.tower:
        parts.append(f"starting spread over {sum(map(bool, puzzle.start.stacks))} pegs")
    return ", ".join(parts)


def task(puzzle: Puzzle) -> str:
    peg = puzzle.goal.tower
    goal = f"Move every disk to {peg}" if peg else "Arrange the disks as in the picture of the goal"
    rules = ""
    if puzzle.rules != "classic":
        rules = f" Only these moves are allowed: {puzzle._allowed_in_words}."
    return f"{goal}, one at a time, never onto a smaller one.{rules}"


def in_words(position: Position) -> str:
    """From the bottom up: A has 3, 2; B has 1; C is empty."""
    return "; ".join(
        f"{peg} has {', '.join(map(str, stack))}" if stack else f"{peg} is empty"
        for peg, stack in zip(position.pegs, position.stacks, strict=True)
    )


def hint(puzzle: Puzzle, move: Move, key_move: Move | None) -> str:
    """`key_move` is the next move of the largest disk that still has to move."""
    if key_move is None or len(puzzle.pegs) != 3:
        return f"Hint: {move}."
    disk, source, target = key_move
    home = puzzle.goal.places[disk - 1]
    need = f"Disk {disk} has to get to {home}{'' if target == home else f', by way of {target}'}."
    (spare,) = set(puzzle.pegs) - {source, target}
    if move == key_move:
        reason = "Nothing is in its way."
    elif disk == 2:
        reason = f"So disk 1 must first get to {spare}."
    else:
        reason = (
            f"So disks 1 {'and' if disk == 3 else 'to'} {disk - 1} must first gather on {spare}."
        )
    return f"Hint: {need} {reason} So move disk {move.disk} to {move.target}."


def isolated(text: str) -> str:
    """Set each right-to-left word apart. Or else a browser draws f(א, ב) with the two swapped."""
    word = rf"(?<![\w{RIGHT_TO_LEFT}])(?=\w*[{RIGHT_TO_LEFT}])[\w{RIGHT_TO_LEFT}]+"
    return re.sub(word, "\u2068\\g<0>\u2069", text) if not text.isascii() else text
