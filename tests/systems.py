import ctypes
import os
from importlib import import_module

import pytest

from hanoikit.programs import has_landlock

WINDOWS = os.name == "nt"
WINE = WINDOWS and hasattr(ctypes.cdll.ntdll, "wine_get_version")
unix_only = pytest.mark.skipif(WINDOWS, reason="it needs a Unix shell, file names or devices")


def _can_load(module):
    try:
        return bool(import_module(module))
    except ImportError:
        return False


needs_the_newest_grammar = pytest.mark.skipif(
    WINDOWS and not _can_load("ast_serialize"), reason="Wine 8 has no bcryptprimitives.dll"
)
needs_processor_time = pytest.mark.skipif(WINE, reason="Wine counts none for a job object")
needs_landlock = pytest.mark.skipif(not has_landlock(), reason="it needs Linux's Landlock")
