import os

import pytest

WINDOWS = os.name == "nt"
unix_only = pytest.mark.skipif(WINDOWS, reason="it needs a Unix shell, file names or devices")
