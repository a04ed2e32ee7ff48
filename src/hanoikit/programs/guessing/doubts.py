"""The doubts: reasons why our way of running or reading a program may be what has gone wrong.

A doubt is one condition, asked about one kind of outcome, with what is `then` said. Its example is
in tests/programs/examples/doubts. The first doubt that holds keeps the case from the judge, and
sends us on to the next guess. Where nothing can be run at all, as without a compiler, there is no
outcome to doubt, and the guess itself says why.
"""

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from hanoikit.programs.code.names import SIZE_NAMES
from hanoikit.programs.code.syntax import binds, name_of, swaps_items
from hanoikit.programs.code.top_level import opens_windows, solver_calls
from hanoikit.programs.guessing import reasons
from hanoikit.programs.guessing.outcomes import (
    AllRuns,
    Open,
    OutlinedRun,
    TracedRun,
    Unbuilt,
    WrongRun,
    returns_something_else,
)
from hanoikit.programs.guessing.reasons import because
from hanoikit.programs.judging.channels import on_lists
from hanoikit.programs.judging.counts import only_counts
from hanoikit.programs.judging.evidence import smallest_wrong
from hanoikit.programs.judging.finding import Fault, Finding
from hanoikit.programs.judging.table import Condition, Conditions
from hanoikit.programs.running.recording import Cause, Deed, Paused

MANY_MOVES, TOO_MANY_TO_WATCH = 200, 5000

DOUBTS = Conditions[Finding]()

Outcome = TypeVar("Outcome")
AnyRun = WrongRun[Any]


def doubt(
    outcome: type[Outcome], example: str, then: Callable[[Any], Finding], about: Open | None = None
) -> Callable[[Callable[[Outcome], object]], None]:
    """Add the condition below to the table. If it is `about` a guess, it needs that guess."""

    def add(holds: Callable[[Outcome], object]) -> None:
        def conclude(found: Any) -> Finding | None:
            applies = not about or found.guess.is_about(about)
            return then(found) if applies and holds(found) else None

        DOUBTS.rows.append(Condition(holds.__name__, outcome, example, conclude))

    return add


# Its author may have had another compiler, or more files.


@doubt(Unbuilt, example="undefined_function.c", then=reasons.not_built)
def error_is_not_in_its_file(unbuilt: Unbuilt) -> bool:
    return unbuilt.refusal.file != unbuilt.build.file_name


@doubt(Unbuilt, example="missing_header.c", then=reasons.not_built)
def compiler_lacks_something(unbuilt: Unbuilt) -> bool:
    imported = unbuilt.build.outline.imported_packages
    return unbuilt.refusal.is_a_lack or unbuilt.refusal.missing_package in imported


@doubt(Unbuilt, example="NoClass.java", then=because("needs_java_25"))
def main_is_in_no_class(unbuilt: Unbuilt) -> bool:
    build = unbuilt.build
    return unbuilt.refusal.wants_a_class and build.main == "" and build.outline.is_well_formed


@doubt(Unbuilt, example="pow_without_cmath.cpp", then=reasons.lacks_an_include)
def other_compilers_add_a_header(unbuilt: Unbuilt) -> bool:
    implied = unbuilt.build.language.implied
    return bool(implied) and not unbuilt.build.refusal_of(implied + unbuilt.build.lines.text)


# Its runs are no one answer for each size.


@doubt(
    AllRuns,
    example="two_demonstrations.py",
    then=because("shows_several_solutions"),
    about=Open.HOW_IT_IS_RUN,
)
def shows_several_solutions(runs: AllRuns) -> bool:
    return runs.solves_twice


@doubt(AllRuns, example="goes_on_afterwards.py", then=because("goes_on_after_its_last_move"))
def goes_on_after_its_last_move(runs: AllRuns) -> bool:
    """The limit that it has met has kept the larger sizes from running."""
    return len(runs.case.runs) < len(runs.case.contract.sizes) and smallest_wrong(runs.case) is None


