"""Each print statement is a channel. Those that are not the answer are debugging, or remarks."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TypeVar

from hanoikit.programs.judging.case import Case
from hanoikit.programs.judging.channels import Testimony, printed
from hanoikit.programs.running.recording import Recording

MAX_WORDINGS, MAX_LINES = 6, 5000

DEBUGGING = re.compile(r"(?i)\b(?:debug\w*|dbg|trace)\b")
BEFORE_A_SOURCE = r"(?:<-*|\bfrom\W+(?:\w+ )?)\W*"  # As in "C <- A", or in "to C from peg A".

SomeCase = TypeVar("SomeCase", bound=Case)
Wording = tuple[str, ...]  # A line's words and signs, with a mark for each peg and each number.
PEG, NUMBER = "<peg>", "<number>"


@dataclass(frozen=True)
class Statements:
    """The channel of some print statements. The other lines are emptied, so none moves up."""

    lines: Collection[int]  # Of the program.

    def __call__(self, run: Recording) -> Testimony:
        whole = printed(run)
        pairs = zip(whole.lines, whole.events, strict=True)
        kept = [
            (text, events) if _line_of(run, events) in self.lines else ("", [])
            for text, events in pairs
        ]
        text = "\n".join(text for text, _ in kept)
        return Testimony(text if text.strip() else "", [events for _, events in kept])


@dataclass(frozen=True)
class PairsOfPegs:
    """The channel of the printed lines that name two pegs, each put into the same plain words."""

    pegs: Collection[str]

    def __call__(self, run: Recording) -> Testimony:
        whole = printed(run)
        return Testimony("\n".join(map(self._move_in, whole.lines)), whole.events)

    def _move_in(self, line: str) -> str:
        pegs = [word for word in re.findall(r"\w+", line) if word in self.pegs]
        if len(pegs) != 2 or DEBUGGING.search(line):
            return ""
        source, target = pegs[::-1] if re.search(rf"{BEFORE_A_SOURCE}{pegs[1]}\b", line) else pegs
        disk = re.search(r"(?i)\bdis[kc] \d+", line)
        return f"Move {disk[0] if disk else 'a disk'} from {source} to {target}"


def without_debugging(case: SomeCase) -> SomeCase:
    """The case with only the statements that are its answer, if not all of them are.

    Those are the statements that look like moves together, or those of one wording alone.
    """
    is_in_question = printed in case.channels and not case.contract.notation
    if not is_in_question or all(map(case.is_right, case.runs)):
        return case
    best = _with_its_best_statements(case)
    if case.contract.starter and any(best.heard(disks).refusal for disks in case.runs):
        # The learner's wording and the starter's need not go together.
        return max(best, replace(case, only=PairsOfPegs(case.given_names)), key=_progress)
    return best


def _with_its_best_statements(case: SomeCase) -> SomeCase:
    wordings = _statements_by_wording(case)
    likely = list(filter(_looks_like_a_move, wordings))
    moving = [wordings[wording] for wording in likely]
    if len(wordings) < 2 or not 0 < len(moving) <= MAX_WORDINGS:
        return case
    together = replace(case, only=Statements(frozenset().union(*moving)))
    plainest = list(filter(_says_it_is_a_move, likely)) or likely
    alone = [replace(case, only=Statements(frozenset(wordings[wording]))) for wording in plainest]
    # These may lack moves only because we have left them out: one move alone is a banner.
    choices = [together] if len(together.heard(case.sample.disks).moves) > 1 else []
    is_marked = any(DEBUGGING.search(" ".join(wording)) for wording in wordings)
    choices = choices if is_marked and choices else [case, *choices]
    return max([*choices, *filter(_has_as_many_as_a_solution, alone)], key=_progress)


def _statements_by_wording(case: Case) -> dict[Wording, set[int]]:
    """Each statement goes by the first line that it prints."""
    pegs, first = (
        {peg for peg in (*case.given_names, *case.pegs) if not peg.isdecimal()},
        dict[int, Wording](),
    )
    for run in case.samples:
        testimony = printed(run)
        for text, events in zip(testimony.lines[:MAX_LINES], testimony.events, strict=False):
            if (line := _line_of(run, events)) and line not in first:
                first[line] = _wording_of(text, pegs)
    found: dict[Wording, set[int]] = {}
    for line, wording in first.items():
        found.setdefault(wording, set()).add(line)
    return found


def _line_of(run: Recording, events: list[int]) -> int:
    return run.events[events[-1]].line if events else 0


def _wording_of(text: str, pegs: set[str]) -> Wording:
    tokens = re.findall(r"\w+|[^\w\s]", text[:300])
    return tuple(
        PEG if token in pegs else NUMBER if token.isdecimal() else token for token in tokens
    )


def _looks_like_a_move(wording: Wording) -> bool:
    """It has two pegs, where three would be a call's. Pegs that are numbers are not told apart."""
    if DEBUGGING.search(" ".join(wording)):
        return False
    return wording.count(PEG) == 2 or (not wording.count(PEG) and wording.count(NUMBER) > 1)


def _says_it_is_a_move(wording: Wording) -> bool:
    """Beside such a line, bare values are never the answer, even if only they are right."""
    return any(token == ">" or token.isalpha() for token in wording) and "=" not in wording


def _has_as_many_as_a_solution(case: Case) -> bool:
    trial = case.trial(case.sample.disks)
    return len(trial.moves) == trial.report.optimum


def _progress(case: Case) -> tuple[int, bool, bool]:
    return len(case.solved), _has_as_many_as_a_solution(case), case.reader is not None
