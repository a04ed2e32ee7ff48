"""The command that starts a fresh Python on code of ours."""

import sys
from importlib.util import find_spec
from pathlib import Path

from hanoikit.programs.running.confinement import LIBRARY


def python_running(code: str, *arguments: str) -> list[str]:
    """It finds this very hanoikit, however that was installed. `own` keeps its usual sys.path."""
    specs = filter(None, map(find_spec, ("psutil", "landlockpy")))
    needed = [str(Path(spec.origin).parents[1]) for spec in specs if spec.origin]
    path = f"[{str(LIBRARY.parent)!a}, *own, *{needed!a}]"
    start = f"import sys; own = sys.path[:]; sys.path[:] = {path}"
    return [sys.executable, "-B", "-P", "-c", f"{start}; {code}", *arguments]