@doubt(
    AllRuns,
    example="returns_one_list_many_times.py",
    then=because("returns_something_else"),
    about=Open.WHERE_ITS_MOVES_ARE,
)
def returns_what_contradicts_its_moves(runs: AllRuns) -> bool:
    return returns_something_else(runs.case)


# It was confined, or has met a limit that is ours alone.


@doubt(TracedRun, example="reads_a_private_file.py", then=reasons.was_refused)
def was_refused_something(run: TracedRun) -> bool:
    """A file that it could not write explains no wrong move, but anything else may."""
    only_writes = all(refusal.deed is Deed.WRITE for refusal in run.refusals)
    return bool(run.refusals) and not (only_writes and run.trial.has_a_wrong_move)


@doubt(TracedRun, example="greets_its_user.py", then=reasons.may_have_been_refused)
def may_lack_an_environment_variable(run: TracedRun) -> bool:
    stop = run.stop_after_right_moves
    asks_for_one = not {"environ", "getenv"}.isdisjoint(map(name_of, run.case.code.parents))
    return bool(stop and stop.is_an_exception) and asks_for_one and not run.case.contract.is_trusted


@doubt(WrongRun, example="writes_a_log.c", then=reasons.may_have_been_refused)
def may_have_been_refused_something(run: AnyRun) -> bool:
    """In another language we see only what follows: a stop, or no move at all."""
    stop = run.stop_after_right_moves
    is_silent = not run.stop and not run.case.reader
    return run.may_be_refused_unseen and bool(is_silent or (stop and stop.cause is not Cause.DEPTH))


@doubt(WrongRun, example="wordy_and_large.py", then=reasons.too_large)
def needs_more_room_than_we_give(run: AnyRun) -> bool:
    stop = run.stop_after_right_moves
    is_full = stop and stop.cause in (Cause.OUTPUT, Cause.DEPTH)
    return bool(is_full) and run.optimum > MANY_MOVES and run.has_worked_before


@doubt(TracedRun, example="too_long_to_watch.py", then=reasons.too_large)
def has_more_moves_than_we_can_watch(run: TracedRun) -> bool:
    """Watching so many takes more time and memory than the program does, and keeps only some."""
    is_too_long = run.optimum > TOO_MANY_TO_WATCH and run.has_worked_before
    return is_too_long and not run.trial.has_a_wrong_move


# A range check or a menu keeps some sizes from its solver.


@doubt(
    TracedRun,
    example="range_check.py",
    then=reasons.takes_only_some_sizes,
    about=Open.HOW_IT_IS_RUN,
)
def turns_this_size_away(run: TracedRun) -> bool:
    return run.is_turned_away and bool(run.case.solved)


@doubt(TracedRun, example="menu.py", then=because("solver_not_reached"), about=Open.HOW_IT_IS_RUN)
def reaches_its_solver_only_at_other_sizes(run: TracedRun) -> bool:
    is_elsewhere = any(map(run.recursion_begins, run.case.runs))
    return run.is_turned_away and is_elsewhere and not run.recursion_begins(run.disks)


@doubt(
    OutlinedRun,
    example="range_check.c",
    then=reasons.takes_only_some_sizes,
    about=Open.HOW_IT_IS_RUN,
)
def is_silent_at_this_size(run: OutlinedRun) -> bool:
    return not run.case.heard(run.disks).moves and not run.stop and len(run.case.solved) > 1


# We cannot read its moves, or they are those of another puzzle.


@doubt(WrongRun, example="four_pegs.py", then=reasons.needs_more_pegs, about=Open.ITS_PEGS)
def uses_more_pegs(run: AnyRun) -> bool:
    return run.larger_count_of_pegs is not None


