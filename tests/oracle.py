"""Brute force that shares no code with hanoikit. A state is each disk's peg, smallest first."""

from collections import deque
from itertools import compress, permutations, product


def neighbours(state, allowed):
    for source, target in allowed:
        if source in state and (target not in state or state.index(source) < state.index(target)):
            disk = state.index(source)
            yield (disk + 1, source, target), (*state[:disk], target, *state[disk + 1 :])


def all_moves(pegs):
    return list(permutations(pegs, 2))


def distances(start, allowed):
    """A plain breadth-first search: the fewest moves from `start` to every state."""
    found, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        for _, near in neighbours(state, allowed):
            if near not in found:
                found[near] = found[state] + 1
                queue.append(near)
    return found


def play(state, moves, allowed):
    """Where the moves lead. An illegal one is a KeyError."""
    for move in moves:
        state = dict(neighbours(state, allowed))[tuple(move)]
    return state


def written(state, pegs):
    """A state in the notation 3,2/1/."""
    disks = range(len(state), 0, -1)
    return "/".join(",".join(str(disk) for disk in disks if state[disk - 1] == peg) for peg in pegs)


def connected_rules(pegs):
    """Every set of allowed moves under which each peg reaches every other."""
    moves = all_moves(pegs)
    choices = (list(compress(moves, picks)) for picks in product([0, 1], repeat=len(moves)))
    return [
        allowed
        for allowed in choices
        if all(len(distances((peg,), allowed)) == len(pegs) for peg in pegs)
    ]
