"""What makes a value draw itself in a notebook."""

from typing import Any


class Drawn:
    """`lessons` is imported only when a notebook asks, since nothing else needs it."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str | None:
        from hanoikit.lessons import notebook

        return notebook.svg(self)

    def _repr_png_(self: Any) -> bytes | None:
        from hanoikit.lessons import notebook

        return notebook.png(self)
