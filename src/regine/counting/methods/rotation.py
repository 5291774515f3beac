"""The plans that count the solutions which a half or a quarter turn leaves unchanged."""

from typing import NamedTuple

from regine.board import Board
from regine.rules.backtracking import plain_solutions
from regine.rules.symmetry import Columns, mirrored, transposed

HALF_TURN = "half-turn-1"
QUARTER_TURN = "quarter-turn-1"


class Unchanged(NamedTuple):
    """A unit: the solutions with this first queen that so many quarter turns leave unchanged."""

    n: int
    quarters: int
    first_column: int


class RotationPlan:
    def __init__(self, board: Board, name: str) -> None:
        self.name = name
        self._n = board.n
        self._quarters = 2 if name == HALF_TURN else 1

    def __len__(self) -> int:
        return self._n

    def __getitem__(self, unit: int) -> Unchanged:
        return Unchanged(self._n, self._quarters, unit)


def plain_count_unchanged(unit: Unchanged) -> int:
    found = plain_solutions(Board(unit.n, [(0, unit.first_column)]))
    return sum(columns == _turned(columns, unit.quarters) for columns in found)


def _turned(columns: Columns, quarters: int) -> Columns:
    for _ in range(quarters):
        columns = mirrored(transposed(columns))
    return columns
