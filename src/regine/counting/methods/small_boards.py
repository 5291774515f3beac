"""Count a small board whole, which is over before threads or a compiler would pay."""

from typing import Any

from regine.board import Board
from regine.counting.plan import Stop
from regine.rules.backtracking import LARGEST_PLAIN, plain_count
from regine.rules.open_squares import open_columns

LARGEST_WHOLE = 13


def count_unit(board: Board, unit: None, stop: Stop) -> int:
    if board.n <= LARGEST_PLAIN:  # Even NumPy takes longer to load than these take to count.
        return plain_count(board)
    first, *rows = open_columns(board)
    left = (1 << board.n // 2) - 1 if board.is_plain else 0  # Mirroring gives the right half.
    others = first & ~left & ~(left << (board.n + 1) // 2)
    return 2 * _count([left, *rows]) + _count([others, *rows])


def _count(rows: list[int]) -> int:
    """Extend all the safe placements at once, a row at a time."""
    import numpy as np

    columns: Any = np.zeros(1, np.uint16)
    rising = falling = columns
    for allowed in rows:
        safe = (allowed & ~(columns | rising | falling)).astype("<u2").view(np.uint8)
        places = np.flatnonzero(np.unpackbits(safe, bitorder="little").view(np.bool_))
        placement, queen = places >> 4, 1 << (places & 15).astype(np.uint16)
        columns = columns[placement] | queen
        rising, falling = (rising[placement] | queen) << 1, (falling[placement] | queen) >> 1
    return len(columns)
