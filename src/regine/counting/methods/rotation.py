"""The plans that count the solutions which a half or a quarter turn leaves unchanged."""

from itertools import takewhile
from typing import NamedTuple

from regine.board import Board
from regine.counting.plan import Stop
from regine.rules.backtracking import plain_solutions
from regine.rules.symmetry import Symmetry, is_unchanged

HALF_TURN = "half-turn-1"
QUARTER_TURN = "quarter-turn-1"
TURN_PLANS: dict[Symmetry, str] = {"half-turn": HALF_TURN, "quarter-turn": QUARTER_TURN}


class Unchanged(NamedTuple):
    """A unit: the solutions with this first queen that so many quarter turns leave unchanged."""

    board: Board
    quarters: int
    first_column: int


class RotationPlan:
    def __init__(self, board: Board, name: str) -> None:
        self.name = name
        self._board = board
        self._quarters = 2 if name == HALF_TURN else 1

    def __len__(self) -> int:
        return self._board.n

    def __getitem__(self, unit: int) -> Unchanged:
        return Unchanged(self._board, self._quarters, unit)


def count_unchanged(unit: Unchanged, stop: Stop) -> int:
    from regine.listing.symmetric import symmetric_batches

    batches = symmetric_batches(unit.board, unit.quarters, 1 << unit.first_column)
    return sum(map(len, takewhile(lambda _: not stop.is_requested, batches)))


def plain_count_unchanged(unit: Unchanged) -> int:
    n, queens, blocked = unit.board.n, unit.board.queens, unit.board.blocked
    found = plain_solutions(Board(n, {*queens, (0, unit.first_column)}, blocked))
    return sum(is_unchanged(columns, unit.quarters) for columns in found)
