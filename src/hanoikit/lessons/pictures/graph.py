"""All positions of a three-peg puzzle, which form a Sierpiński triangle, with a path on it."""

from collections.abc import Mapping
from itertools import product

from hanoikit.errors import HanoiError
from hanoikit.lessons.pictures.shapes import (
    FAINT,
    FAULT,
    INK,
    PAPER,
    PATH,
    WOOD,
    Box,
    Line,
    Picture,
    Point,
    Shape,
    Text,
    between,
    paragraph,
    shortened,
)
from hanoikit.lessons.story import Story
from hanoikit.puzzle import Puzzle, position_of
from hanoikit.solving.neighbours import Places, neighbours

MAX_DISKS = 8
MAX_MOVES = 10_000
MAX_LABELLED_DISKS = 3


def check_size(puzzle: Puzzle) -> None:
    if len(puzzle.pegs) != 3:
        raise HanoiError(f"--graph draws puzzles with three pegs, not {len(puzzle.pegs)}")
    if puzzle.disks > MAX_DISKS:
        raise HanoiError(f"--graph draws at most {MAX_DISKS} disks, not {puzzle.disks:,}")


def graph(story: Story) -> Picture:
    puzzle = story.puzzle
    check_size(puzzle)
    story.check_length(MAX_MOVES, "the graph")
    side = 720 if puzzle.disks <= 5 else 1280
    width, floor = side + 160, 60 + round(side * 3**0.5 / 2)
    corners = dict(
        zip(puzzle.pegs, [(80, floor), (width / 2, 60), (width - 80, floor)], strict=True)
    )
    points = {
        places: _point(places, corners) for places in product(puzzle.pegs, repeat=puzzle.disks)
    }
    allowed = puzzle._allowed
    edges = {
        (min(one, other), max(one, other))
        for one in points
        for _, other in neighbours(one, allowed)
    }
    positions = [story.start, *(position for _, position in story.moves())]
    path = [points[position.places] for position in positions]
    dot = min(12.0, side / 2**puzzle.disks / 2.6)

    shapes: list[Shape] = [
        Line([points[one], points[other]], max(1, dot / 6), FAINT) for one, other in sorted(edges)
    ]
    shapes += (_dot(point, dot, WOOD) for point in points.values())
    shapes.append(Line(path, max(2.5, dot / 2.4), PATH))
    shapes += (_dot(point, dot, PATH) for point in path)
    shapes += _dot(path[0], 18, INK), _dot(path[-1], 18, FAULT if story.is_fault else PATH)
    if puzzle.disks <= MAX_LABELLED_DISKS:
        for places, (x, y) in points.items():
            label = str(position_of(places, puzzle.pegs))
            shapes += Box(x, y + 20, 8 * len(label), 17, 4, PAPER), Text(x, y + 20, label, 14, INK)
    for peg, (x, y) in corners.items():
        shapes.append(Text(x, y + (46 if y == floor else -30), shortened(peg, 12), 19, INK))
    words = (
        story.ending or f"{story.title}. Each dot is a position; the path starts at the black one."
    )
    shapes += paragraph(words, width, floor + 80, FAULT if story.is_fault else INK, 2)
    return Picture(width, floor + 122, shapes)


def _point(places: Places, corners: Mapping[str, Point]) -> Point:
    """The largest disk picks one of three smaller triangles, in which two corners change names."""
    if not places:
        return corners[next(iter(corners))]
    for disk in range(len(places), 0, -1):
        peg, share = places[disk - 1], (2 ** (disk - 1) - 1) / (2**disk - 1)
        one, other = (name for name in corners if name != peg)
        corners = {
            peg: corners[peg],
            one: between(corners[peg], corners[other], share),
            other: between(corners[peg], corners[one], share),
        }
    return corners[places[0]]


def _dot(point: Point, size: float, colour: str) -> Box:
    return Box(*point, size, size, size / 2, colour)
