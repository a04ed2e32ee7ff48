"""The slips that learners often make, each with its explanation."""

import ast
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from hanoikit.programs import witnesses
from hanoikit.programs.case import Case
from hanoikit.programs.recording import Stop
from hanoikit.programs.source import Function, Source, has_loop, name_of, role_of
from hanoikit.programs.tree import Call, Step
from hanoikit.words import counted

PYTHON_2 = "This is Python 2, and the tests run Python 3."
LOST = "The moves of this call are lost: nothing passes them on."
NO_RETURN = "Nothing returns after this base case, so the function goes on and calls itself again."


class Blame(NamedTuple):
    line: int | None
    words: str
    moves: int | None = None  # How many moves were right before it.
    step: Step | None = None  # The call or the move that is wrong.


def of_crash(case: Case, disks: int, stop: Stop) -> Blame:
    run, trial = case.runs[disks], case.trial(disks)
    entry, asked = case.entry(trial.tree), run.of_kind("ask")
    if entry and case.size_in(entry)[1] == str(disks):
        words = f"The number of disks is still the text '{disks}', and was never made a number."
        line = asked[0].line if asked else entry.line
        return Blame(line, f"{words} So line {stop.line} crashed: {stop}.", 0, entry)
    is_old = stop.error == "NameError" and re.search("'(?:raw_input|xrange)'", stop.message)
    opened = [call for call in trial.tree.all_calls() if call.returned_at is None]
    words = f"It crashed: {stop}.{f' {PYTHON_2}' if is_old else ''}"
    return Blame(stop.line or None, words, len(trial.moves), opened[-1] if opened else None)


def of_endless_run(case: Case, tree: Call, stop: Stop) -> Blame:
    chain = [call for call in tree.all_calls() if call.returned_at is None]
    function = case.function(chain[-1]) if chain else None
    test = case.source.base_case(function) if function else None
    if stop.fault != "endless_recursion" and len(chain) < 50:
        words = f"It was still running after {case.asked.timeout:g} s."
        if stop.fault == "too_much_output":
            words = "It was stopped, because it shows far more than any solution needs."
        opened = filter(None, map(case.function, chain))
        loops = [it for one in opened for it in ast.walk(one.node) if isinstance(it, ast.While)]
        if loop := test if isinstance(test, ast.While) else len(loops) == 1 and loops[0]:
            return Blame(loop.lineno, f"{words} The test of this loop stays true.")
        return Blame(stop.line or None, words)
    sized = [call for call in chain if type(case.size_in(call)[1]) is int]
    usual = Counter(call.function for call in sized).most_common(1)
    calls = [call for call in sized if call.function == usual[0][0]]
    if len(calls) < 5:
        return Blame(stop.line or None, "The recursion never ends.", None, *chain[2:3])
    sizes, function = [case.size_in(it)[1] for it in calls], case.source.functions[usual[0][0]]
    went = f"{case.size_in(calls[0])[0]} went {', '.join(map(str, sizes[:4]))}, …"
    for call, (before, size) in zip(calls[1:], pairwise(sizes), strict=True):
        if size != before - 1:
            how = "skips the base case" if size < before else "makes the problem no smaller"
            words = f"This call {how}, so the recursion never ends: {went}"
            return Blame(call.line, words, None, call)
    if test := case.source.base_case(function):
        is_open = _lacks_return(case.source, function)
        if sizes[0] < 1 and calls[0].line and not is_open:
            return Blame(
                calls[0].line, f"This call begins below the base case: {went}", 0, calls[0]
            )
        words = f"{NO_RETURN} So" if is_open else "This base case never stops the recursion:"
        return Blame(test.lineno, f"{words} {went}", None, calls[1])
    words = f"There is no base case, so this call never ends: {went}"
    return Blame(calls[1].line, words, None, calls[1])


