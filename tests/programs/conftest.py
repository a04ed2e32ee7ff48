"""Ways to test a program. Each gives it far more time than any run that ends can need."""

import os
import shutil
from pathlib import Path

import pytest
from clocks import PATIENCE
from sample_programs import (
    PROGRAMS,
)

from hanoikit import check_program
from hanoikit.programs import (
    Lines,
    examine_python,
    in_turn,
    language_of,
    read_contract,
    report_of,
    run_script,
)


@pytest.fixture
def tested(tmp_path):
    """As a file, in a process of its own."""

    def test(source, **options):
        (tmp_path / "mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        usual = {"disks": range(1, 5), "timeout": PATIENCE}
        return check_program(tmp_path / "mine.py", **usual | options)

    return test


@pytest.fixture
def judged(tmp_path):
    """In this process, which is quicker."""

    def host(jobs):
        return in_turn(lambda job: run_script(job, tmp_path / "mine.py"), jobs)

    def test(source, disks=range(1, 5), timeout=PATIENCE, **options):
        lines, contract = Lines.of(source), read_contract(disks, timeout=timeout, **options)
        return report_of(examine_python(lines, host, contract), lines, "mine.py")

    return test


@pytest.fixture
def built(tmp_path):
    """One of PROGRAMS with its real compiler, after changes that are given as old, new, ..."""

    def test(name, *changes, **options):
        if not shutil.which(compiler := language_of(Path(name)).compiler):
            is_needed = os.environ.get("HANOI_NEEDS_COMPILERS") and os.name != "nt"
            (pytest.fail if is_needed else pytest.skip)(f"there is no {compiler} on the PATH")
        code = PROGRAMS[name]
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in code
            code = code.replace(old, new)
        (tmp_path / name).write_text(code)
        usual = {"disks": range(1, 4), "timeout": PATIENCE}
        return check_program(tmp_path / name, **usual | options)

    return test
