"""What the page's script displays. A position is written as a digit a disk, smallest disk first."""

from collections import deque
from itertools import permutations, product
from string import ascii_lowercase, digits
from typing import Any

from hanoikit.board import Board
from hanoikit.errors import IllegalMove
from hanoikit.lessons.narrators import Narrator
from hanoikit.lessons.story import Story
from hanoikit.lessons.trace import MethodTrace, Trace
from hanoikit.puzzle import Position, Puzzle, position_of
from hanoikit.solving import Solution
from hanoikit.solving.by_method import METHODS, why_not_classic
from hanoikit.solving.neighbours import neighbours

MAX_GAME_POSITIONS = 80_000

Json = dict[str, Any]


def positions(story: Story) -> list[str]:
    return [_code(story.start), *(_code(position) for _, position in story.moves())]


def tracks(story: Story, program: Trace | None) -> list[Json]:
    """Ways to watch the story. A step is [moves shown, text, source line, state]."""
    steps = [[0, story.caption(0)]]
    steps += (
        [shown, story.caption(shown, move)] for shown, (move, _) in enumerate(story.moves(), 1)
    )
    if story.ending:
        steps.append([story.count, story.ending])
    plain = {"name": "moves only", "steps": steps, "fault": story.is_fault}
    if program:
        return [_code_track(program), plain]
    is_whole_solution = isinstance(story.source, Solution) and story.count == story.total
    if not is_whole_solution or why_not_classic(story.puzzle):
        return [plain]
    return [*(_code_track(MethodTrace(method, story.puzzle, True)) for method in METHODS), plain]


def _code_track(trace: Trace) -> Json:
    source = trace.source()
    places = {line: place for place, line in enumerate(source)}
    rows: dict[str, int] = {}  # A row of state comes again and again, so each is stored once.
    steps: list[list[Any]] = [[0, "Press play, or step through the code.", 0, []]]
    shown, is_fault = 0, False
    for step in trace.steps():
        shown, is_fault = shown + (step.move is not None), step.is_fault
        state = [rows.setdefault(row, len(rows)) for row in step.state]
        steps.append([shown, step.text, places.get(step.line), state])
    if not is_fault:
        steps.append([shown, f"Done: {trace.totals()}.", None, []])
    return {
        "name": trace.name,
        "source": list(source.values()),
        "stateTitle": trace.narrator.STATE,
        "legend": trace.narrator.LEGEND,
        "isStack": trace.narrator.STATE != Narrator.STATE,
        "rows": list(rows),
        "steps": steps,
        "fault": is_fault,
    }


def has_game(puzzle: Puzzle) -> bool:
    return bool(len(puzzle.pegs) ** puzzle.disks <= MAX_GAME_POSITIONS)


def game(puzzle: Puzzle) -> Json | None:
    """For every position, in the order of their codes: the fewest moves left, and the first."""
    if not has_game(puzzle):
        return None
    pegs, goal = puzzle.pegs, puzzle.goal.places
    backward = sorted((target, source) for source, target in puzzle._allowed)
    ways, queue = {goal: (0, 0)}, deque([goal])
    while queue:
        places = queue.popleft()
        for (target, source), earlier in neighbours(places, backward):
            if earlier not in ways:
                hint = pegs.index(source) * len(pegs) + pegs.index(target)
                ways[earlier] = ways[places][0] + 1, hint
                queue.append(earlier)
    left, hints = zip(*map(ways.__getitem__, product(pegs, repeat=puzzle.disks)), strict=True)
    return {
        "start": _code(puzzle.start),
        "left": left,
        "hints": hints,
        "refusals": _refusals(puzzle),
    }


def _refusals(puzzle: Puzzle) -> dict[str, str]:
    """A Board's words for each illegal move, by source, target and their top disks (0 for none)."""
    pegs, refusals = puzzle.pegs, {}
    for source, target in permutations(pegs, 2):
        aside = next(peg for peg in pegs if peg not in (source, target))
        for giving, taking in [(0, 0), *permutations(range(puzzle.disks + 1), 2)]:
            tops = {giving: source, taking: target}
            places = [tops.get(disk, aside) for disk in range(1, puzzle.disks + 1)]
            try:
                Board(Puzzle(start=position_of(places, pegs), rules=puzzle.rules)).move(
                    source, target
                )
            except IllegalMove as refusal:
                key = pegs.index(source), pegs.index(target), giving, taking
                refusals[",".join(map(str, key))] = str(refusal)
    return refusals


def _code(position: Position) -> str:
    return "".join((digits + ascii_lowercase)[position.pegs.index(peg)] for peg in position.places)
