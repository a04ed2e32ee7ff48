import pytest
from downloads import EXERCISE, zipped


@pytest.fixture
def marked(hanoi, tmp_path):
    def mark(files, *options, exercise=EXERCISE):
        (tmp_path / "x.zip").write_bytes(zipped(files))
        (tmp_path / "x.toml").write_text(exercise, "utf-8")
        return hanoi("test", "x.zip", "--exercise", "x.toml", *options)

    return mark
