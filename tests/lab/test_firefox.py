"""The lab in Firefox."""

import time

import course
import pytest


@pytest.mark.slow
def test_a_step_of_the_lab(firefox, make_lab):
    def value(expression):
        return firefox("ExecuteScript", script=f"return {expression}", args=[])

    firefox("Navigate", url=make_lab().as_uri())
    value("document.getElementById('begin').click()")
    value(f"document.querySelector('.CodeMirror').CodeMirror.setValue({course.solution(0)!r})")
    value("document.getElementById('test').click()")
    deadline = time.monotonic() + 90
    while not value("document.getElementById('printed').textContent"):
        assert time.monotonic() < deadline, value("document.body.innerText")
        time.sleep(0.2)
    assert value("document.getElementById('lesson').dataset.verdict") == "passed"
