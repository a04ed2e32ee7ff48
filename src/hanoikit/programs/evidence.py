"""What may count against a program. A doubt sends us on to the next way of running it."""

import ast
import builtins
import re
from typing import TYPE_CHECKING, NamedTuple

from hanoikit.grading.replay import replay
from hanoikit.programs.case import Case
from hanoikit.programs.moves import reader_of
from hanoikit.programs.recording import Recording, Stop
from hanoikit.programs.script import opens_windows
from hanoikit.programs.source import SIZE_NAMES
from hanoikit.programs.tree import Call
from hanoikit.programs.ways import asks, solver_calls
from hanoikit.puzzle import Puzzle
from hanoikit.words import counted

if TYPE_CHECKING:
    from hanoikit.programs.outline import Outline

MORE_PEGS = "more_pegs"
LACKS = ImportError, OSError, EOFError  # What is missing here may be there for its author.


class Doubt(NamedTuple):
    words: str
    fault: str = "cannot_call"
    advice: str = ""


NOT_REACHED = Doubt("It does not get to its solver.")
SIZE_MISSED = Doubt("It does not seem to take the number of disks from us.")


def is_evidence(case: Case, run: Recording) -> bool:
    """Whether a stop happened in the solver, or in the statement that calls it."""
    stop, entry = run.stop, case.entry_at(run.disks)
    if not stop or (stop.error == "SystemExit" and stop.message in ("", "0", "None")):
        return False
    if outline := case.source.outline:
        return _is_in_the_solver(case, run.disks, stop, outline)
    if run.disks in case.solved and (_is_a_lack(stop) or opens_windows(case.source.module)):
        return False
    if case.way.call or (entry and entry.returned_at is None) or not case.source.text:
        return True
    for node in case.source.parents:
        if isinstance(node, ast.stmt) and not hasattr(node, "body"):
            is_there = node.lineno <= stop.line <= (node.end_lineno or 0)
            if is_there and solver_calls(case.source, node) and not isinstance(node, ast.Assert):
                return stop.error == "NameError" or not asks(node)
    if any(call.lineno == stop.line for call in solver_calls(case.source, case.source.module)):
        return stop.error != "AssertionError"
    return not entry and run.disks not in case.solved


def _is_in_the_solver(case: Case, disks: int, stop: Stop, outline: "Outline") -> bool:
    """In another language, where often only the lack of any other cause shows that."""
    has_worked = any(size < disks and not case.runs[size].stop for size in case.solved)
    if disks in case.solved or (outline.asks_again and not has_worked):
        return False
    if stop.fault == "endless_recursion":
        return all(it.parameters and it.name != "main" for it in outline.recursive)
    if stop.fault != "crashed" or stop.error == "MemoryError":
        return not outline.waits and not outline.asks_again
    return bool(stop.line) or (has_worked and "status -" in stop.message)


def _is_a_lack(stop: Stop) -> bool:
    return issubclass(getattr(builtins, stop.error, Exception), LACKS)


def several_solutions(case: Case) -> Doubt | None:
    """Two demonstrations in one run are no one answer."""

    def is_solution(call: Call) -> bool:
        result = call.result if isinstance(call.result, list) else []
        is_list_of_moves = len(result) > 6 and type(result[0]) is not int
        return len(call.moves()) > 1 or is_list_of_moves or bool(case.passed(call.first_to_recur()))

    disks = case.samples[0].disks
    found = [] if case.asked.call else [case.trial(disks).tree]
    while len(found) == 1 and case.function(found[0]) not in case.source.recursive:
        is_top_level, found = not found[0].name, [*filter(is_solution, case.outermost(found[0]))]
        if found[1:] and (is_top_level or any(case.size_in(it)[1] == disks for it in found)):
            return Doubt("It shows more than one solution.")
    return None


def doubt_about(case: Case, disks: int) -> Doubt | None:
    """Why the smallest size that is wrong may be so by our running or reading it."""
    for doubt in _refused, _more_pegs, _unread, _stopped, _size_missed, _unwatched:
        if found := doubt(case, disks):
            return found
    return None


