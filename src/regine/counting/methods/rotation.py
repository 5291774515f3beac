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
            found = plain_solutions(Board(self._n, [(0, unit)]))
            return sum(columns == self._turned(columns) for columns in found)

        from regine.counting.methods.rotation_search import count_unchanged

        return count_unchanged(self._n, self._quarters, unit, stop)

    def _turned(self, columns: Columns) -> Columns:
        for _ in range(self._quarters):
            columns = mirrored(transposed(columns))
        return columns
