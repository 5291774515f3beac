"""Where a board still has room for a queen."""

from collections.abc import Sequence
from typing import Protocol

from regine.rules.attacks import Square, conflicts


class Position(Protocol):
    """What the rules need to know of a `Board`."""

    @property
    def n(self) -> int: ...
    @property
    def queens(self) -> Sequence[Square]: ...
    @property
    def blocked(self) -> Sequence[Square]: ...


def open_squares(board: Position) -> dict[int, list[int]]:
    """For each free row, the columns of its squares that are neither attacked nor blocked.

    Rows and columns ascend. The units of stored checkpoints depend on that order.
    """
    rows = sorted(set(range(board.n)) - {row for row, _ in board.queens})
    columns = sorted(set(range(board.n)) - {column for _, column in board.queens})
    diagonals = {row - column for row, column in board.queens}
    antidiagonals = {row + column for row, column in board.queens}
    blocked = set(board.blocked)

    def is_open(row: int, column: int) -> bool:
        is_attacked = row - column in diagonals or row + column in antidiagonals
        return not is_attacked and (row, column) not in blocked

    return {row: [column for column in columns if is_open(row, column)] for row in rows}


def open_columns(board: Position) -> list[int]:
    """For each row, a mask of the squares that a solution may use.

    Those are the open squares, and the given queens' own unless they are blocked or attacked.
    """
    masks = [0] * board.n
    for row, columns in open_squares(board).items():
        masks[row] = sum(1 << column for column in columns)
    attacked = {queen for conflict in conflicts(board.queens) for queen in conflict[:2]}
    for row, column in set(board.queens) - attacked - set(board.blocked):
        masks[row] = 1 << column
    return masks
