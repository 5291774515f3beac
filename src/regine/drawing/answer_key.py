"""The key to a sheet of puzzles. It has one board for each, so that their numbers agree."""

from regine.board import Board
from regine.drawing.diagrams import Diagram, diagram
from regine.solution import Solution
from regine.solving import solve

NO_SOLUTION = "no solution"
SEVERAL = "one of several"


def answer(puzzle: Board, given: Board) -> Diagram:
    """The puzzle solved, with a remark unless that is its only solution.

    `given` holds the queens that the sheet marks as given.
    """
    solution = None if puzzle.conflicts(limit=1) else solve(puzzle)
    if solution is None:
        return diagram(puzzle, given)._replace(remark=NO_SOLUTION)
    solved = diagram(Board(puzzle.n, enumerate(solution), puzzle.blocked), given)
    return solved._replace(remark=SEVERAL) if _has_another(puzzle, solution) else solved


def _has_another(puzzle: Board, solution: Solution) -> bool:
    """Another solution must do without one of the queens that this one adds."""
    added = sorted(set(enumerate(solution)) - set(puzzle.queens))
    return any(solve(Board(puzzle.n, puzzle.queens, [*puzzle.blocked, queen])) for queen in added)
