"""A game: a board, with hints and a count of the moves. It knows nothing of keys or screens."""

from contextlib import suppress
from string import digits

from hanoikit.board import Board
from hanoikit.errors import OutOfReach
from hanoikit.lessons import wording
from hanoikit.puzzle import Puzzle
from hanoikit.solving import Solution, solve
from hanoikit.solving.distances import OPTIMUM_MEMORY, Way, way_from
from hanoikit.words import brief, counted


def peg_numbers(pegs: tuple[str, ...]) -> list[str]:
    """Each peg's number (01 if there are ten), unless all are named by digits."""
    if all(peg in tuple(digits) for peg in pegs):
        return list(pegs)
    return [str(number).zfill(len(str(len(pegs)))) for number in range(1, len(pegs) + 1)]


def _fewest(way: Way | Solution) -> str:
    return f"{brief(way.length)}{'' if way.proven else ' (presumed)'}"


class Game:
    """Each action returns what to tell the player. An illegal one raises, and changes nothing."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.board, self.made = puzzle, Board(puzzle), 0
        self._abandoned: list[tuple[Board, int]] = []
        self._solution: Solution | None = None
        with suppress(OutOfReach):
            self._solution = solve(puzzle, memory=OPTIMUM_MEMORY)

    def move(self, source: str, target: str, disk: int | None = None) -> str:
        before = self._way()
        move = self.board.move(source, target, disk=disk)
        self.made += 1
        told, after = f"Moved disk {move.disk} from {move.source} to {move.target}.", self._way()
        is_detour = before and after and before.proven and after.length >= before.length
        return f"{told} {wording.DETOUR}" if is_detour else told

    def undo(self) -> str:
        if not self.made and self._abandoned:
            self.board, self.made = self._abandoned.pop()
            return f"Took back the restart. Your game of {counted(self.made, 'move')} is back."
        move = self.board.undo()
        self.made -= 1
        told = f"Took back the last move. Disk {move.disk} is back on {move.source}."
        return f"{told} {wording.AT_RESTART}" if self._abandoned and not self.made else told

    def restart(self) -> str:
        if not self.made:
            return "You are at the start already."
        self._abandoned.append((self.board, self.made))
        self.board, self.made = Board(self.puzzle), 0
        return "Back at the start. Undo brings your game back."

    def hint(self) -> str:
        way = (
            way_from(self.board.position, self.puzzle)
            if len(self.puzzle.pegs) == 3
            else self._way()
        )
        if not (way and way.first_move):
            return "No hint: only a long search could tell."
        return wording.hint(self.puzzle, way.key_moves or [way.first_move])

    def score(self) -> str:
        if self.board.solved:
            fewest = f" The fewest is {_fewest(self._solution)}." if self._solution else ""
            is_perfect = self._solution is not None and self.made <= self._solution.length
            praise = "Perfect! " if is_perfect else ""
            return f"{praise}Solved in {counted(self.made, 'move')}!{fewest}"
        way = self._way()
        left = _fewest(way) if way else "unknown"
        return f"Moves made: {self.made}. Fewest left: {left}."

    def _way(self) -> Way | None:
        """On the solution that we have, no search is needed."""
        solution, position = self._solution, self.board.position
        if (
            solution
            and self.made < solution.length
            and solution.position_after(self.made) == position
        ):
            return Way(solution.length - self.made, solution[self.made], solution.proven)
        return way_from(position, self.puzzle)
