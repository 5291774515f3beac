"""The plans that count the solutions which a half or a quarter turn leaves unchanged."""

from regine.board import Board
from regine.counting.plan import Stop
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.symmetry import Columns, mirrored, transposed

HALF_TURN = "half-turn-1"
QUARTER_TURN = "quarter-turn-1"


class RotationPlan:
    """A unit is the column of the first row's queen."""

    def __init__(self, board: Board, name: str) -> None:
        self.name = name
        self._n = board.n
        self._quarters = 2 if name == HALF_TURN else 1

    def __len__(self) -> int:
        return self._n

    def subtotal(self, unit: int, stop: Stop) -> int:
        if self._n <= LARGEST_PLAIN:
            return plain_count_unchanged(self._n, self._quarters, unit)

        from regine.counting.methods.rotation_search import count_unchanged

        return count_unchanged(self._n, self._quarters, unit, stop)


def plain_count_unchanged(n: int, quarters: int, first_column: int) -> int:
    """How many solutions with this first queen are unchanged by so many quarter turns."""
    found = plain_solutions(Board(n, [(0, first_column)]))
    return sum(columns == _turned(columns, quarters) for columns in found)


def _turned(columns: Columns, quarters: int) -> Columns:
    for _ in range(quarters):
        columns = mirrored(transposed(columns))
    return columns
