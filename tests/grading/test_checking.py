import io
import itertools
from decimal import Decimal

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoikit import Board, HanoiError, IllegalMove, Move, Puzzle, Report, check, solve
from hanoikit.output.formats import TEMPLATES, Format
from hanoikit.output.listing import Listing
from hanoikit.output.views import VIEWS
from hanoikit.reading import answer as limits
from hanoikit.reading import text

FORMATS = [name for name in TEMPLATES if name != "none"]
PEGS = ["A,B,C", "0,1,2", "1,2,3,4", "左,über,T_1", "source,spare,target"]


def written(moves, name):
    move_format = Format(name)
    return move_format.header + b"".join(map(move_format.line, moves, range(1, 10**6)))


@pytest.mark.parametrize("pegs", PEGS)
@pytest.mark.parametrize("name", FORMATS)
def test_what_solve_prints_reads_back(name, pegs):
    for disks in 0, 1, 2, 3, 5:
        solution = solve(Puzzle(disks, pegs=pegs))
        shows = [None] if name in ("csv", "jsonl") else [None, "ends", "each"]
        for show, view in [(show, view) for show in shows for view in VIEWS.values()]:
            listing = Listing(solution, range(solution.length), Format(name), view, show)
            printed = b"".join(chunk for chunk, _ in listing.chunks())
            report = check(solution.puzzle, printed)
            assert (report.verdict, report.length) == ("optimal", solution.length), printed.decode()


@st.composite
def games(draw):
    """A puzzle, and moves that are mostly legal."""
    pegs = draw(st.sampled_from(PEGS)).split(",")
    disks = draw(st.integers(1, 4))
    start, goal = (draw(st.tuples(*[st.sampled_from(pegs)] * disks)) for _ in range(2))
    allowed = oracle.all_moves(pegs)
    if draw(st.booleans()):
        allowed = list(zip(pegs, pegs[1:] + pegs[:1], strict=True))
    ends = {"start": oracle.written(start, pegs), "goal": oracle.written(goal, pegs)}
    puzzle = Puzzle(pegs=pegs, rules=allowed, **ends)
    moves = list(solve(puzzle)[: draw(st.integers(0, 30))])
    states = [oracle.play(start, moves[:count], allowed) for count in range(len(moves) + 1)]
    for _ in range(draw(st.integers(0 if moves else 1, 5))):
        move, state = draw(st.sampled_from(list(oracle.neighbours(states[-1], allowed))))
        moves.append(Move(*move))
        states.append(state)
    wild = st.builds(Move, st.integers(1, disks), st.sampled_from(pegs), st.sampled_from(pegs))
    to_goal = oracle.distances(goal, [move[::-1] for move in allowed])
    return puzzle, moves + draw(st.lists(wild, max_size=2)), to_goal


@settings(max_examples=300)
@given(games(), st.sampled_from([*FORMATS, "moves"]))
def test_any_moves_in_any_format_get_the_verdict_of_a_board(game, name):
    puzzle, moves, to_goal = game
    distance = {oracle.written(state, puzzle.pegs): far for state, far in to_goal.items()}
    board, fault = Board(puzzle), None
    way = [distance[str(board.position)]]
    try:
        for disk, source, target in moves:
            board.move(source, target, disk=None if name == "pairs" else disk)
            way.append(distance[str(board.position)])
    except IllegalMove as refusal:
        fault = refusal.fault
    solved = "optimal" if len(moves) == way[0] else "suboptimal"

    report = check(puzzle, moves if name == "moves" else written(moves, name))
    assert report.verdict == ("illegal" if fault else solved if board.solved else "unfinished")
    assert (report.length, report.position) == (len(moves), board.position)
    assert (report.optimum, report.remaining) == (way[0], way[-1])
    detours = [number for number in range(1, len(way)) if way[number] >= way[number - 1]]
    assert report.first_detour == min(detours, default=None)
    assert report.first_illegal == (len(way) if fault else None)
    assert report.fault == fault or not fault


FRAGMENTS = [*"ABC0123[](),:|#\n\n\n ", "->", " from ", " to ", "Move disk ", " disks ", "..."]
FRAGMENTS += ["<answer>", "</answer>", "```", "moves = [", "wait", "from,to\n", " a ", "A -> C\n"]


