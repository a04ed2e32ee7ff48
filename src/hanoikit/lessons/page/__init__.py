"""The lesson page: one file, with every step and hint worked out here and embedded in it."""

import json
from html import escape
from importlib.resources import files
from string import Template

from hanoikit.lessons.game import peg_numbers, task
from hanoikit.lessons.page import data
from hanoikit.lessons.pictures.stage import Stage
from hanoikit.lessons.pictures.svg import elements
from hanoikit.lessons.story import Story
from hanoikit.lessons.trace import Trace

MAX_MOVES = 1023


def page(story: Story, program: Trace | None = None) -> str:
    story.check_length(MAX_MOVES, "a page")
    stage = Stage(story.start)
    lesson = {
        "pegs": stage.pegs,
        "keys": peg_numbers(stage.pegs),
        "geometry": {
            "x": list(map(stage.x, stage.pegs)),
            "y": list(map(stage.y, range(stage.disks))),
            "lift": stage.lift,
        },
        "positions": data.positions(story),
        "tracks": data.tracks(story, program),
        "game": data.game(story.puzzle),
    }
    disks = (
        f'<g class="disk">{elements(stage.disk(disk))}</g>' for disk in range(1, stage.disks + 1)
    )
    folder = files(__name__)
    return Template(folder.joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(story.title),
        task=escape(task(story.puzzle)),
        width=stage.width,
        height=stage.height,
        furniture=elements(stage.furniture()),
        disks="".join(disks),
        fault=elements(stage.fault_mark(story.refused)),
        style=folder.joinpath("page.css").read_text("utf-8"),
        script=folder.joinpath("page.js").read_text("utf-8"),
        # No "<" is left, so no user's text can close the script element.
        lesson=json.dumps(lesson, separators=(",", ":")).replace("<", "\\u003c"),
    )