def _refused(case: Case, disks: int) -> Doubt | None:
    """A range check or a menu keeps some sizes from the solver."""

    def begins(size: int) -> bool:
        functions = (case.function(it) for it in case.calls(size).all_calls())
        return any(it in case.source.recursive and len(it.parameters) > 1 for it in functions if it)

    stop, entry = case.runs[disks].stop, case.entry_at(disks)
    is_meant = stop and re.search(r"\b(?:raise|assert)\b", case.source.lines.get(stop.line, ""))
    has_begun = begins(disks) and not (is_meant and entry and not entry.calls)
    if case.heard(disks).moves or has_begun or not case.source.lines:
        return None
    if stop and not is_meant and stop.error not in ("SystemExit", "EOFError"):
        return None
    if entry and (solver := case.function(entry)) and not case.source.repeats(solver.node):
        return None
    if case.solved[1:] or (case.solved and not case.source.outline):
        hint = f"To test the others, add --disks {case.solved[0]}..{case.solved[-1]}."
        return Doubt(f"It does not take {counted(disks, 'disk')}.", advice=hint)
    is_elsewhere = not begins(disks) and any(map(begins, case.runs))
    return NOT_REACHED if is_elsewhere else None


def _more_pegs(case: Case, disks: int) -> Doubt | None:
    run, asked = case.samples[0], len(case.pegs)
    for count in (asked + 1, asked + 2) if case.reader and run.disks not in case.solved else ():
        reader, heard = reader_of(case.reader.witness, run, case.names, count)  # type: ignore[union-attr]
        pegs, moves = reader.named.pegs, [(None, *move[1:]) for move in heard.moves]
        if {peg for move in moves for peg in move[1:]} == set(pegs):
            legal, end = replay(Puzzle(run.disks, pegs=pegs, start=moves[0][1]), moves)
            if len(set(case.names)) == count or (legal == len(moves) and end.tower):
                return Doubt(
                    f"It uses {count} pegs.", MORE_PEGS, f"To test it, add --pegs {count}."
                )
    return None


def _unread(case: Case, disks: int) -> Doubt | None:
    heard, stop = case.heard(disks), case.runs[disks].stop
    if stop and is_evidence(case, case.runs[disks]):
        return None
    if not case.reader:
        disks = case.samples[0].disks
        heard, stop = case.heard(disks), case.runs[disks].stop
        if not stop and not case.entry_at(disks) and case.source.possible_solvers:
            return NOT_REACHED
    refusal = heard.refusal
    is_silent = not refusal or refusal.fault in ("no_moves", "only_stacks")
    if refusal and not (is_silent and (case.reader or stop)):
        cause = f"Its output for {counted(disks, 'disk')} cannot be read: {refusal}."
        return Doubt(cause, refusal.fault)
    if not case.reader and not stop:
        return Doubt("It ends without printing, returning or making any move.", "no_moves")
    if heard.answer.flaw and heard.answer.flaw[0] == "not_one_move":
        return Doubt("It prints positions, but not one after each move.", "only_stacks")
    if heard.answer.cut_at and not stop:
        return Doubt("Its list of moves breaks off or skips.", "cut_short")
    return None


