"""Whether a board is a solution, a safe partial board, or in conflict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import sub
from typing import Any, Literal, SupportsIndex, TypeAlias

from regine.board import LARGEST_BOARD, MANY_QUEENS, Board, Puzzle, as_board
from regine.rows import Array, board_of_columns
from regine.rules.attacks import Conflict, Square, count_pairs_in_columns
from regine.rules.symmetry import Columns

MOST_CONFLICTS = 100

Placement: TypeAlias = Board | Sequence[SupportsIndex | None] | Array


@dataclass  # Not frozen: that would add half to the time of a check.
class Verdict:
    """What `check` found. Like `is_solution`, it is true only of a solution.

    The `status` is "conflict" if there is any fault: `attacking_pairs`, queens `on_blocked`
    squares, `lost_givens` that the board lacks, or a size that is not the `puzzle_size`.

    >>> import regine
    >>> verdict = regine.check([0, 2, 1, None])
    >>> verdict.status, verdict.attacking_pairs, verdict.is_solution
    ('conflict', 1, False)
    >>> verdict.board.queens
    ((0, 0), (1, 2), (2, 1))
    """

    _placement: Board | Columns = field(repr=False)  # A Board takes longer to make than to judge.
    n: int
    status: Literal["solution", "partial", "conflict"]
    attacking_pairs: int
    on_blocked: tuple[Square, ...] = field(default=(), repr=False)
    lost_givens: tuple[Square, ...] = field(default=(), repr=False)
    puzzle_size: int | None = field(default=None, repr=False)  # Only if it differs from n.

    @property
    def is_solution(self) -> bool:
        return self.status == "solution"

    def __bool__(self) -> bool:
        return self.is_solution

    @cached_property
    def board(self) -> Board:
        if isinstance(self._placement, Board):
            return self._placement
        return Board(self.n, enumerate(self._placement))

    @property
    def columns(self) -> Columns:
        """The column of each queen, from the top row down."""
        if isinstance(self._placement, Board):
            return tuple(square % self.n for square in self._placement.queen_numbers)
        return self._placement

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """The first 100 attacking pairs."""
        return self.board.conflicts(MOST_CONFLICTS) if self.attacking_pairs else []


def check(board: Placement, *, puzzle: Puzzle | None = None) -> Verdict:
    """Judge a `Board`, a `Solution`, or the column of each row's queen; None or -1 is no queen.

    With a `puzzle`, the board must also have its size, keep its given queens and avoid its
    blocked squares. A list of columns takes a few microseconds, so this can be a fitness function.

    >>> import regine
    >>> regine.check([1, 3, 0, 2]).is_solution
    True
    >>> regine.check([0, 1, 2, 3]).attacking_pairs
    6
    >>> regine.check([1, 3, 0, 2], puzzle=regine.Board(4, queens=[(0, 2)])).lost_givens
    ((0, 2),)
    """
    placement = _simplified(board) if isinstance(board, Board) else _from_columns(board)
    if isinstance(placement, Board):
        n, queens, pairs = placement.n, len(placement.queen_numbers), placement.count_conflicts()
        on_blocked = _among(placement.blocked_numbers, placement)
    else:
        n, queens, pairs = len(placement), len(placement), count_pairs_in_columns(placement)
        on_blocked = ()
    lost_givens: tuple[Square, ...] = ()
    puzzle_size = None
    if puzzle is not None:
        given = as_board(puzzle, LARGEST_BOARD, "a board")
        if given.n != n:
            puzzle_size = given.n
        elif not given.is_plain:
            on_blocked = tuple(sorted({*on_blocked, *_among(given.blocked_numbers, placement)}))
            lost_givens = tuple(sorted({*given.queens} - {*_among(given.queen_numbers, placement)}))
    if pairs or on_blocked or lost_givens or puzzle_size is not None:
        return Verdict(placement, n, "conflict", pairs, on_blocked, lost_givens, puzzle_size)
    return Verdict(placement, n, "solution" if queens == n else "partial", 0)


def _simplified(board: Board) -> Board | Columns:
    """The board's columns, if they say everything about it and NumPy would not be quicker."""
    n, queens = board.n, board.queen_numbers
    if 0 < len(queens) == n < MANY_QUEENS and not board.blocked_numbers:
        columns = tuple(map(sub, queens, range(0, n * n, n)))
        if _fill_the_rows(columns):
            return columns
    return board


def _from_columns(sequence: Any) -> Board | Columns:
    """A copy of the columns, or a Board if `_simplified` would keep one."""
    if type(sequence) is not list and type(sequence) is not tuple:
        sequence = _as_sequence(sequence)
    columns = tuple(sequence)
    if not _fill_the_rows(columns):
        return _simplified(board_of_columns(columns))
    if len(columns) < MANY_QUEENS:
        return columns
    import numpy as np

    return Board(len(columns), np.column_stack([np.arange(len(columns)), columns]))


def _fill_the_rows(columns: Sequence[object]) -> bool:
    n = len(columns)
    for column in columns:  # noqa: SIM110 (twice as quick as `all`)
        if type(column) is not int or not 0 <= column < n:
            return False
    return True


def _as_sequence(value: Any) -> Sequence[Any]:
    sequence = value.tolist() if hasattr(value, "tolist") else value  # NumPy's and pandas's arrays.
    if isinstance(sequence, str | bytes) or not isinstance(sequence, Sequence):
        raise TypeError(f"expected a Board or a sequence of columns, not {type(value).__name__}")
    return sequence


def _among(numbers: Sequence[int], placement: Board | Columns) -> tuple[Square, ...]:
    """Those of the numbered squares that hold a queen."""
    if not numbers:
        return ()
    if isinstance(placement, Board):
        queens = set(placement.queen_numbers)
        return tuple(divmod(number, placement.n) for number in numbers if number in queens)
    squares = (divmod(number, len(placement)) for number in numbers)
    return tuple((row, column) for row, column in squares if placement[row] == column)
