"""From the runs of a program to its Finding. It fails only on evidence."""

from dataclasses import replace
from typing import Literal, NamedTuple

from hanoikit.programs import evidence, slips, witnesses
from hanoikit.programs.blame import Inquiry
from hanoikit.programs.case import Case, is_shortest
from hanoikit.programs.counts import counts_in
from hanoikit.programs.evidence import Doubt
from hanoikit.programs.recording import Recording, Stop
from hanoikit.programs.slips import Blame
from hanoikit.words import counted

UNTESTED = "No way was found to test it."


class Finding(NamedTuple):
    """All that shows a fault, from the lesson to the tree of calls, shows this one."""

    verdict: Literal["passed", "failed", "untested"]
    summary: str
    blame: Blame = Blame(None, "")
    fault: str | None = None
    disks: int | None = None
    case: Case | None = None
    function: str | None = None
    recursive: bool | None = None
    advice: str = ""


def untested(doubt: Doubt) -> Finding:
    return Finding("untested", UNTESTED, Blame(None, doubt.words), doubt.fault, advice=doubt.advice)


def judge(case: Case, in_other_order: Recording | None = None) -> Finding:
    case = _with_caught_errors(case)
    passed = Finding("passed", f"It is right for {sizes_in_words(list(case.runs))}.")
    found = (
        _of_borrowing(case)
        or _of_moves(case)
        or _of_counts(case)
        or _of_requirements(case, in_other_order)
        or passed
    )
    entry = case.entry_at(case.samples[0].disks)
    is_seen = found.verdict != "untested" and (entry or case.source.text)
    name, recursive = entry.name if entry else None, _recurs(case) if is_seen else None
    if outline := case.source.outline:
        name, recursive = outline.solver and outline.solver.name, _recurs(case)
    return found._replace(case=case, function=name, recursive=recursive)


def _with_caught_errors(case: Case) -> Case:
    """An error that ends the solver is a crash, even if the top level catches it."""
    caught = {
        disks: run._replace(stop=Stop(*errors[-1].value))
        for disks, run in case.runs.items()
        if not run.stop and (errors := run.of_kind("raise")) and disks not in case.solved
        if (entry := case.entry_at(disks)) and entry.returned_at is None
    }
    return replace(case, runs=case.runs | caught) if caught else case


def _of_borrowing(case: Case) -> Finding | None:
    """A program that only compares its own moves with ours has borrowed nothing."""
    run = case.samples[0]
    uses = run.of_kind("borrow") if case.asked.is_homework and case.reader else []
    entry = case.entry_at(run.disks)
    if entry and not case.way.call and not str(entry.result).startswith("<"):
        own = {call.function for call in (entry, *entry.all_calls())}
        uses = [it for it in uses if it.call >= 0 and run.events[it.call].value[1] in own]
    if not uses:
        return None
    blame = Blame(uses[0].line or None, "The exercise asks for a solver of your own.")
    return Finding("failed", "It takes its moves from hanoikit.", blame, "borrowed")


def _of_moves(case: Case) -> Finding | None:
    if doubt := evidence.several_solutions(case):
        return untested(doubt)
    wrong = [
        it
        for it, run in case.runs.items()
        if it not in case.solved or evidence.is_evidence(case, run)
    ]
    if not wrong:
        is_whole = len(case.runs) == len(case.asked.sizes)
        return None if is_whole else untested(Doubt("It goes on and on after its last move."))
    disks, stop = wrong[0], case.runs[wrong[0]].stop
    slip = None if stop or len(case.solved) > 1 else slips.in_print(case, disks)
    if not slip and (doubt := evidence.doubt_about(case, disks)):
        return untested(doubt)
    report = case.trial(disks).report
    fault = stop.fault if stop and evidence.is_evidence(case, case.runs[disks]) else report.fault
    return _failed(case, disks, fault or "not_shortest", slip or blame_at(case, disks))


def blame_at(case: Case, disks: int) -> Blame:
    run = case.runs[disks]
    inquiry, stop = Inquiry(case, disks), run.stop if evidence.is_evidence(case, run) else None
    return inquiry.by_place(stop) if case.source.outline else inquiry.blame(stop)


