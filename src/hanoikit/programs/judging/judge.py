"""The judge: from a case to its finding. The first requirement that is broken decides."""

from collections.abc import Iterator

from hanoikit.programs.judging.blame import blame_for
from hanoikit.programs.judging.borrowing import borrowed_moves
from hanoikit.programs.judging.case import Case
from hanoikit.programs.judging.counts import only_counts, wrong_count
from hanoikit.programs.judging.evidence import smallest_wrong, stop_against
from hanoikit.programs.judging.finding import (
    Blame,
    Fault,
    Finding,
    Sentence,
    failed,
    fault_of,
    sentence,
)
from hanoikit.programs.judging.ignored_pegs import ignored_pegs
from hanoikit.programs.judging.recursion import wrong_method
from hanoikit.programs.judging.slips import plain_slip
from hanoikit.programs.judging.stated import (
    line_is_no_move,
    wrong_channel,
    wrong_notation,
    wrong_pegs,
)
from hanoikit.programs.judging.traced import TracedCase


def judge(case: Case) -> Finding:
    finding = (
        borrowed_moves(case)
        or wrong_channel(case)
        or wrong_notation(case)
        or _with_a_plain_slip(case, wrong_pegs(case) or line_is_no_move(case) or _wrong_moves(case))
        or _wrong_count(case)
        or _with_a_plain_slip(case, ignored_pegs(case))
        or wrong_method(case)
        or Finding("passed", sentence("passed", sizes=list(case.runs)))
    )
    return finding.about(case)


def _with_a_plain_slip(case: Case, finding: Finding | None) -> Finding | None:
    if not finding or finding.disks is None or not isinstance(case, TracedCase):
        return finding
    if not (slip := plain_slip(case, finding.disks)):
        return finding
    right_moves = case.trial(finding.disks).right
    return finding._replace(blame=slip._replace(right_moves=right_moves))


def _wrong_moves(case: Case) -> Finding | None:
    """At the smallest size that is wrong, the fault is that of its stop, or else of its moves."""
    if (disks := smallest_wrong(case)) is None:
        return None
    if stop := stop_against(case, disks):
        fault = fault_of(stop)
    else:
        fault = Fault(case.trial(disks).report.fault or Fault.NOT_SHORTEST)
    return _failed_at(case, disks, fault, blame_for(case, disks))


def _wrong_count(case: Case) -> Finding | None:
    if found := wrong_count(case):
        disks, blame = found
        return _failed_at(case, disks, Fault.WRONG_COUNT, blame)
    return None


def _failed_at(case: Case, disks: int, fault: Fault, blame: Blame) -> Finding:
    right = [size for size in case.runs if size < disks]
    if right:
        summary = sentence("right_and_then_wrong", sizes=right, disks=disks)
    else:
        summary = sentence("wrong_at_once", disks=disks)
    return failed(summary, fault, blame, disks)._replace(notes=tuple(_notes(case, disks, fault)))


def _notes(case: Case, disks: int, fault: Fault) -> Iterator[Sentence]:
    """What the sizes together, or the kind of fault, add to the blame."""
    if case.solved[1:] and case.solved == [size for size in case.runs if size and size % 2 == 0]:
        yield sentence("right_only_if_even")
    if case.solved[1:] and case.solved == [size for size in case.runs if size % 2 == 1]:
        yield sentence("right_only_if_odd")
    if (
        fault is Fault.WRONG_PEG
        and any(size < disks for size in case.solved)
        and not case.contract.goal
    ):
        yield sentence("goal_must_stay")
    trial = case.trial(disks)
    if fault is Fault.WRONG_DISK and (number := trial.report.first_illegal):
        named, source, _ = trial.moves[number - 1]
        top = trial.position_after(number - 1)[source][-1]
        yield sentence("names_the_wrong_disk", number=number, named=named, peg=source, top=top)
    if only_counts(case):
        yield sentence("only_counts")
    if fault is Fault.NOT_ALLOWED:
        yield sentence("move_not_allowed")
    if fault is Fault.NOT_SHORTEST:
        report = trial.report
        yield sentence("too_many_moves", length=report.length, optimum=report.optimum)
