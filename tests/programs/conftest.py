import pytest

from hanoikit import check_program
from hanoikit.programs import Lines, examine_python, in_turn, read_contract, report_of, run_script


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
        lines, contract = Lines.of(source), read_contract(disks, **options)
        return report_of(examine_python(lines, host, contract), lines, "mine.py")

    return test
