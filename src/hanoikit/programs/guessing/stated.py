"""Where the contract says how a Python program is run, there is nothing to guess."""

import ast

from hanoikit.programs.code.syntax import RUN_MAIN, calls_in, has_a_main
from hanoikit.programs.contract import Contract, Invocation
from hanoikit.programs.guessing.guess import try_guess
from hanoikit.programs.guessing.outcomes import Guess
from hanoikit.programs.judging.case import Case
from hanoikit.programs.judging.finding import Finding
from hanoikit.programs.judging.pegs import Ends
from hanoikit.programs.judging.traced import TracedCase
from hanoikit.programs.running.program import TracedProgram


def is_stated(contract: Contract) -> bool:
    return bool(contract.call or _provided_main(contract)) or contract.typed is not None


def examine_as_stated(program: TracedProgram, stated: Contract) -> Finding:
    """Every call has to be right, and to use its pegs as the first call has."""
    call = stated.call or _provided_main(stated)
    first = try_guess(Guess(stated._replace(call=call)), program)
    if first.verdict != "passed" or not (call and first.case):
        return first
    for later in stated.more_calls:
        contract = stated._replace(call=later)
        if ends := _same_roles(first.case, later):
            contract = stated._replace(call=later._replace(ends=ends))
            if not set(ends) <= set(stated.letters):  # This call has pegs of its own.
                contract = contract._replace(names_its_pegs=False)
            if stated.rules == "classic":
                contract = contract._replace(start=None, goal=None)
        if (finding := try_guess(Guess(contract), program)).verdict != "passed":
            return finding
    return first


def _provided_main(contract: Contract) -> Invocation | None:
    for name, data, _ in contract.provided:
        if name.endswith(".py") and has_a_main(data):
            return Invocation(f"{RUN_MAIN}({name!r})", shown=name, binds_pegs=False)
    return None


def _same_roles(case: Case, later: Invocation) -> Ends | None:
    """The pegs that a later call gives to the parameters that had the start and the goal."""
    if not isinstance(case, TracedCase):
        return None
    parameters = {peg: name for name, peg in case.pegs_of(case.given).items()}
    entry = case.entry_at(case.sample.disks)
    solver = case.function(entry) if entry else None
    for call in calls_in(ast.parse(later.code)):
        if solver and solver in case.code.meant_by(call.func):
            given = [
                solver.arguments(call).get(parameters.get(peg, "")) for peg in case.setting.ends
            ]
            match given:
                case [ast.Constant(source), ast.Constant(target)]:
                    return str(source), str(target)
    return None
