"""Backtracking with bit masks, in plain Python."""

from collections.abc import Iterator

from regine.rules.open_squares import Position, open_columns
from regine.rules.symmetry import Columns, images

LARGEST_PLAIN = 11  # Up to here, this search ends before Numba would have loaded.


def plain_solutions(board: Position, unique: bool = False) -> Iterator[Columns]:
    """Every solution, or the least of each class, in lexicographic order."""
    rows = open_columns(board)

    def extend(placed: Columns, columns: int, rising: int, falling: int) -> Iterator[Columns]:
        if len(placed) == board.n:
            yield placed
            return
        untried = rows[len(placed)] & ~(columns | rising | falling)
        while untried:
            queen = untried & -untried
            untried ^= queen
            longer = (*placed, queen.bit_length() - 1)
            yield from extend(
                longer, columns | queen, (rising | queen) << 1, (falling | queen) >> 1
            )

    return (found for found in extend((), 0, 0, 0) if not unique or found == min(images(found)))


def plain_count(board: Position) -> int:
    return sum(1 for _ in plain_solutions(board))