def _stopped(case: Case, disks: int) -> Doubt | None:
    """A stop, or a skipped statement, where no wrong move has come before."""
    run, way, trial = case.runs[disks], case.way, case.trial(disks)
    stop, skipped, entry = run.stop, run.of_kind("skip"), case.entry(trial.tree)
    has_worked = any(size < disks for size in case.solved)
    if trial.right < len(trial.moves):
        return None
    cut = Doubt("".join(f"On line {it.line}, it stops: {it.value}." for it in skipped[:1]))
    if not stop:
        return cut if skipped and not (entry and entry.returned_at) else None
    where = f"On line {stop.line}, it" if stop.line else "It"
    doubt = Doubt(f"{where} stops: {str(stop) or stop.fault.replace('_', ' ')}.")
    doubt = cut if skipped else doubt
    if _is_a_lack(stop) or opens_windows(case.source.module) or not is_evidence(case, run):
        return doubt
    if not case.source.lines or case.source.outline:
        return None
    if run.of_kind("pause") or (
        way.call and not stop.line and stop.error not in ("", "MemoryError")
    ):
        return doubt
    if missing := re.match(r"name '(\w+)'", stop.message):  # A statement that we left out?
        is_plain = entry or solver_calls(case.source, case.source.module) or missing[1] != "_"
        is_ours = (skipped or way.call) and case.source.is_bound(missing[1])
        return doubt if is_ours or not is_plain else None
    if has_worked or (entry and case.size_in(entry)[1] == str(disks)):
        return None
    if way.solver and "positional argument" not in stop.message:  # No value can cause that.
        is_mistake = stop.error in ("TypeError", "UnboundLocalError", "ZeroDivisionError")
        is_sure = stop.fault != "crashed" or not stop.line or (way.is_sure and is_mistake)
        return None if is_sure and not skipped else doubt
    is_begun = entry or trial.moves or stop.error in ("", "TypeError", "MemoryError")
    return doubt if skipped or not is_begun else None


def _size_missed(case: Case, disks: int) -> Doubt | None:
    """The number that we gave may not be the number of disks that it works with, or not only."""
    way, trial = case.way, case.trial(disks)
    right = {size for size in case.solved if not case.runs[size].stop}
    is_beyond = disks > (way.number or 0) and trial.right == len(trial.moves)
    if way.was_right and (is_beyond or right <= {way.number} or case.source.outline):
        return SIZE_MISSED
    pegs = {str([*case.passed(case.entry_at(size)).values()][:3]) for size in case.runs}
    if not way.call and len(pegs - {"[]"}) > 1 and case.names:
        return SIZE_MISSED
    if case.asked.call:
        return None
    offsets, name = set(), None
    for size in case.runs:
        entry = case.entry_at(size)
        name, given = case.size_in(entry.first_to_recur() or entry) if entry else (name, None)
        offsets |= {int(str(given)) - size} if re.fullmatch(r"-?\d{1,9}", str(given)) else set()
    if len(offsets) > 1 or not (right or offsets <= {-1, 0, 1}):
        return SIZE_MISSED
    lists = [case.heard(size).moves for size in case.runs]
    if not offsets and len(lists) > 1 and lists[0] and lists.count(lists[0]) == len(lists):
        return SIZE_MISSED
    is_one_more = all(len(case.heard(size).moves) == 2 ** (size + 1) - 1 for size in case.runs)
    if is_one_more and (way.solver or way.number) and name and not SIZE_NAMES.search(name):
        return Doubt(f"It moves one disk more than {name}, which may count from 0.")
    return None


def _unwatched(case: Case, disks: int) -> Doubt | None:
    """In another language, only the moves show which size has come to the solver, and how often."""
    outline, trial = case.source.outline, case.trial(disks)
    if not outline or is_evidence(case, case.runs[disks]):
        return None
    if any(case.heard(size).moves == case.heard(disks).moves for size in case.solved):
        return Doubt(f"It does not take {counted(disks, 'disk')}.")
    counts = [len(case.heard(size).moves) for size in case.runs]
    if not counts[-1]:
        return Doubt(f"No move can be read in its output for {max(case.runs)} disks.", "no_moves")
    if outline.questions and not case.solved and len(trial.moves) > 4 * (trial.report.optimum or 0):
        return Doubt("It moves several disks more than we ask for. Its question may be a menu.")
    is_growing = counts == sorted(set(counts))
    if not case.solved[1:] and not is_growing and (outline.asks_again or not outline.shape):
        return SIZE_MISSED
    is_long = len(trial.moves) > (trial.report.optimum or 0)
    if is_long and outline.may_solve_twice and trial.right:
        return Doubt("It may show more than one solution.")
    return None
