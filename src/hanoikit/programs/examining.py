"""Observe before guessing: run a program as it is written, and only then call its solver."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from hanoikit.programs.asked import MAX_DISKS, Asked
from hanoikit.programs.case import Case
from hanoikit.programs.evidence import MORE_PEGS, Doubt
from hanoikit.programs.guessing import calls_of
from hanoikit.programs.judge import UNTESTED, Finding, judge, untested
from hanoikit.programs.recording import Host, Recording
from hanoikit.programs.source import Function, Source
from hanoikit.programs.ways import Way, asks, top_level, with_size_replaced
from hanoikit.solving.distances import optimum
from hanoikit.words import counted

MAX_SOLVERS = 8
AS_IT_IS = Way("")
ADVICE = "If it has to be called in another way, say how with --call."


def examine(source: Source, host: Host, asked: Asked) -> Finding:
    return _Examination(source, host, asked).finding()


def examine_output(source: Source, host: Host, asked: Asked, way: Way = AS_IT_IS) -> Finding:
    """A program that cannot be watched. If it always shows one size, it is judged at that size."""

    def run(*sizes: int) -> dict[int, Recording]:
        return {it.disks: it for it in host(way.jobs(source, asked._replace(sizes=sizes)))}

    case = Case(source, asked, way, run(*asked.sizes))
    if (found := judge(case)).verdict == "passed":
        return found
    disks = min(case.runs)
    others = {} if case.asked.sizes[1:] else run(disks % MAX_DISKS + 1)
    wider = replace(case, runs=case.runs | others) if others else case  # Which is read already.
    shown = {(str(wider.heard(it).moves or one.events)) for it, one in wider.runs.items()}
    if len(shown) == 1 and len(wider.runs) > 1:
        return _at_its_own_size(case, case.runs[disks]) or judge(wider)
    if way.number and way.number <= MAX_DISKS:
        own = case.runs.get(way.number) or run(way.number)[way.number]
        was_right = case.is_right_for(way.number, own)
        found = judge(replace(case, way=way._replace(was_right=was_right)))
        return found if _is_decided(found) else _at_its_own_size(case, own) or found
    return found


def _at_its_own_size(case: Case, run: Recording) -> Finding | None:
    """The size is the one that needs as many moves as it shows."""
    asked, way = case.asked, Way("", said="Run as it is written")
    for disks in range(1, MAX_DISKS + 1):
        own = Case(
            case.source, asked._replace(sizes=[disks]), way, {disks: run._replace(disks=disks)}
        )
        best = optimum(asked.puzzle(disks, own.pegs, *own.setting[:2]))
        if best and best.length == len(own.heard(disks).moves):
            if (found := judge(own)).verdict != "passed":
                return found
            words = f"It is right for {counted(disks, 'disk')}, but we cannot give it another size."
            return untested(Doubt(words, advice=f"To accept that, add --disks {disks}."))
    return None


@dataclass(frozen=True)
class _Examination:
    source: Source
    host: Host
    asked: Asked

    def finding(self) -> Finding:
        source, asked = self.source, self.asked
        wanted = source.named(asked.function or "")
        if asked.function and not wanted:
            names = ", ".join(it.name for it in source.possible_solvers[:MAX_SOLVERS])
            return untested(
                Doubt(f"It has no function {asked.function}{names and f', only {names}'}.")
            )
        if wanted and wanted.is_empty:
            return _empty(wanted)
        if asked.call:
            return self._run(Way(source.text, asked.call))
        tried: list[Finding] = []
        if asks(source.module) and not wanted:
            tried.append(self._run(Way(source.text)))
            if _is_decided(tried[0]):
                return tried[0]
        seen = tried[0].case if tried else self._glance()
        own = self._with_own_size(seen) if seen else Way(source.text)
        attempts = [
            partial(self._as_written, seen, own, bool(tried)),
            partial(self._call_solvers, [wanted] if wanted else None, seen, own, tried),
        ]
        for attempt in reversed(attempts) if wanted else attempts:
            found = attempt()
            if found and _is_decided(found):
                return found
            tried += filter(None, [found])
        return self._most_telling(tried)

    def _run(self, way: Way) -> Finding:
        recordings = self.host(way.jobs(self.source, self.asked))
        count = len(self.asked.sizes)
        case = Case(self.source, self.asked, way, {it.disks: it for it in recordings[:count]})
        return judge(case, *recordings[count:])

    def _glance(self) -> Case | None:
        if not any(top_level(self.source)):
            return None
        way, asked = Way(self.source.text), self.asked._replace(sizes=[3], watched=None)
        (run,) = self.host([job._replace(is_glance=True) for job in way.jobs(self.source, asked)])
        return Case(self.source, asked, way, {3: run})

    def _with_own_size(self, seen: Case) -> Way:
        """The number that was seen to arrive is replaced. It may have been passed as n - 1."""
        run = seen.samples[0]
        entry = seen.entry_at(run.disks)
        size = seen.size_in(entry)[1] if entry else None
        likely = [size, size + 1] if type(size) is int else []
        way = with_size_replaced(
            self.source, [*likely, len(seen.heard(run.disks).moves).bit_length()]
        )
        if not way or not way.number:
            return Way(self.source.text)
        is_whole = way.number <= MAX_DISKS and not run.is_last
        return way._replace(was_right=is_whole and seen.is_right_for(way.number, run))

    def _as_written(self, seen: Case | None, own: Way, is_typed_in: bool) -> Finding | None:
        if not seen or (is_typed_in and not own.number):
            return None
        run = seen.samples[0]
        if not (run.stop or seen.reader or seen.entry_at(run.disks)):
            return None
        found = self._run(own)
        return found if self.asked.function in (None, found.function) else None

    def _call_solvers(
        self, wanted: list[Function] | None, seen: Case | None, own: Way, tried: list[Finding]
    ) -> Finding | None:
        """Several solvers pass if all do, and fail if all do."""
        found: dict[Function, Finding] = {}
        for function in wanted or self._solvers():
            if not any(self._covers(it, found[it], function) for it in found):
                found[function] = self._call(function, seen, own)
        solvers = {
            function: finding
            for function, finding in found.items()
            if not any(self._covers(it, found[it], function) for it in found if it is not function)
            if len(found) == 1 or self._is_a_solver(function, finding)
        }
        if len(solvers) < 2:
            best = next(iter(solvers.values() or found.values()), None)
            best = best if solvers or not best or best.verdict == "untested" else None
        elif len({it.verdict for it in solvers.values()}) == 1:
            best = next(iter(solvers.values()))
            names = ", ".join(it.name for it in solvers)
            best = best._replace(function=names) if best.verdict == "passed" else best
        else:
            results = "; ".join(f"{it.name} {solvers[it].verdict}" for it in solvers)
            pick = f"Choose one, as in --function {next(iter(solvers)).name}."
            mixed = untested(Doubt(f"{results}.", "several_solvers", pick))
            return mixed._replace(summary="Its solvers disagree.")
        if best and best.verdict == "passed" and tried:
            cause = tried[-1].blame.words
            why = f"Run as it is written, {cause[0].lower()}{cause[1:]}"
            return best._replace(blame=best.blame._replace(words=why))
        return best

    def _solvers(self) -> list[Function]:
        """The outermost first. If the top level calls some of them, only those count."""
        source = self.source
        last = [it for it in source.possible_solvers if source.named(it.name) is it or it.owner]
        begun = [it for it in last if not it.is_empty] or last
        used = {it for node in top_level(source) if node for it in source.reached_from(node)}
        is_used = any(
            it in used and (it in source.recursive or len(it.parameters) > 2) for it in begun
        )
        chosen = [it for it in begun if it in used or not is_used]

        def depth(function: Function) -> tuple[bool, int]:
            reached = source.reached_from(function.node)
            callers = [it for it in chosen if function in source.reached_from(it.node)]
            return source.recursive.isdisjoint(reached), len({*callers} - {*reached})

        return sorted(chosen, key=depth)[:MAX_SOLVERS]

    def _covers(self, function: Function, finding: Finding, helper: Function) -> bool:
        """Of two functions that call each other, one may be right and the other its helper."""
        if not _is_decided(finding) or helper not in self.source.reached_from(function.node):
            return False
        return finding.verdict == "passed" or function not in self.source.reached_from(helper.node)

    def _is_a_solver(self, function: Function, finding: Finding) -> bool:
        case = finding.case
        has_moves = case and any(len(case.heard(disks).moves) > 1 for disks in case.runs)
        has_pegs = function in self.source.recursive and len(function.parameters) > 2
        return bool(has_moves or has_pegs) and _is_decided(finding)

    def _call(self, function: Function, seen: Case | None, own: Way) -> Finding:
        """A kind of peg that it passes with is the kind that it takes."""
        if function.is_empty:
            return _empty(function)
        calls = seen.calls(seen.samples[0].disks).all_calls() if seen else ()
        like = (it.arguments for it in calls if seen and seen.function(it) is function)
        ways = calls_of(self.source, function, self.asked, next(like, {}), own)
        nothing = untested(Doubt(f"It is not clear what {function.name} has to be given."))
        return max(self._until_clear(ways), key=_merit, default=nothing)

    def _until_clear(self, ways: Iterable[Way]) -> Iterator[Finding]:
        has_run = False
        for way in ways:
            if has_run and way.passes_stacks:  # It takes names, so it cannot need stacks.
                return
            yield (found := self._run(way))
            case = found.case
            assert case
            last = case.runs[max(case.runs)]
            has_run |= not way.passes_stacks and not case.samples[0].stop
            is_faithful = len(case.names) > 2 and {*case.names} == {*case.pegs} and not last.stop
            is_clear = found.fault in ("no_moves", "endless_recursion") or last.is_last
            if found.verdict == "passed" or is_clear or (is_faithful and not self.asked.goal):
                return

    def _most_telling(self, tried: list[Finding]) -> Finding:
        nothing = untested(Doubt("No function was found that takes a number of disks."))
        advised = (it for it in tried if it.advice or it.summary != UNTESTED)
        found = next(advised, None) or max(tried, key=_merit, default=nothing)
        may_help = found.case and self.source.functions and not self.asked.is_homework
        return found._replace(advice=ADVICE) if may_help and not found.advice else found


def _is_decided(finding: Finding) -> bool:
    return finding.verdict != "untested" or finding.fault == MORE_PEGS


def _merit(finding: Finding) -> tuple[int, bool, int, bool]:
    """The one that has come furthest."""
    rank = ("untested", "failed", "passed").index(finding.verdict)
    has_moves_right = bool(finding.case and len(finding.case.solved) == len(finding.case.runs))
    return rank, has_moves_right, finding.disks or 0, finding.fault != "cannot_call"


def _empty(function: Function) -> Finding:
    found = untested(Doubt("It makes no move yet.", "no_moves"))
    return found._replace(summary=f"{function.name} is still empty.", function=function.name)
