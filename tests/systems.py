import os

import pytest

from hanoikit.programs import has_landlock

WINDOWS = os.name == "nt"
unix_only = pytest.mark.skipif(WINDOWS, reason="it needs a Unix shell, file names or devices")
needs_landlock = pytest.mark.skipif(not has_landlock(), reason="it needs Linux's Landlock")
