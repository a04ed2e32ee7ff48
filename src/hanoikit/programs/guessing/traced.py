"""The guesses for a Python program. It is observed as it is written before its solver is called."""

from collections.abc import Iterator

from hanoikit.programs.code.own_size import written_sizes
from hanoikit.programs.code.syntax import asks
from hanoikit.programs.code.top_level import leading_to_a_solver, solver_calls, top_level
from hanoikit.programs.contract import MAX_DISKS, Contract, Invocation
from hanoikit.programs.guessing.guess import how_far, is_decided, try_guess
from hanoikit.programs.guessing.outcomes import Guess
from hanoikit.programs.guessing.reasons import no_such_function
from hanoikit.programs.guessing.solvers import Solvers, still_empty
from hanoikit.programs.guessing.stated import examine_as_stated, is_stated
from hanoikit.programs.judging.evidence import smallest_wrong
from hanoikit.programs.judging.finding import Fault, Finding, sentence, untested
from hanoikit.programs.judging.traced import TracedCase
from hanoikit.programs.running.program import TracedProgram

SMALL = 4  # Disks.


def examine_traced(program: TracedProgram, stated: Contract) -> Finding:
    """The finding of the first guess that decides, or else the most telling doubt."""
    wanted = program.code.named(stated.function)
    if stated.function and not wanted:
        return no_such_function(program.code, stated.function)
    if is_stated(stated):
        return examine_as_stated(program, stated)
    if wanted and wanted.is_empty:
        return still_empty(wanted)
    doubts: list[Finding] = []
    for finding in _findings(program, stated):
        if is_decided(finding):
            return _with_the_last_doubt(finding, doubts)
        doubts.append(finding)
    return _most_telling(doubts, program, stated)


def _findings(program: TracedProgram, stated: Contract) -> Iterator[Finding]:
    """What comes of each guess in turn. Each is tried only when it is asked for."""
    is_typed_in = asks(program.code.module) and not stated.function
    if is_typed_in:
        yield (typed_in := try_guess(Guess(stated), program))
        seen = typed_in.case if isinstance(typed_in.case, TracedCase) else None
    else:
        seen = _glance(program, stated)
    own = _with_its_own_size(seen, stated) if seen else Guess(stated)
    is_new = not is_typed_in or own.contract.own_size
    as_written = _as_written(program, own, seen if is_new else None)
    by_our_calls = Solvers(program, own, seen).findings()
    for findings in (by_our_calls, as_written) if stated.function else (as_written, by_our_calls):
        yield from findings
    yield from _by_a_main_that_is_never_called(program, stated)


def _glance(program: TracedProgram, stated: Contract) -> TracedCase | None:
    """The beginning of what it does by itself, if it does anything."""
    if not top_level(program.code):
        return None
    contract = stated._replace(sizes=[3])
    return TracedCase(contract, {3: program.glance(contract)}, program)


def _with_its_own_size(seen: TracedCase, stated: Contract) -> Guess:
    """The guess that its size is the number that was seen to arrive, perhaps as n - 1."""
    run = seen.sample
    entry = seen.entry_at(run.disks)
    arrived = seen.size_in(entry).value if entry else None
    likely = [arrived, arrived + 1] if type(arrived) is int else []
    likely.append(len(seen.heard(run.disks).moves).bit_length())
    written = [literal.size for literal in written_sizes(seen.code)]
    own_size = next((size for size in (*likely, *written) if size in written), None)
    if not own_size:
        return Guess(stated)
    if run.is_last and own_size <= SMALL:  # Our glance was too short to tell.
        run = seen.program.record(stated._replace(sizes=[own_size]))[0][own_size]
    is_whole = own_size <= MAX_DISKS and not run.is_last
    was_right = is_whole and smallest_wrong(seen.taken_as(own_size, run)) is None
    return Guess(stated._replace(own_size=own_size), was_right_as_written=was_right)


def _as_written(program: TracedProgram, own: Guess, seen: TracedCase | None) -> Iterator[Finding]:
    """What comes of its own top level, if that was seen to do something."""
    if seen and (seen.sample.stop or seen.reader or seen.entry_at(seen.sample.disks)):
        finding = try_guess(own, program)
        if own.contract.function in (None, finding.function):
            yield finding


def _by_a_main_that_is_never_called(program: TracedProgram, stated: Contract) -> Iterator[Finding]:
    """What comes of calling a function that takes nothing, asks for a size and starts a solver."""
    code = program.code
    for function in code.functions.values() if not leading_to_a_solver(code) else ():
        is_plain = not (function.parameters or function.owner or function.is_nested)
        if is_plain and asks(function.node) and solver_calls(code, function.node):
            call = Invocation(f"{function.name}()", shown=f"{function.name}()", binds_pegs=False)
            yield try_guess(Guess(stated._replace(call=call), is_our_call=True), program)
            return


def _with_the_last_doubt(finding: Finding, doubts: list[Finding]) -> Finding:
    """A pass by a call of ours says why the program was not tested as it is written."""
    is_by_our_call = finding.case and finding.case.contract.call
    if finding.verdict == "passed" and is_by_our_call and doubts:
        return finding._replace(notes=(*doubts[-1].notes, sentence("not_tested_as_written")))
    return finding


def _most_telling(doubts: list[Finding], program: TracedProgram, stated: Contract) -> Finding:
    nothing = untested(sentence("no_function_takes_disks"))
    advised = next((doubt for doubt in doubts if doubt.advice), None)
    found = advised or max(doubts, key=how_far, default=nothing)
    is_about_its_output = found.fault is not Fault.CANNOT_CALL and found.function
    may_help = (
        found.case and program.code.functions and not (stated.is_homework or is_about_its_output)
    )
    return found._replace(advice=sentence("give_a_call")) if may_help and not advised else found
