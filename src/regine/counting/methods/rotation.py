"""Count the solutions that a half or a quarter turn leaves unchanged."""

from regine.board import Board
from regine.counting.plan import Stop
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.symmetry import is_unchanged


def turn_units(quarters: int, board: Board) -> list[tuple[int, int]]:
    """A unit is a turn by so many quarters, with a column for the first queen."""
    return [(quarters, column) for column in range(board.n)]


def count_unit(board: Board, unit: tuple[int, int], stop: Stop) -> int:
    quarters, column = unit
    if board.n <= LARGEST_PLAIN:
        found = plain_solutions(Board(board.n, {*board.queens, (0, column)}, board.blocked))
        return sum(is_unchanged(columns, quarters) for columns in found)
    from regine.listing.symmetric import symmetric_batches

    return sum(map(len, stop.ending(symmetric_batches(board, quarters, 1 << column))))
