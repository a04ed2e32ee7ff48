"""Pictures as SVG, still or animated."""

from collections.abc import Iterable
from html import escape

from hanoikit.lessons.pictures.shapes import PAPER, Box, Line, Picture, Point, Shape
from hanoikit.lessons.pictures.stage import stage_for
from hanoikit.lessons.story import Story

MAX_MOVES = 1023
SECONDS_A_MOVE = 0.9
FLIGHT = (0, 0.25, 0.6, 0.85)  # When a disk is at each corner of its flight, within its move.


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def document(width: int, height: int, body: str, title: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" '
        f'text-anchor="middle"><title>{escape(title)}</title>'
        f'<rect width="100%" height="100%" fill="{PAPER}"/>{body}</svg>\n'
    )


def still_svg(picture: Picture, title: str) -> str:
    return document(picture.width, picture.height, elements(picture.shapes), title)


def animated_svg(story: Story) -> str:
    """Time is counted in moves: one to look at the start, and three to look at the end."""
    story.check_length(MAX_MOVES, "an animated SVG")
    stage, end = stage_for(story), story.count + 4
    loop = f'dur="{end * SECONDS_A_MOVE:.1f}s" repeatCount="indefinite"'

    def key_times(times: Iterable[float]) -> str:
        return ";".join(f"{time / end:.6g}" for time in times)

    spots = stage.spots(story.start)
    tracks: dict[int, list[tuple[float, Point]]] = {
        disk: [(0, spot)] for disk, spot in spots.items()
    }
    captions = [stage.caption(story.caption(0))]
    for shown, (move, position) in enumerate(story.moves(), 1):
        track = tracks[move.disk]
        corners = stage.flight(track[-1][1], stage.spots(position)[move.disk])
        track += zip((shown + share for share in FLIGHT), corners, strict=True)
        captions.append(stage.caption(story.caption(shown, move)))
    if story.ending:
        captions.append(stage.ending(story))

    body = [elements(stage.furniture())]
    for disk, track in tracks.items():
        times, points = zip(*track, (end, track[-1][1]), strict=True)
        body.append(
            f'<g transform="translate({_pair(spots[disk])})">{elements(stage.disk(disk))}'
            f'<animateTransform attributeName="transform" type="translate" {loop} '
            f'keyTimes="{key_times(times)}" values="{";".join(map(_pair, points))}"/></g>'
        )
    for time, caption in enumerate(captions):
        until = time + 1 if time + 1 < len(captions) else end
        body.append(
            f'<g opacity="{int(time == 0)}">{elements(caption)}<animate attributeName="opacity" '
            f'calcMode="discrete" {loop} keyTimes="{key_times([0, time, until])}" '
            'values="0;1;0"/></g>'
        )
    return document(stage.width, stage.height, "".join(body), story.title)


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        x, y, width, height, radius, colour = shape
        return (
            f'<rect x="{x - width / 2:.5g}" y="{y - height / 2:.5g}" width="{width:.5g}" '
            f'height="{height:.5g}" rx="{radius:.3g}" fill="{colour}"/>'
        )
    if isinstance(shape, Line):
        return (
            f'<polyline points="{" ".join(map(_pair, shape.points))}" fill="none" '
            f'stroke="{shape.colour}" stroke-width="{shape.width:.3g}" stroke-linecap="round" '
            'stroke-linejoin="round"/>'
        )
    x, y, text, size, colour = shape
    return (
        f'<text x="{x:.5g}" y="{y:.5g}" dy=".35em" font-size="{size:g}" fill="{colour}">'
        f"{escape(text)}</text>"
    )


def _pair(point: Point) -> str:
    return f"{point[0]:.5g},{point[1]:.5g}"
