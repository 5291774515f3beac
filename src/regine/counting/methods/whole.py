"""The plan for small boards, which are over before threads or a compiler would pay."""

from regine.board import Board
from regine.counting.methods.colours.plain import count_by_colours
from regine.counting.methods.join.units import JoinPlan
from regine.counting.plan import Stop, total
from regine.rules.backtracking import LARGEST_PLAIN, plain_count

LARGEST_WHOLE = 13


class WholePlan:
    """One unit: the number of solutions."""

    name = "whole-1"

    def __init__(self, board: Board) -> None:
        self._board = board

    def __len__(self) -> int:
        return 1

    def subtotal(self, unit: int, stop: Stop) -> int:
        if self._board.n <= LARGEST_PLAIN:
            return plain_count(self._board)
        from regine.compiled.cache import is_cached

        if not is_cached("regine.counting.methods.join"):
            return count_by_colours(self._board)
        return total(JoinPlan(self._board), stop)
