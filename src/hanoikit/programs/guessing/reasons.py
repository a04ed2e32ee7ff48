"""What is said when a doubt holds: the reason why a program is untested, and any advice."""

from collections.abc import Callable
from typing import Any

from hanoikit.programs.code.python import PythonCode
from hanoikit.programs.guessing.outcomes import TracedRun, Unbuilt, WrongRun
from hanoikit.programs.judging.finding import Fault, Finding, sentence, untested
from hanoikit.programs.running.recording import Deed

MAX_NAMED = 8  # Functions.


def because(template: str, fault: Fault = Fault.CANNOT_CALL) -> Callable[[object], Finding]:
    """For a reason that has no facts in it."""
    return lambda outcome: untested(sentence(template), fault)


size_missed = because("size_missed")


def not_built(unbuilt: Unbuilt) -> Finding:
    refusal = unbuilt.refusal
    if refusal.is_past_a_limit:
        return untested(sentence("build_is_past_a_limit"))
    if refusal.file in ("", unbuilt.build.file_name):
        return untested(sentence("not_built", message=refusal.message))
    return untested(sentence("sibling_not_built", file=refusal.file, message=refusal.message))


def lacks_an_include(unbuilt: Unbuilt) -> Finding:
    return untested(sentence("lacks_an_include", message=unbuilt.refusal.message))


def needs_more_input(run: WrongRun[Any]) -> Finding:
    return untested(sentence("asks_for_several_values"), advice=sentence("say_what_to_type"))


def takes_only_some_sizes(run: WrongRun[Any]) -> Finding:
    advice = sentence("test_other_sizes", first=run.case.solved[0], last=run.case.solved[-1])
    return takes_another_size(run)._replace(advice=advice)


def takes_another_size(run: WrongRun[Any]) -> Finding:
    return untested(sentence("does_not_take_this_size", disks=run.disks))


def needs_more_pegs(run: WrongRun[Any]) -> Finding:
    count = run.larger_count_of_pegs
    why, advice = sentence("uses_more_pegs", count=count), sentence("add_pegs", count=count)
    return untested(why, Fault.MORE_PEGS, advice)


def unreadable(run: WrongRun[Any]) -> Finding:
    refusal = run.read.refusal
    assert refusal
    why = sentence("output_cannot_be_read", disks=run.read_size, refusal=str(refusal))
    return untested(why, Fault(refusal.fault))


def stops(run: WrongRun[Any]) -> Finding:
    stop = run.first_stop
    if stop and stop.line:
        return untested(sentence("stops_on_a_line", line=stop.line, stop=stop))
    return untested(sentence("stops", stop=stop))


def may_count_from_0(run: TracedRun) -> Finding:
    return untested(sentence("may_count_from_0", parameter=run.size_parameter))


def silent_when_large(run: WrongRun[Any]) -> Finding:
    return untested(sentence("no_move_at_this_size", disks=max(run.case.runs)), Fault.NO_MOVES)


def was_refused(run: WrongRun[Any]) -> Finding:
    templates = {
        Deed.READ: "refused_to_read",
        Deed.WRITE: "refused_to_write",
        Deed.CONNECT: "refused_to_connect",
        Deed.START: "refused_to_start",
    }
    refusal = run.refusals[0]
    why = sentence(templates[refusal.deed], target=refusal.target)
    return untested(why, Fault.REFUSED, sentence("trust_it"))


def may_have_been_refused(run: WrongRun[Any]) -> Finding:
    doubt = untested(sentence("may_have_been_refused"), Fault.REFUSED, sentence("trust_it"))
    return doubt._replace(notes=(*stops(run).notes, *doubt.notes)) if run.stop else doubt


def too_large(run: WrongRun[Any]) -> Finding:
    why = sentence("too_large_for_us", disks=run.disks)
    return untested(why, Fault.TOO_LONG, sentence("try_fewer_disks"))


def function_not_found(run: TracedRun) -> Finding:
    if run.missing_name:
        return no_such_function(run.case.code, run.missing_name)
    return stops(run)


def no_such_function(code: PythonCode, name: str) -> Finding:
    if others := [function.name for function in code.possible_solvers[:MAX_NAMED]]:
        return untested(sentence("has_only_other_functions", function=name, others=others))
    return untested(sentence("has_no_such_function", function=name))
