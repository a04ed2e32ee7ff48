"""A game: a board, with hints and a count of the moves. It knows nothing of keys or screens."""

from contextlib import suppress
from string import digits

from hanoikit.board import Board
from hanoikit.errors import OutOfReach
from hanoikit.puzzle import Puzzle
from hanoikit.solving import Solution, solve
from hanoikit.solving.distances import OPTIMUM_MEMORY, Way, way_from
from hanoikit.words import brief, counted


def task(puzzle: Puzzle) -> str:
    peg = puzzle.goal.tower
    goal = f"Move every disk to {peg}" if peg else f"Reach the position {puzzle.goal}"
    rules = ""
    if puzzle.rules != "classic":
        rules = f" Only these moves are allowed: {puzzle._allowed_in_words}."
    return f"{goal}, one at a time, never onto a smaller one.{rules}"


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
        self._solution: Solution | None = None
        with suppress(OutOfReach):
            self._solution = solve(puzzle, memory=OPTIMUM_MEMORY)

    def move(self, source: str, target: str, disk: int | None = None) -> str:
        move = self.board.move(source, target, disk=disk)
        self.made += 1
        return f"Moved disk {move.disk} from {move.source} to {move.target}."

    def undo(self) -> str:
        move = self.board.undo()
        self.made -= 1
        return f"Disk {move.disk} is back on {move.source}."

    def restart(self) -> str:
        self.board, self.made = Board(self.puzzle), 0
        return "Back at the start."

    def hint(self) -> str:
        way = self._way()
        return f"Hint: {way.first_move}." if way else "No hint: only a long search could tell."

    def score(self) -> str:
        if self.board.solved:
            fewest = f" The fewest is {_fewest(self._solution)}." if self._solution else ""
            return f"Solved in {counted(self.made, 'move')}!{fewest}"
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
