"""What a contract may state about the moves: where they appear, and with which words and pegs."""

from dataclasses import replace
from difflib import SequenceMatcher

from hanoikit.notation.names import folded
from hanoikit.programs.judging import channels
from hanoikit.programs.judging.case import Case
from hanoikit.programs.judging.evidence import smallest_wrong, stop_against
from hanoikit.programs.judging.finding import Blame, Certainty, Fault, Finding, failed, sentence
from hanoikit.programs.judging.notation import first_misnumbered
from hanoikit.programs.judging.slips import names_printed_as_words
from hanoikit.programs.judging.traced import TracedCase
from hanoikit.programs.running.recording import Recording
from hanoikit.reading.answer import Written
from hanoikit.reading.stated import stated_notation
from hanoikit.solving import solve
from hanoikit.words import shared_length

MAX_LINES = 300  # That are compared with the notation.


def wrong_channel(case: Case) -> Finding | None:
    """Right moves in another place than the one that is asked for."""
    contract, disks = case.contract, smallest_wrong(case)
    if not contract.gives or disks is None or case.reader:
        return None
    for gives in set(channels.STATED) - set(contract.gives):
        elsewhere = replace(case, contract=contract._replace(gives=(gives,), notation=None))
        if smallest_wrong(elsewhere) is None:
            made = elsewhere.trial(disks).tree.moves()
            why = sentence("moves_are_elsewhere", asked=contract.gives, found=[gives])
            blame = Blame(made[0].line or None if made else None, [why])
            return failed(sentence("wrong_channel"), Fault.WRONG_CHANNEL, blame, disks)
    return None


def wrong_pegs(case: Case) -> Finding | None:
    """Moves between other pegs than those that the contract names."""
    asked = case.contract.letters
    if not case.contract.names_its_pegs or not case.names_its_pegs:
        return None
    if set(map(folded, case.pegs)) == set(map(folded, asked)):
        return None
    disks = next(disks for disks in case.runs if case.heard(disks).moves)
    why = sentence("pegs_are_others", asked=asked, found=case.pegs)
    slip = names_printed_as_words(case, disks) if isinstance(case, TracedCase) else None
    blame = slip or Blame(None, [why], certainty=Certainty.ONLY_SHOWS)
    return failed(sentence("wrong_pegs"), Fault.UNKNOWN_PEG, blame, disks)


def line_is_no_move(case: Case) -> Finding | None:
    """A line that is meant as a move and is none, where no doubt about our reading has held."""
    disks = smallest_wrong(case)
    heard = None if disks is None else case.heard(disks)
    if disks is None or not heard or not heard.refusal or stop_against(case, disks):
        return None
    if heard.refusal.fault == Fault.NO_MOVES or not heard.refusal.line:
        return None
    why = sentence("output_cannot_be_read", disks=disks, refusal=str(heard.refusal))
    line = _line_behind(heard.testimony, heard.refusal.line, case.runs[disks])
    blame = Blame(line, [why], certainty=Certainty.LIKELY)
    return failed(sentence("wrong_at_once", disks=disks), Fault(heard.refusal.fault), blame, disks)


def _line_behind(testimony: channels.Testimony, number: int, run: Recording) -> int | None:
    """The program's line that has put out a line of its answer."""
    events = testimony.events[number - 1] if number <= len(testimony.events) else []
    return run.events[events[-1]].line or None if events else None


def wrong_notation(case: Case) -> Finding | None:
    """Too few lines fit and others are meant as the missing moves, or a move is misnumbered."""
    if not case.contract.notation:
        return None
    notation, disks = stated_notation(case.contract.notation), smallest_wrong(case)
    if disks and not stop_against(case, disks) and (others := _lines_meant_as_moves(case, disks)):
        expected = notation.written(_next_move(case, disks), case.trial(disks).right + 1)
        nearest = max(others, key=lambda number: _likeness(expected, others[number]))
        return _differs(case, disks, expected, nearest)
    for disks in case.solved:
        heard = case.heard(disks)
        if move := first_misnumbered(notation, heard.testimony.lines, heard.answer, case.pegs):
            expected = notation.written(heard.moves[move - 1], move)
            return _differs(case, disks, expected, heard.answer.line_of(move) or 0)
    return None


def _lines_meant_as_moves(case: Case, disks: int) -> dict[int, str]:
    """Those that do not fit, if they are enough to be the moves that are missing."""
    heard = case.heard(disks)
    missing = (case.trial(disks).report.optimum or 0) - len(heard.moves)
    taken = {heard.answer.line_of(move + 1) for move in range(len(heard.moves))}
    numbered = enumerate(heard.testimony.lines[:MAX_LINES], 1)
    others = {number: line for number, line in numbered if number not in taken and line.strip()}
    if not case.reader:  # Not one line fits, so any may be meant.
        return others
    others = {number: line for number, line in others.items() if _names_two_pegs(line, case.pegs)}
    return others if 0 < missing <= len(others) else {}


def _likeness(expected: str, line: str) -> float:
    return SequenceMatcher(None, expected, line[:300]).ratio()


def _differs(case: Case, disks: int, expected: str, number: int) -> Finding:
    testimony = case.heard(disks).testimony
    came = testimony.lines[number - 1].rstrip()[:200]
    column = shared_length([expected, came]) + 1
    why = sentence("notation_differs", expected=expected, came=came, column=column)
    blame = Blame(_line_behind(testimony, number, case.runs[disks]), [why])
    return failed(sentence("wrong_notation"), Fault.WRONG_NOTATION, blame, disks)


def _names_two_pegs(line: str, pegs: list[str]) -> bool:
    return sum(folded(peg) in folded(line) for peg in pegs) > 1


def _next_move(case: Case, disks: int) -> Written:
    """The move of a shortest solution that comes after the program's right ones."""
    trial = case.trial(disks)
    return solve(trial.puzzle)[trial.right]
