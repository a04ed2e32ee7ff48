"""Tasks as a page to print, with the key on a page of its own."""

from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from hanoikit.errors import HanoiError
from hanoikit.lessons.pictures.svg import inline_svg
from hanoikit.puzzle import Position, Puzzle, position_of
from hanoikit.solving import Solution, solve
from hanoikit.solving.distances import way_from
from hanoikit.solving.neighbours import neighbours
from hanoikit.words import brief, counted

MAX_TASKS, MAX_DISKS, MAX_MOVES, MAX_PEGS = 200, 10, 127, 6
COLUMNS = 4


def check_size(tasks: int, disks: int) -> None:
    if tasks > MAX_TASKS or disks > MAX_DISKS:
        raise HanoiError(f"a worksheet holds at most {MAX_TASKS} tasks, of up to {MAX_DISKS} disks")


def worksheet(tasks: Sequence[Mapping[str, Any]]) -> str:
    for task in tasks:
        if task["optimum"] > MAX_MOVES or len(task["pegs"]) > MAX_PEGS:
            raise HanoiError(
                f"a worksheet has room for {MAX_PEGS} pegs and {MAX_MOVES} moves, but task "
                f"{task['id']} has {len(task['pegs'])} and takes {brief(task['optimum'])}; "
                "use fewer disks, or --distance"
            )
    example = " to ".join(min(Puzzle.from_record(tasks[0])._allowed))
    style = files("hanoikit.lessons").joinpath("worksheet.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>Tower of Hanoi: worksheet</title>\n<style>\n{style}</style>\n"
        '<p class="name">Name</p><h1>Tower of Hanoi</h1>\n'
        "<p>Get from the start to the goal in as few moves as you can. Move one disk at a time, "
        "and never put a disk on a smaller one. Write each move in the form "
        f"“disk 1: {escape(example)}”. You will not need every line.</p>\n"
        f"{''.join(map(_task, tasks))}"
        f'<div id="key">{"".join(map(_key, tasks))}</div>\n</html>\n'
    )


def _task(task: Mapping[str, Any]) -> str:
    puzzle = Puzzle.from_record(task)
    rules = "A disk may move between any two pegs."
    if puzzle.rules != "classic":
        rules = f"A disk may move only in these directions: {puzzle._allowed_in_words}."
    # Enough lines, but not so exactly that they give the length away.
    lines = 2 * COLUMNS * (task["optimum"] // (2 * COLUMNS) + 1) + COLUMNS
    return (
        f"<section><header><h2>Task {escape(task['id'])}</h2><p>{escape(rules)}</p>"
        f'<div class="ends">{_figure("Start", puzzle.start)}{_figure("Goal", puzzle.goal)}</div>'
        f'</header><ol class="lines">{"<li></li>" * lines}</ol></section>\n'
    )


def _figure(caption: str, position: Position) -> str:
    return f"<figure><figcaption>{caption}</figcaption>{inline_svg(position, headroom=4)}</figure>"


def _key(task: Mapping[str, Any]) -> str:
    solution = solve(Puzzle.from_record(task))
    moves = (escape(f"disk {disk}: {source} to {target}") for disk, source, target in solution)
    return (
        f"<section><h2>Key to task {escape(task['id'])}: {counted(solution.length, 'move')}</h2>"
        f"<p>{_other_solutions(solution)}</p>"
        f"<ol>{''.join(f'<li>{move}</li>' for move in moves)}</ol></section>\n"
    )


def _other_solutions(solution: Solution) -> str:
    """Another one has to leave this one somewhere. The searches near the goal are the quickest."""
    puzzle = solution.puzzle
    for made in reversed(range(solution.length - 1)):
        for route, places in neighbours(solution.position_after(made).places, puzzle._allowed):
            if route == solution[made][1:]:
                continue
            way = way_from(position_of(places, puzzle.pegs), puzzle)
            if way is None or made + 1 + way.length == solution.length:
                are = "are" if way else "may be"
                return f"There {are} other shortest solutions, so check an answer that differs."
    return "This is the only shortest solution."
