"""What comes of one guess: a doubt about it, or else the judge's finding."""

from dataclasses import replace
from typing import Any

from hanoikit.programs.guessing.doubts import DOUBTS
from hanoikit.programs.guessing.outcomes import AllRuns, Guess, OutlinedRun, TracedRun, WrongRun
from hanoikit.programs.judging.borrowing import borrowed_moves
from hanoikit.programs.judging.case import Case, UntracedCase
from hanoikit.programs.judging.evidence import smallest_wrong
from hanoikit.programs.judging.finding import Fault, Finding
from hanoikit.programs.judging.judge import judge
from hanoikit.programs.judging.slips import names_printed_as_words
from hanoikit.programs.judging.stated import wrong_channel, wrong_notation
from hanoikit.programs.judging.statements import without_debugging
from hanoikit.programs.judging.traced import TracedCase
from hanoikit.programs.running.program import TracedProgram


def try_guess(guess: Guess, program: TracedProgram) -> Finding:
    return weigh(guess, without_debugging(TracedCase.of(program, guess.contract)))


def weigh(guess: Guess, case: Case) -> Finding:
    if not (doubt := _doubt_about(guess, case)):
        return judge(case)
    doubt = doubt.about(case)
    # Calls that were seen in a run that we doubt do not tell whether it is recursive.
    return doubt._replace(recursive=None) if isinstance(case, TracedCase) else doubt


def is_decided(finding: Finding) -> bool:
    """Whether no other guess could tell us more."""
    return finding.verdict != "untested" or finding.fault is Fault.MORE_PEGS


def how_far(finding: Finding) -> tuple[int, bool, int, int, bool]:
    """Orders findings by how far the program has come."""
    rank = ("untested", "failed", "passed").index(finding.verdict)
    has_moves_right = bool(finding.case and all(map(finding.case.is_right, finding.case.runs)))
    right_moves = (finding.blame and finding.blame.right_moves) or 0
    return (
        rank,
        has_moves_right,
        finding.disks or 0,
        right_moves,
        finding.fault is not Fault.CANNOT_CALL,
    )


def _doubt_about(guess: Guess, case: Case) -> Finding | None:
    if borrowed_moves(case) or wrong_channel(case) or _has_moves_in_other_words(case):
        return None
    if doubt := DOUBTS.first_for(AllRuns(guess, case)):
        return doubt
    disks = smallest_wrong(case)
    if disks is None or _is_plainly_its_own_fault(case, disks):
        return None
    return DOUBTS.first_for(_wrong_run(guess, case, disks))


def _has_moves_in_other_words(case: Case) -> bool:
    """Whether it is right but for the notation, which shows that we have run it rightly."""
    if not case.contract.notation or smallest_wrong(case) is None:
        return False
    freely = replace(case, contract=case.contract._replace(notation=None))
    return smallest_wrong(freely) is None and wrong_notation(case) is not None


def _is_plainly_its_own_fault(case: Case, disks: int) -> bool:
    """A solver that prints the names of its parameters has no moves to read, by its own slip."""
    if not isinstance(case, TracedCase) or case.runs[disks].stop or len(case.solved) > 1:
        return False
    return names_printed_as_words(case, disks) is not None


def _wrong_run(guess: Guess, case: Case, disks: int) -> WrongRun[Any]:
    if isinstance(case, TracedCase):
        return TracedRun(guess, case, disks)
    if isinstance(case, UntracedCase) and case.program.outline:
        return OutlinedRun(guess, case, disks, case.program.outline)
    return WrongRun(guess, case, disks)
