"""Ways to wait, such that the speed of the machine decides nothing."""

import time

import psutil

PATIENCE = 120  # Seconds. Only a test that has already gone wrong waits for so long.
BRIEF = 0.5  # Seconds of processor time, for a program that is meant to use them up.


def wait_until(condition, complaint):
    """The first true value of the condition."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, complaint
        time.sleep(0.02)
    return value


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