@doubt(
    TracedRun,
    example="relabels_its_lists.py",
    then=because("may_relabel_its_lists"),
    about=Open.WHERE_ITS_MOVES_ARE,
)
def may_relabel_its_lists(run: TracedRun) -> bool:
    """We follow each list itself, and do not see it change places with another."""
    case = run.case
    is_on_lists = case.reader and case.reader.channel is on_lists
    return bool(is_on_lists) and swaps_items(case.code.module) and run.is_right_to_another_goal


@doubt(
    WrongRun,
    example="only_counts.py",
    then=because("only_counts", Fault.NO_MOVES),
    about=Open.WHERE_ITS_MOVES_ARE,
)
def only_counts_its_moves(run: AnyRun) -> bool:
    return only_counts(run.case)


@doubt(
    TracedRun,
    example="solver_not_reached.py",
    then=because("solver_not_reached"),
    about=Open.HOW_IT_IS_RUN,
)
def never_reaches_its_solver(run: TracedRun) -> bool:
    is_unused = run.case.code.possible_solvers and not run.case.entry_at(run.read_size)
    return not run.case.reader and run.read_to_its_end and bool(is_unused)


@doubt(
    OutlinedRun,
    example="asks_for_its_pegs.c",
    then=reasons.needs_more_input,
    about=Open.HOW_IT_IS_RUN,
)
def may_lack_the_rest_of_its_input(run: OutlinedRun) -> bool:
    has_shown_nothing = not run.case.reader and not run.has_a_stop_against_it
    return run.outline.asks_for_several_values and has_shown_nothing


@doubt(
    WrongRun,
    example="unreadable_output.py",
    then=reasons.unreadable,
    about=Open.HOW_THEY_ARE_WRITTEN,
)
def output_cannot_be_read(run: AnyRun) -> bool:
    return run.is_unreadable


@doubt(
    WrongRun,
    example="no_output.py",
    then=because("makes_no_move", Fault.NO_MOVES),
    about=Open.WHERE_ITS_MOVES_ARE,
)
def shows_no_move_at_any_size(run: AnyRun) -> bool:
    return not run.case.reader and run.read_to_its_end


@doubt(
    WrongRun,
    example="some_positions.py",
    then=because("skips_positions", Fault.ONLY_STACKS),
    about=Open.WHERE_ITS_MOVES_ARE,
)
def skips_positions(run: AnyRun) -> bool:
    flaw = run.read.answer.flaw
    return not run.has_a_stop_against_it and flaw is not None and flaw[0] == Fault.NOT_ONE_MOVE


@doubt(
    WrongRun,
    example="abridged.py",
    then=because("list_breaks_off", Fault.CUT_SHORT),
    about=Open.HOW_THEY_ARE_WRITTEN,
)
def abridges_its_moves(run: AnyRun) -> bool:
    return bool(run.read.answer.cut_at) and run.read_to_its_end


# It stops before any wrong move, and we may be the cause.


@doubt(TracedRun, example="skipped_and_unfinished.py", then=reasons.stops, about=Open.HOW_IT_IS_RUN)
def ends_early_after_a_skipped_statement(run: TracedRun) -> bool:
    has_solved = run.entry and run.entry.returned_at
    return run.has_skipped and not (run.stop or run.trial.has_a_wrong_move or has_solved)


@doubt(WrongRun, example="missing_file.py", then=reasons.stops)
def lacks_what_its_author_may_have(run: AnyRun) -> bool:
    stop, contract = run.stop_after_right_moves, run.case.contract
    has_its_input = contract.typed is not None or (run.guess.is_call_stated and contract.starter)
    return bool(stop and (stop.cause is Cause.LACK or (stop.is_a_lack and not has_its_input)))


@doubt(TracedRun, example="needs_its_window.py", then=reasons.stops)
def stops_without_its_window(run: TracedRun) -> bool:
    return run.stop_after_right_moves is not None and opens_windows(run.case.code)


@doubt(WrongRun, example="error_before_the_solver.c", then=reasons.stops, about=Open.HOW_IT_IS_RUN)
def stops_outside_its_solver(run: AnyRun) -> bool:
    return run.stop_after_right_moves is not None and not run.has_a_stop_against_it


