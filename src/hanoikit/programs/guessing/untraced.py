"""The guesses for a program that cannot be watched: it takes our size, or it keeps to its own."""

from dataclasses import replace

from hanoikit.programs.contract import MAX_DISKS, Contract
from hanoikit.programs.guessing.guess import is_decided, weigh
from hanoikit.programs.guessing.outcomes import Guess
from hanoikit.programs.judging.case import UntracedCase
from hanoikit.programs.judging.finding import Finding, sentence, untested
from hanoikit.programs.running.program import UntracedProgram
from hanoikit.programs.running.recording import Recording
from hanoikit.solving.distances import optimum


def examine_untraced(program: UntracedProgram, contract: Contract) -> Finding:
    """A program that always shows one size is judged at that size."""
    case = UntracedCase.of(program, contract)
    finding = weigh(Guess(contract), case)
    if finding.verdict == "passed" or contract.typed is not None:
        return finding
    smallest = min(case.runs)
    wider = case if contract.sizes[1:] else _with_a_run_for(smallest % MAX_DISKS + 1, case)
    shown = {str(wider.heard(disks).moves or run.events) for disks, run in wider.runs.items()}
    if len(shown) == 1 and len(wider.runs) > 1:
        return _at_its_own_size(case, case.runs[smallest]) or weigh(Guess(contract), wider)
    if (own_size := contract.own_size) and own_size <= MAX_DISKS:
        as_written = _with_a_run_for(own_size, case).runs[own_size]
        was_right = bool(case.taken_as(own_size, as_written).solved)
        finding = weigh(Guess(contract, was_right_as_written=was_right), case)
        return finding if is_decided(finding) else _at_its_own_size(case, as_written) or finding
    return finding


def _with_a_run_for(disks: int, case: UntracedCase) -> UntracedCase:
    if disks in case.runs:
        return case
    (run,) = case.program.record(case.contract._replace(sizes=[disks]))
    return replace(case, runs=case.runs | {disks: run})


def _at_its_own_size(case: UntracedCase, run: Recording) -> Finding | None:
    """The finding at the size that needs as many moves as this run shows, if there is one."""
    for disks in range(1, MAX_DISKS + 1):
        own = replace(case, contract=case.contract._replace(own_size=disks)).taken_as(disks, run)
        best = optimum(own.puzzle(disks))
        if best and best.length == len(own.heard(disks).moves):
            finding = weigh(Guess(own.contract), own)
            if finding.verdict != "passed":
                return finding
            advice = sentence("accept_one_size", disks=disks)
            return untested(sentence("right_at_its_own_size", disks=disks), advice=advice)
    return None