def _failed(case: Case, disks: int, fault: str, blame: Blame) -> Finding:
    right = [size for size in case.runs if size < disks]
    summary = f"It is right for {sizes_in_words(right)}, and wrong for {disks}." if right else ""
    words = blame.words
    for parity, name in enumerate(("even", "odd")):
        if case.solved == [size for size in case.runs if size % 2 == parity] and case.solved[1:]:
            words += f" It is right only for an {name} number of disks."
    if right and fault == "wrong_peg" and not case.asked.goal:
        words += " The tower has to end on the same peg for every number of disks."
    if fault == "not_allowed":
        words += " The rules do not allow every move, and it makes one that they forbid."
    if fault == "not_shortest" and (report := case.trial(disks).report):
        words += f" It takes {report.length} moves in all, and {report.optimum} would do."
    summary = summary or f"It is wrong for {counted(disks, 'disk')}."
    return Finding("failed", summary, blame._replace(words=words), fault, disks)


def _of_counts(case: Case) -> Finding | None:
    counts = counts_in(case)
    for disks in case.runs:
        for number, line, verb in (claims[disks] for claims in counts if disks in claims):
            if number != (made := len(case.heard(disks).moves)):
                words = (
                    f"It rightly makes {counted(made, 'move')}, but {verb} {number} as the count."
                )
                return _failed(case, disks, "wrong_count", Blame(line, words))
    return None


def _of_requirements(case: Case, in_other_order: Recording | None) -> Finding | None:
    disks = (in_other_order or case.samples[0]).disks
    tree = case.calls(disks)
    entry = case.entry(tree) or tree
    line = entry.function if entry.function in case.source.lines else None
    if words := _ignores_pegs(case, in_other_order):
        blame = slips.in_print(case, disks) or Blame(line, words)
        return Finding("failed", "It ignores its pegs.", blame, "wrong_peg", disks)
    if case.asked.recursion == "required" and not _recurs(case) and max(case.runs) > 1:
        blame = Blame(line, "Its moves are right, but no function calls itself.")
        return Finding("failed", "It has to use recursion.", blame, "recursion_missing")
    if case.asked.recursion == "forbidden" and _recurs(case):
        outer = entry.first_to_recur() or entry
        again = next((it for it in outer.all_calls() if it.function == outer.function), outer)
        words = f"Its moves are right, but here {again.name} is called from within itself."
        blame = Blame(again.line or line, words)
        if (outline := case.source.outline) and outline.solver:
            line = next((it for it in outline.own_lines if it in case.source.lines), None)
            blame = Blame(line, f"Its moves are right, but {outline.solver.name} calls itself.")
        return Finding("failed", "It must not use recursion.", blame, "recursion_used")
    return None


def _recurs(case: Case) -> bool:
    if case.source.outline:
        return bool(case.source.outline.solver)
    trees = map(case.calls, case.runs)
    return any((case.entry(tree) or tree).first_to_recur() for tree in trees)


def _ignores_pegs(case: Case, run: Recording | None) -> str:
    """Positions and lists have places, which stay the same whatever the pegs are called."""
    if not case.reader or case.reader.witness is witnesses.on_lists:
        return ""
    given, is_positions = case.givens[0], case.heard(case.samples[0].disks).is_positions
    names = [it for it in map(str, given.values()) if it.isalpha()]
    if case.asked.call and len(names) > 1 and not is_positions and not case.pegs_of(given):
        return f"It is given the pegs {', '.join(names)}, and moves between others."
    solver = (entry := case.entry_at(case.samples[0].disks)) and case.function(entry)
    is_unused = solver and len(names) > 1 and not any(case.source.uses(solver, it) for it in given)
    if is_unused and names[0] != case.setting.start and not is_positions:
        return f"It is given the pegs {', '.join(names)}, and never uses them."
    if not run or run.stop or is_positions or not (moves := case.reader(run).moves):
        return ""
    moves, ends = case.setting.renumbered(moves, run.disks), (moves[0][1], moves[-1][2])
    called = f"Called as {case.way.other_order}, with n = {run.disks},"
    if ends == case.setting[:2]:
        return f"{called} it still moves the disks from {ends[0]} to {ends[1]}."
    puzzle = {*ends} <= {*case.pegs} and case.asked.puzzle(run.disks, case.pegs, *ends)
    return "" if puzzle and is_shortest(puzzle, moves) else f"{called} it makes wrong moves."


def sizes_in_words(sizes: list[int]) -> str:
    if len(sizes) > 2 and sizes == list(range(sizes[0], sizes[-1] + 1)):
        return f"{sizes[0]} to {sizes[-1]} disks"
    return " and ".join([*map(str, sizes[:-1]), counted(sizes[-1], "disk")])
