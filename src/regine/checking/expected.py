"""The solutions that a program's output is marked against."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.counting import count
from regine.errors import SizeError
from regine.listing import LARGEST_LISTED, solutions
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.open_squares import open_columns, open_squares
from regine.rules.symmetry import Columns

LARGEST_MARKED = 15  # A larger board passes if it has no more open squares than this one.
FEW_FREE_ROWS = 14
LARGEST_ROW_BY_ROW = 13  # Up to here, NumPy has the count before Numba would have loaded.


def markable(puzzle: Puzzle, unique: bool) -> Board:
    """Refuse a puzzle that may have more solutions than an output can hold."""
    is_plain = not isinstance(puzzle, Board) or puzzle.is_plain
    board = as_board(puzzle, LARGEST_MARKED if is_plain else LARGEST_LISTED, "check --all")
    if (room := _room(board)) > LARGEST_MARKED**2:
        raise SizeError(
            f"the puzzle has {room:,} open squares: the most for check --all is {LARGEST_MARKED**2}"
        )
    if unique:
        require_symmetric(board)
    return board


@lru_cache(maxsize=1000)  # A whole class is marked against the same puzzles.
def how_many(puzzle: Board, unique: bool) -> int:
    if _is_small(puzzle):
        return sum(1 for _ in plain_solutions(puzzle, unique))
    if puzzle.n <= LARGEST_ROW_BY_ROW and not unique:
        return _count_row_by_row(puzzle)
    return count(puzzle, unique=unique)


def room_for_output(puzzle: Board) -> int:
    """Bytes for every solution in a wide frame, and for plenty of tracing."""
    return 2_000_000 + 10 * puzzle.n**2 * how_many(puzzle, False)


def each_solution(puzzle: Board, unique: bool) -> Iterator[Columns]:
    if _is_small(puzzle):
        return plain_solutions(puzzle, unique)
    return map(tuple, solutions(puzzle, unique=unique))


def _count_row_by_row(puzzle: Board) -> int:
    """Extend all the safe placements at once. That is over before `count` has loaded Numba."""
    import numpy as np

    squares = np.array([1 << column for column in range(puzzle.n)], np.uint16)
    columns: Any = np.zeros(1, np.uint16)
    rising = falling = columns
    for allowed in open_columns(puzzle):
        safe = allowed & ~(columns | rising | falling)
        placement, column = np.nonzero((safe[:, None] & squares) != 0)
        queen = squares[column]
        columns = columns[placement] | queen
        rising, falling = (rising[placement] | queen) << 1, (falling[placement] | queen) >> 1
    return len(columns)


def _is_small(puzzle: Board) -> bool:
    """Whether plain Python is done before Numba would have loaded."""
    free_rows = puzzle.n - len(puzzle.queens)
    return _room(puzzle) <= LARGEST_PLAIN**2 and free_rows <= FEW_FREE_ROWS


def _room(puzzle: Board) -> int:
    return sum(map(len, open_squares(puzzle).values()))
