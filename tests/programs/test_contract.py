"""The options that state a contract."""

import sys

import pytest
from sample_programs import (
    SOLVER,
    WORDY,
)
from systems import unix_only

from hanoikit import HanoiError
from hanoikit.programs.contract import command_words


def test_a_call_of_the_users(tested, tmp_path):
    (tmp_path / "helper.py").write_text("calls = []\n" + WORDY)
    source = (
        "from helper import *\nassert not calls\ndef go(k, _):\n calls.append(k); hanoi(k, *'ABC')"
    )
    assert tested(source, call="go(n, None)")
    for options in (
        {"call": "go(3)"},
        {"call": "go("},
        {"disks": [-1]},
        {"timeout": 0},
        {"run": "x"},
    ):
        with pytest.raises(HanoiError):
            tested(source, **options)


@unix_only
def test_a_link_after_run_stays_a_link(tmp_path):
    (tmp_path / "python").symlink_to(sys.executable)
    assert command_words(f"{tmp_path}/python {{file}}")[0] == f"{tmp_path}/python"


@pytest.mark.parametrize(
    "options",
    [{"pegs": "x,y"}, {"goal": "D"}, {"start": "C", "rules": "cyclic"}, {"recursion": "yes"}],
    ids=str,
)
def test_bad_options(judged, options):
    with pytest.raises(HanoiError):
        judged(SOLVER, **options)