@doubt(TracedRun, example="asks_for_each_move.py", then=reasons.stops)
def stops_on_our_empty_reply(run: TracedRun) -> bool:
    has_paused = run.case.runs[run.disks].of_kind(Paused)
    return run.stop_after_right_moves is not None and bool(has_paused)


@doubt(TracedRun, example="call_does_not_fit.py", then=reasons.stops)
def call_itself_fails(run: TracedRun) -> bool:
    """The error is on none of the program's lines."""
    stop = run.stop_after_right_moves
    return bool(run.guess.is_our_call and stop and stop.is_an_exception and not stop.line)


@doubt(TracedRun, example="function_is_misnamed.py", then=reasons.function_not_found)
def has_no_function_that_the_call_names(run: TracedRun) -> bool:
    stop = run.stop
    is_unknown = stop and stop.cause in (Cause.UNKNOWN_NAME, Cause.UNKNOWN_ATTRIBUTE)
    return bool(run.guess.is_call_stated and is_unknown and stop and not stop.line)


@doubt(TracedRun, example="needs_a_skipped_line.py", then=reasons.stops)
def needs_a_name_that_we_skipped(run: TracedRun) -> bool:
    """A statement that we left out may have defined the name that it lacks."""
    code, name = run.case.code, run.missing_name
    reached = (function.node for node in run.left_out for function in code.reached_from(node))
    shared = (
        name in node.names
        for outer in reached
        for node in ast.walk(outer)
        if isinstance(node, ast.Global)
    )
    return bool(name) and (any(binds(node, name) for node in run.left_out) or any(shared))


@doubt(
    TracedRun, example="last_result_of_a_notebook.py", then=reasons.stops, about=Open.HOW_IT_IS_RUN
)
def needs_a_notebooks_last_result(run: TracedRun) -> bool:
    code = run.case.code
    return run.missing_name == "_" and not run.entry and not solver_calls(code, code.module)


@doubt(
    TracedRun, example="crash_after_a_skipped_line.py", then=reasons.stops, about=Open.HOW_IT_IS_RUN
)
def stops_after_a_skipped_statement(run: TracedRun) -> bool:
    return run.unexplained_stop is not None and run.has_skipped


@doubt(TracedRun, example="takes_other_values.py", then=reasons.stops)
def may_crash_on_our_values(run: TracedRun) -> bool:
    stop = run.unexplained_stop
    if not (run.guess.is_our_call and stop and stop.line) or stop.is_endless:
        return False
    is_a_mistake = stop.cause in (Cause.WRONG_TYPE, Cause.MISCALCULATION)
    return not (run.guess.takes_any_pegs and is_a_mistake) and stop.cause is not Cause.MISCALL


@doubt(TracedRun, example="crash_before_it_begins.py", then=reasons.stops, about=Open.HOW_IT_IS_RUN)
def crashes_before_it_begins(run: TracedRun) -> bool:
    stop = run.unexplained_stop
    has_begun = run.guess.is_our_call or run.entry or run.trial.moves
    is_a_type_error = stop and stop.cause in (Cause.WRONG_TYPE, Cause.MISCALL)
    return bool(stop and stop.is_an_exception) and not (is_a_type_error or has_begun)


# The number that we gave may not be its number of disks, or not only that.


@doubt(TracedRun, example="size_in_two_places.py", then=reasons.size_missed)
def was_right_until_we_changed_its_size(run: TracedRun) -> bool:
    own_size = run.guess.contract.own_size or 0
    runs_out = run.disks > own_size and not run.trial.has_a_wrong_move
    return run.guess.was_right_as_written and (runs_out or run.sizes_that_work <= {own_size})


@doubt(OutlinedRun, example="size_in_two_places.c", then=reasons.size_missed)
def was_right_as_it_is_written(run: OutlinedRun) -> bool:
    return run.guess.was_right_as_written


