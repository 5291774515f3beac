"""What is left of a board once its given queens stand on it.

A row or column without a given queen is free. A square is open if it is neither attacked nor
blocked. Lines of all four kinds share one numbering: rows, columns, diagonals, antidiagonals.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.board import Board

ROWS_AT_ONCE = 1 << 14

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Flags: TypeAlias = NDArray[np.bool_]


def lines_through(rows: Integers, columns: Integers, n: int) -> tuple[Integers, ...]:
    """The row, column, diagonal and antidiagonal of each square, as numbers below 6n."""
    return rows, columns + n, rows - columns + 3 * n, rows + columns + 4 * n


class Remainder(NamedTuple):
    n: int
    given: Integers  # Like `blocked`, sorted square numbers: row * n + column.
    blocked: Integers
    taken: Flags  # For each line, whether a given queen stands on it.

    @classmethod
    def of(cls, board: Board) -> Remainder:
        given, blocked = (
            np.array(s, np.int64) for s in (board.queen_numbers, board.blocked_numbers)
        )
        return cls._of_squares(board.n, given, blocked)

    @classmethod
    def _of_squares(cls, n: int, given: Integers, blocked: Integers) -> Remainder:
        taken = np.zeros(6 * n, np.bool_)
        for lines in lines_through(*np.divmod(given, n), n):
            taken[lines] = True
        return cls(n, given, blocked, taken)

    def transposed(self) -> Remainder:
        n = self.n
        given, blocked = (np.sort(s % n * n + s // n) for s in (self.given, self.blocked))
        return self._of_squares(n, given, blocked)

    @property
    def is_sound(self) -> bool:
        """Whether every given queen has its four lines to itself, and a square to stand on."""
        has_own_lines = np.count_nonzero(self.taken) == 4 * len(self.given)
        return bool(has_own_lines) and not _is_among(self.given, self.blocked).any()

    def free_rows(self) -> Integers:
        return np.flatnonzero(~self.taken[: self.n])

    def free_columns(self) -> Integers:
        return np.flatnonzero(~self.taken[self.n : 2 * self.n])

    def is_safe(self, rows: Integers, columns: Integers) -> Flags:
        """Whether no given queen attacks a square. The arguments broadcast."""
        row, column, diagonal, antidiagonal = lines_through(rows, columns, self.n)
        taken = self.taken
        return ~(taken[row] | taken[column] | taken[diagonal] | taken[antidiagonal])

    def open_squares(self, rows: Integers, columns: Integers) -> Integers:
        """The numbers of the open squares where these rows and columns cross."""
        down, across = self.is_safe(rows[:, None], columns).nonzero()
        squares = rows[down] * self.n + columns[across]
        return squares[~_is_among(squares, self.blocked)]

    def completed_with(self, rows: Integers, columns: Integers) -> Sequence[int]:
        """The column of each row's queen, once these queens join the given ones."""
        completed = np.zeros(self.n, np.int32)
        completed[self.given // self.n] = self.given % self.n
        completed[rows] = columns
        completed.flags.writeable = False
        return completed.data

    def is_solved_by(self, columns: Sequence[int]) -> bool:
        """Check an answer from scratch, in linear time."""
        n, placed = self.n, np.asarray(columns)
        if len(placed) != n or placed.min() < 0 or placed.max() >= n:
            return False
        seen = np.zeros(6 * n, np.bool_)
        for start in range(0, n, ROWS_AT_ONCE):
            rows = np.arange(start, min(start + ROWS_AT_ONCE, n))
            seen[np.concatenate(lines_through(rows, placed[rows], n))] = True
        return bool(
            np.count_nonzero(seen) == 4 * n
            and (placed[self.given // n] == self.given % n).all()
            and (placed[self.blocked // n] != self.blocked % n).all()
        )


def _is_among(numbers: Integers, ordered: Integers) -> Flags:
    if not len(ordered):
        return np.zeros(len(numbers), np.bool_)
    return np.equal(ordered.take(ordered.searchsorted(numbers), mode="clip"), numbers)
