"""The plan for small boards, which are over before threads or a compiler would pay."""

from regine.board import Board

LARGEST_WHOLE = 13


class WholePlan:
    """The only unit is the board itself."""

    name = "whole-1"

    def __init__(self, board: Board) -> None:
        self._board = board

    def __len__(self) -> int:
        return 1

    def __getitem__(self, unit: int) -> Board:
        return self._board
