"""The one geometry of pegs and disks."""

from hanoikit.errors import HanoiError
from hanoikit.lessons.pictures.shapes import (
    DISK_COLOURS,
    FAULT,
    INK,
    WOOD,
    Box,
    Line,
    Picture,
    Point,
    Shape,
    Text,
    paragraph,
    shortened,
)
from hanoikit.lessons.story import Story
from hanoikit.puzzle import Move, Position

MAX_DISKS = 64
MARGIN = 14


def check_size(disks: int) -> None:
    if disks > MAX_DISKS:
        raise HanoiError(f"a picture shows at most {MAX_DISKS} disks, not {disks:,}")


class Stage:
    def __init__(self, position: Position, caption_lines: int = 0) -> None:
        self.pegs, self.disks = position.pegs, position.disks
        check_size(self.disks)
        self.slot = min(330, max(170, 130 + 9 * self.disks))  # The width that a peg has.
        if len(self.pegs) > 3:
            self.slot = self.slot * 3 // 4
        self.thickness = 28 if self.disks <= 8 else max(14, 200 // self.disks + 10)
        self.lift = MARGIN + self.thickness / 2  # Where a disk crosses.
        self.top = MARGIN + self.thickness + 10
        self.floor = self.top + self.thickness * max(self.disks, 2) + 16
        self.width = self.slot * len(self.pegs) + 2 * MARGIN
        self.height = self.floor + 48 + (22 * caption_lines + 10 if caption_lines else 0)
        self._caption_lines = caption_lines

    def x(self, peg: str) -> float:
        return MARGIN + self.slot * (self.pegs.index(peg) + 0.5)

    def y(self, level: int) -> float:
        return self.floor - self.thickness * (level + 0.5)

    def spots(self, position: Position) -> dict[int, Point]:
        return {
            disk: (self.x(peg), self.y(level))
            for peg in self.pegs
            for level, disk in enumerate(position[peg])
        }

    def flight(self, start: Point, end: Point) -> list[Point]:
        """Lift, cross and drop."""
        return [start, (start[0], self.lift), (end[0], self.lift), end]

    def furniture(self) -> list[Shape]:
        shapes: list[Shape] = [
            Box(self.width / 2, self.floor + 5, self.width - 2 * MARGIN, 10, 5, WOOD)
        ]
        for peg in self.pegs:
            x, height = self.x(peg), self.floor + 8 - self.top
            shapes.append(Box(x, self.top + height / 2, 8, height, 4, WOOD))
            shapes.append(Text(x, self.floor + 28, shortened(peg, self.slot // 13), 19, INK))
        return shapes

    def disk(self, disk: int, spot: Point = (0, 0)) -> list[Shape]:
        colour, ink = DISK_COLOURS[(disk - 1) % len(DISK_COLOURS)]
        width = 28 + (self.slot - 42) * disk / max(self.disks, 3)
        height = self.thickness - (2 if self.thickness > 20 else 1)
        return [
            Box(*spot, width, height, height / 2.6, colour),
            Text(*spot, str(disk), min(18, height - 2), ink),
        ]

    def caption(self, text: str, colour: str = INK) -> list[Shape]:
        return list(paragraph(text, self.width, self.floor + 60, colour, self._caption_lines))

    def fault_mark(self, refused: tuple[str, str] | None) -> list[Shape]:
        """An arrow over the pegs of an illegal move, and a cross."""
        ends = [self.x(peg) for peg in refused or () if peg in self.pegs]
        if not ends:
            return []
        start, end, y = ends[0], ends[-1], self.lift
        middle = (start + end) / 2
        lines = [
            [(middle - 10, y - 10), (middle + 10, y + 10)],
            [(middle - 10, y + 10), (middle + 10, y - 10)],
        ]
        if start != end:
            tip = self.top - 3
            lines += (
                [(start, tip), (start, y), (end, y), (end, tip)],
                [(end - 7, tip - 8), (end, tip), (end + 7, tip - 8)],
            )
        return [Line(points, 3.5, FAULT) for points in lines]

    def ending(self, story: Story) -> list[Shape]:
        return self.fault_mark(story.refused) + self.caption(
            story.ending, FAULT if story.is_fault else INK
        )

    def picture(self, spots: dict[int, Point], extras: list[Shape]) -> Picture:
        disks = [shape for disk, spot in spots.items() for shape in self.disk(disk, spot)]
        return Picture(self.width, self.height, self.furniture() + disks + extras)


def stage_for(story: Story) -> Stage:
    """With room for the story's longest caption."""
    name = max(story.puzzle.pegs, key=len)
    texts = story.title, story.ending, story.caption(story.count, Move(99, name, name))
    width = Stage(story.start).width
    return Stage(story.start, max(len(paragraph(text, width, 0, INK, 4)) for text in texts))


def still(story: Story) -> Picture:
    """The position at which the story starts."""
    stage = stage_for(story)
    is_over = story.ending and not story.count
    words = stage.ending(story) if is_over else stage.caption(story.caption(0))
    return stage.picture(stage.spots(story.start), words)
