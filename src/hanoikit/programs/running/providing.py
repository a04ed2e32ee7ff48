"""The teacher's files in a run of a Python program. They are not watched, and so never blamed."""

import ast
import runpy
import sys
from collections.abc import Sequence
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from hanoikit.programs.code.syntax import RUN_MAIN, imported_by


def provide(files: Sequence[tuple[str, bytes]], own_name: str) -> dict[str, object]:
    """Put them in the working folder, ahead of any other module. Returns names for the call."""
    if not files:
        return {}
    folder, program = Path.cwd(), sys.modules["__main__"]
    for name, data in files:
        (folder / name).write_bytes(data)
    sys.path.insert(0, str(folder))
    invalidate_caches()

    def run_main(name: str) -> None:
        """The one module that it cannot find is the program, which a site may have renamed."""
        wanted = {
            module for module in imported_by(ast.parse(dict(files)[name])) if "." not in module
        }
        missing = {module for module in wanted - sys.modules.keys() if not find_spec(module)}
        own = wanted & {own_name} or (missing if len(missing) == 1 else set())
        sys.modules.update(dict.fromkeys(own, program))
        runpy.run_path(str(folder / name), run_name="__main__")

    return {RUN_MAIN: run_main}
