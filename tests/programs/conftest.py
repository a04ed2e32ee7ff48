import pytest

from hanoikit import check_program
from hanoikit.programs.asked import ask
from hanoikit.programs.examining import examine
from hanoikit.programs.lesson import report_of
from hanoikit.programs.recording import in_turn
from hanoikit.programs.script import run_script
from hanoikit.programs.source import Source


@pytest.fixture
def tested(tmp_path):
    """As a file, in a process of its own."""

    def test(source, **options):
        (tmp_path / "mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        return check_program(tmp_path / "mine.py", **{"disks": range(1, 5)} | options)

    return test


@pytest.fixture
def judged(tmp_path):
    """In this process, which is quicker."""

    def host(jobs):
        return in_turn(lambda job: run_script(job, tmp_path / "mine.py"), jobs)

    def test(source, disks=range(1, 5), **options):
        return report_of(examine(Source.of(source), host, ask(disks, **options)), "mine.py")

    return test
