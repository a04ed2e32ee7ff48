"""A finding as it shows in the run of another size: the same line and cause, with that run's facts."""

from hanoikit.programs.judging.blame import blame_for
from hanoikit.programs.judging.case import Case
from hanoikit.programs.judging.evidence import stop_against
from hanoikit.programs.judging.explaining import first_wrong_move
from hanoikit.programs.judging.finding import Blame, Finding


def at_size(finding: Finding, disks: int) -> Finding | None:
    """None if that run does not show the same mistake."""
    case, blame, smallest = finding.case, finding.blame, finding.disks
    if not case or not blame or smallest is None or smallest == disks:
        return finding
    if not disks or (case.is_right(disks) and not stop_against(case, disks)):
        return None
    here = blame_for(case, disks)
    same = here if _is_alike(blame, here) else _with_other_moves(case, blame, smallest, disks)
    if not same:
        return None
    for_any_size = tuple(note for note in finding.notes if not note.facts)
    return finding._replace(disks=disks, blame=same._replace(act=here.act), notes=for_any_size)


def _is_alike(one: Blame, other: Blame) -> bool:
    """Whether they differ only in their facts, or in what one adds at its end."""
    pairs = zip(one.why, other.why, strict=False)
    return one.line == other.line and all(this.template == that.template for this, that in pairs)


def _with_other_moves(case: Case, blame: Blame, smallest: int, disks: int) -> Blame | None:
    """A blame whose only facts are those of the first wrong move, as that of a loop."""
    wrong_move = first_wrong_move(case.trial(smallest))
    rest = [said for said in blame.why if said not in wrong_move]
    if rest == blame.why or any(said.facts for said in rest):
        return None
    trial = case.trial(disks)
    if stop_against(case, disks) and not trial.has_a_wrong_move:
        return None
    return Blame(blame.line, [*rest, *first_wrong_move(trial)], trial.right)
