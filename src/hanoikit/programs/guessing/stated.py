"""Where the contract says how a Python program is run, there is nothing to guess."""

import ast

from hanoikit.programs.code.syntax import RUN_MAIN, has_a_main
from hanoikit.programs.contract import Contract, Invocation
from hanoikit.programs.guessing.guess import try_guess
from hanoikit.programs.guessing.outcomes import Guess
from hanoikit.programs.judging.finding import Finding
from hanoikit.programs.judging.pegs import Ends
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
        if ends := _same_roles(first.case.setting.ends, call, later):
            contract = stated._replace(call=later._replace(ends=ends))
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


def _same_roles(ends: Ends, first: Invocation, later: Invocation) -> Ends | None:
    """The pegs of a later call that stand where the start and the goal stood in the first."""
    before, now = _constants_in(first), _constants_in(later)
    if len(before) != len(now) or not set(ends) <= set(before):
        return None
    return now[before.index(ends[0])], now[before.index(ends[1])]


def _constants_in(call: Invocation) -> list[str]:
    nodes = ast.walk(ast.parse(call.code))
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