def _lacks_return(source: Source, function: Function) -> bool:
    test = source.base_case(function)
    if not isinstance(test, ast.If) or test.orelse or test is function.node.body[-1]:
        return False
    leaves = any(isinstance(node, ast.Return | ast.Raise) for node in ast.walk(test))
    return not leaves and function not in source.reached_from(test)


def of_base_case(case: Case, call: Call, size: int | None, recurs: bool) -> Blame | None:
    """For a call that has broken its promise to move so many disks."""
    function = case.function(call)
    test = case.source.base_case(function) if function else None
    if not function or not test or size is None:
        return None
    calls_again = any(case.function(it) in case.source.recursive for it in call.calls)
    if size < 1 and call.moves():
        return Blame(test.lineno, "This base case comes too late: a call for 0 disks moves one.")
    if calls_again or (size == 1 and call.moves()):
        is_open = size == 1 and calls_again and _lacks_return(case.source, function)
        return Blame(test.lineno, NO_RETURN) if is_open else None
    if recurs:
        words = f"For {counted(size, 'disk')}, the function ends without a move."
        words = f"For {size} disks, no call is made." if call.moves() else words
        return Blame(test.lineno, f"This base case is taken too early. {words}")
    if len(call.moves()) > 1 or has_loop(function.node):
        return None
    words = f"It has only its base case. For {size} disks it needs more: it never calls itself."
    return Blame(test.lineno, words) if size > 1 else None


def in_print(case: Case, disks: int) -> Blame | None:
    """A solver that prints the names of its parameters, and not their values."""
    run = case.runs[disks]
    for line, call in dict.fromkeys((it.line, it.call) for it in run.of_kind("print")[:200]):
        function = case.source.functions.get(run.events[call].value[1]) if call >= 0 else None
        if words := function and in_quotes(case.source, function, line, least=2):
            return Blame(line, words, 0)
    return None


def in_quotes(source: Source, function: Function, line: int, least: int = 1) -> str:
    nodes = [node for node in ast.walk(function.node) if getattr(node, "lineno", 0) == line]
    text = " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    pegs = (
        it for it in function.parameters if "swapped" in source.uses(function, it) or role_of(it)
    )
    unused = [it for it in pegs if it not in map(name_of, nodes)]
    if braced := [it for it in unused if f"{{{it}}}" in text]:
        return f"It prints {{{braced[0]}}} as it stands: only an f before the quotes fills it in."
    quoted = [it for it in unused if re.search(rf"\b{it}\b(?! dis)", text)]
    if len(quoted) < least:
        return ""
    return (
        f"`{quoted[0]}` is inside the quotes, so it is only a word, and does not stand for a peg."
    )


def of_lost_moves(case: Case, entry: Call) -> Blame | None:
    """A function that returns or yields its moves has to pass on those of its calls."""
    call = entry.first_to_recur() or entry
    function = case.function(call)
    is_returned = case.reader and case.reader.witness is witnesses.returned
    is_given_back = is_returned or case.samples[0].of_kind("yield")
    for node in ast.walk(function.node) if function and is_given_back else ():
        match node:
            case ast.Expr(ast.Call(callee) | ast.Yield(ast.Call(callee))):
                if function in case.source.meant_by(callee):
                    return Blame(node.lineno, LOST)
    if is_returned and call.result is None and any(inner.result for inner in call.calls):
        return Blame(call.returned_at, "The function ends here, and does not return its moves.")
    return None


def pushed_at(case: Case, disks: int) -> int | None:
    """In a loop with a stack of jobs: where the first job pushed the one that led astray."""
    run, trial = case.runs[disks], case.trial(disks)
    origins = case.heard(disks).origins().items()
    wrong = next((index for index, numbers in origins if trial.right in numbers), 0)
    stack: list[int] = []
    pops, line = 0, None
    for kind, pushed, value, _ in run.events[:wrong] if disks > 1 else ():
        if kind in ("append", "pop") and isinstance(value[1], list):
            pops += kind == "pop"
            if kind == "append":
                stack.append(pushed if pops == 1 else 0)
            elif stack:
                line = stack.pop() or line
    return line