@settings(max_examples=400)
@given(
    st.binary() | st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=60).map("".join),
    st.booleans(),
)
def test_any_bytes_give_a_report(answer, any_pegs):
    assert isinstance(check(3, answer, any_pegs=any_pegs), Report)


@pytest.mark.parametrize(
    ("answer", "fault", "words"),
    [
        ([(2, "A", "C")], "wrong_disk", "is disk 1, not disk 2"),
        ([(disk - 1, *pegs) for disk, *pegs in solve(3)], "wrong_disk", "numbered from 0"),
        ([(4 - disk, *pegs) for disk, *pegs in solve(3)], "wrong_disk", "from the largest"),
        ("B -> C", "empty_peg", "peg B is empty"),
        ("A -> A", "same_peg", "another peg"),
        (solve(Puzzle(3, goal="B")), "wrong_peg", "built on peg B"),
        (solve(2), "wrong_size", "solution for 2 disks"),
        (solve(4), "empty_peg", "solution for 4 disks"),
        ([*solve(3), ("C", "A")], "left_goal", "reached after move 7"),
        ([], "not_at_goal", "at least 7 to go"),
        ([("A", "B"), ("B", "C"), *solve(3)[1:]], None, "1 more than the fewest"),
        ([("A", "C"), 5], "bad_line", "Move 2"),
    ],
)
def test_common_mistakes_are_named(answer, fault, words):
    report = check(3, answer)
    assert report.fault == fault and words in report.reason
    assert bool(report) == (fault is None)


def test_the_earliest_thing_that_went_wrong_comes_first():
    report = check(3, "My answer\nA C\nC B\nA B")
    assert report.reason.index("Move 2 (line 3") < report.reason.index("Move 3 (line 4")


@pytest.mark.parametrize(
    ("answer", "opening"),
    [
        ("A C\nC B\nA B", "breaks a rule at move 3"),
        ("A C", "does not end"),
        ("A C\nC B\nA C\nB C", "solves"),
    ],
)
def test_the_first_sentence_agrees_with_the_verdict(answer, opening):
    assert opening in check(2, answer).reason.partition(".")[0]


def test_answers_come_in_many_forms(tmp_path):
    (tmp_path / "answer").write_text("A C\n")
    forms = [
        tmp_path / "answer",
        b"A C",
        ["A C"],
        io.StringIO("A C\n"),
        [(0, 2)],
        iter([["a", "c"]]),
    ]
    assert [check(1, form).verdict for form in forms] == ["optimal"] * 6
    for bad in tmp_path / "missing", None:
        with pytest.raises(HanoiError):
            check(1, bad)


@pytest.mark.parametrize("name", ["numbered", "jsonl"])
def test_a_long_answer_keeps_its_line_numbers(name):
    moves = list(solve(14))
    del moves[15_000]
    report = check(14, written(moves, name))
    assert report.line == report.first_illegal == 15_001


def test_a_long_list_on_one_line():
    assert check(12, str([tuple(move) for move in solve(12)])).verdict == "optimal"


def test_a_line_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE", 1000)
    report = check(1, "A C\n" + "x" * 2000)
    assert (report.fault, report.line) == ("too_long", 2)


@pytest.mark.parametrize("endless", ["A C\n", ("A", "C")])
def test_an_endless_answer_is_refused(monkeypatch, endless):
    monkeypatch.setattr(limits, "MAX_LINES", 50_000)
    report = check(3, itertools.repeat(endless))
    assert report.fault == "too_long" and "50,000 lines" in report.reason


@pytest.mark.slow
def test_what_only_a_long_search_could_tell_is_null():
    moves = list(solve(Puzzle(30, pegs=4)))
    report = check(Puzzle(30, pegs=4), moves[:400])
    assert (report.optimum, report.remaining, report.first_detour) == (1025, None, None)
    start = solve(Puzzle(40, pegs=4)).position_after(100)
    report = check(Puzzle(start=start), solve(Puzzle(40, pegs=4))[100:])
    assert (report.verdict, report.solved, report.optimum) == ("finished", True, None)


def test_a_huge_optimum_is_written_in_full(hanoi):
    out = hanoi("check", 9100, "--rules", "adjacent", "--format", "jsonl", stdin="").out
    assert f'"optimum": {Decimal(3**9100 - 1)},' in out
