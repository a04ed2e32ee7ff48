from itertools import islice, permutations

import oracle
import published
import pytest

from hanoikit import HanoiError, methods, solve

every_method = pytest.mark.parametrize("method", [getattr(methods, n) for n in methods.__all__])


@every_method
@pytest.mark.parametrize("disks", range(7))
def test_a_method_is_legal_and_shortest_for_every_choice_of_pegs(method, disks):
    allowed = oracle.all_moves("xyz")
    for source, spare, target in permutations("xyz"):
        start, goal = (source,) * disks, (target,) * disks
        moves = list(method(disks, source, spare, target))
        assert oracle.play(start, moves, allowed) == goal
        assert len(moves) == oracle.distances(start, allowed)[goal]


@every_method
def test_a_method_gives_the_published_moves(method):
    expected = list(zip(published.A001511, published.A060571, published.A060572, strict=True))
    moves = islice(method(7, "0", "2", "1"), len(expected))
    assert [(disk, int(source), int(target)) for disk, source, target in moves] == expected


@every_method
@pytest.mark.parametrize("arguments", [(3, "A", "a", "C"), (0, "C"), (-1,), (2.5,), (10**9,)])
def test_a_method_refuses_bad_arguments(method, arguments):
    with pytest.raises(HanoiError):
        next(method(*arguments))


@pytest.mark.parametrize("method", [methods.iterative, methods.stack, methods.binary])
def test_the_methods_without_recursion_start_on_ten_thousand_disks(method):
    assert list(islice(method(10_000), 100)) == list(solve(14)[:100])


def test_recursion_past_the_limit_points_to_the_stack():
    assert next(methods.recursive(800)) == (1, "A", "B")
    with pytest.raises(HanoiError, match="stack"):
        next(methods.recursive(2000))
