"""Programs, an exercise and zips, from which the tests of marking make their downloads."""

import io
import zipfile
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
RIGHT = (EXAMPLES / "class/student1/classic.py").read_text()
WRONG = RIGHT.replace("spare, source, target)", "spare, target, source)")
EXERCISE = '[[part]]\nname = "one"\nfunction = "hanoi"\ndisks = "1..3"\npoints = 2.5\n'


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