@doubt(
    TracedRun, example="size_is_a_peg_too.py", then=reasons.size_missed, about=Open.HOW_IT_IS_RUN
)
def pegs_change_with_our_size(run: TracedRun) -> bool:
    passed = (run.case.passed(run.case.entry_at(size)) for size in run.case.runs)
    choices = {tuple(pegs.values())[:3] for pegs in passed if pegs}
    return not run.guess.contract.call and len(choices) > 1 and bool(run.case.given_names)


@doubt(TracedRun, example="size_is_doubled.py", then=reasons.size_missed, about=Open.HOW_IT_IS_RUN)
def another_number_arrives(run: TracedRun) -> bool:
    is_far_off = not run.sizes_that_work and not run.offsets <= {-1, 0, 1}
    return len(run.offsets) > 1 or is_far_off


@doubt(
    WrongRun, example="same_moves_every_time.py", then=reasons.size_missed, about=Open.HOW_IT_IS_RUN
)
def makes_the_same_moves_at_every_size(run: AnyRun) -> bool:
    first, *others = (run.case.heard(size).moves for size in run.case.runs)
    is_same = bool(first and others) and all(moves == first for moves in others)
    return is_same and not run.offsets


@doubt(TracedRun, example="counts_from_0.py", then=reasons.may_count_from_0)
def may_count_its_disks_from_0(run: TracedRun) -> bool:
    is_one_more = run.counts_of_moves == [2 ** (size + 1) - 1 for size in run.case.runs]
    is_ours = run.guess.is_our_call or run.guess.contract.own_size
    is_unclear = run.size_parameter and not SIZE_NAMES.search(run.size_parameter)
    return is_one_more and bool(is_ours and is_unclear)


# The same, in a program that we cannot watch.


@doubt(
    OutlinedRun, example="default_size.c", then=reasons.takes_another_size, about=Open.HOW_IT_IS_RUN
)
def solves_another_size_instead(run: OutlinedRun) -> bool:
    moves = run.case.heard(run.disks).moves
    is_another = any(run.case.heard(size).moves == moves for size in run.case.solved)
    return is_another and not run.has_a_stop_against_it


@doubt(
    OutlinedRun,
    example="silent_when_large.c",
    then=reasons.silent_when_large,
    about=Open.HOW_IT_IS_RUN,
)
def is_silent_at_the_largest_size(run: OutlinedRun) -> bool:
    return not run.counts_of_moves[-1] and not run.has_a_stop_against_it


@doubt(
    OutlinedRun,
    example="menu_of_sizes.c",
    then=because("question_may_be_a_menu"),
    about=Open.HOW_IT_IS_RUN,
)
def question_may_be_a_menu(run: OutlinedRun) -> bool:
    is_far_too_long = not run.case.solved and len(run.trial.moves) > 4 * run.optimum
    return bool(run.outline.questions) and is_far_too_long and not run.has_a_stop_against_it


@doubt(OutlinedRun, example="second_question.c", then=reasons.size_missed, about=Open.HOW_IT_IS_RUN)
def moves_do_not_grow_with_our_size(run: OutlinedRun) -> bool:
    is_growing = run.counts_of_moves == sorted(set(run.counts_of_moves))
    is_unclear = run.outline.asks_again or not run.outline.usual_solver
    has_evidence = len(run.case.solved) > 1 or run.has_a_stop_against_it
    return is_unclear and not is_growing and not has_evidence


@doubt(
    OutlinedRun,
    example="two_solutions.c",
    then=because("may_show_several_solutions"),
    about=Open.HOW_IT_IS_RUN,
)
def may_show_several_solutions(run: OutlinedRun) -> bool:
    goes_on = run.trial.right > 0 and len(run.trial.moves) > run.optimum
    return goes_on and run.outline.may_solve_twice and not run.has_a_stop_against_it
