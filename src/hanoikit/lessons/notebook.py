"""How positions and solutions show in a notebook. None makes it fall back on `repr`."""

from hanoikit.lessons.pictures.stage import MAX_DISKS, Stage, still
from hanoikit.lessons.pictures.svg import animated_svg, still_svg
from hanoikit.lessons.story import of_solution
from hanoikit.puzzle import Position
from hanoikit.solving import Solution

MAX_ANIMATED_MOVES = 255


def position_svg(position: Position) -> str | None:
    if position.disks > MAX_DISKS:
        return None
    stage = Stage(position)
    return still_svg(stage.picture(stage.spots(position), []), str(position))


def solution_svg(solution: Solution) -> str | None:
    if solution.puzzle.disks > MAX_DISKS:
        return None
    story = of_solution(solution, range(solution.length))
    if solution.length > MAX_ANIMATED_MOVES:
        return still_svg(still(story), story.title)
    return animated_svg(story)
