"""Which stops count against a program: those in its solver, or in the statement that calls it."""

import ast

from hanoikit.programs.code.syntax import asks, covers
from hanoikit.programs.code.top_level import opens_windows, solver_calls
from hanoikit.programs.judging.case import Case, UntracedCase
from hanoikit.programs.judging.traced import TracedCase
from hanoikit.programs.running.recording import Cause, Stop


def stop_against(case: Case, disks: int) -> Stop | None:
    """The stop of the run for so many disks, if it is evidence."""
    stop = case.runs[disks].stop
    if not stop or stop.cause is Cause.FINISHED:
        return None
    is_an_error = stop.is_an_exception and not (stop.is_a_lack or stop.is_an_exit)
    if case.contract.typed is not None and (is_an_error or not case.is_right(disks)):
        return stop  # Its input was stated, so we cannot be the cause.
    if isinstance(case, UntracedCase):
        return stop if _has_no_other_cause(case, disks, stop) else None
    assert isinstance(case, TracedCase)
    return stop if _is_in_the_solver(case, disks, stop) else None


def smallest_wrong(case: Case) -> int | None:
    """The smallest size whose moves are wrong, or whose stop is evidence."""
    wrong = (disks for disks in case.runs if not case.is_right(disks) or stop_against(case, disks))
    return next(wrong, None)


def _is_in_the_solver(case: TracedCase, disks: int, stop: Stop) -> bool:
    code, entry = case.code, case.entry_at(disks)
    if disks in case.solved and (stop.is_a_lack or opens_windows(code)):
        return False
    if case.contract.call or (entry and entry.returned_at is None):
        return True
    if statement := _calling_statement(case, stop.line):
        return stop.cause is Cause.UNKNOWN_NAME or not asks(statement)
    if any(call.lineno == stop.line for call in solver_calls(code, code.module)):
        return stop.cause is not Cause.FAILED_ASSERTION
    return not entry and disks not in case.solved


def _calling_statement(case: TracedCase, line: int) -> ast.stmt | None:
    """The simple statement on a line, if it calls a solver and is no test of it."""
    for node in case.code.all_statements:
        is_simple = not hasattr(node, "body") and not isinstance(node, ast.Assert)
        if is_simple and covers(node, line) and solver_calls(case.code, node):
            return node
    return None


def _has_no_other_cause(case: UntracedCase, disks: int, stop: Stop) -> bool:
    """Where a program cannot be watched, often only this shows that its solver has stopped."""
    if not (outline := case.program.outline):
        return True
    has_worked = any(size < disks and not case.runs[size].stop for size in case.solved)
    if outline.asks_again and not has_worked:
        return False
    is_in_the_solver = stop.line or (stop.cause is Cause.DEPTH and outline.solver)
    if disks in case.solved and (outline.asks_within_recursion or not is_in_the_solver):
        return False
    if stop.cause is Cause.DEPTH:
        return all(routine.parameters and routine.name != "main" for routine in outline.recursive)
    if stop.is_endless or stop.cause is Cause.MEMORY:
        return not outline.waits and not outline.asks_again
    return bool(stop.line) or (has_worked and stop.cause is Cause.SIGNAL)
