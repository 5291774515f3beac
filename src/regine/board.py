"""A board with given queens and blocked squares."""

from __future__ import annotations

import reprlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from regine.errors import BoardError, InputError, NotationError
from regine.rules import attacks
from regine.rules.attacks import Conflict, Square
from regine.support.arguments import as_integer, as_size

if TYPE_CHECKING:
    _Numbers: TypeAlias = array[int]
else:
    _Numbers = array  # Until Python 3.12 it takes no subscript, which would break get_type_hints.

LARGEST_BOARD = 100_000_000
LARGEST_GRID = 64
MANY_QUEENS = 20_000  # From here on, NumPy saves more time than it takes to import.
_NO_SQUARES = array("q")  # Boards share it, since there may be millions.


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An n-by-n board. Squares are (row, column) pairs, counted from 0 at the top left.

    A board cannot be changed, and may hold queens that attack each other.

    >>> board = Board(4, queens=[(0, 1), (2, 0)], blocked=[(3, 3)])
    >>> print(board)
    . Q . .
    . . . .
    Q . . .
    . . . #
    >>> board.conflicts()
    []
    """

    n: int
    # Sorted square numbers, row * n + column: a fifteenth of the memory that pairs take.
    _queens: _Numbers
    _blocked: _Numbers

    def __init__(
        self,
        n: SupportsIndex,
        queens: Iterable[Iterable[SupportsIndex]] = (),
        blocked: Iterable[Iterable[SupportsIndex]] = (),
    ) -> None:
        size = as_size(n, LARGEST_BOARD, "a board")
        object.__setattr__(self, "n", size)
        object.__setattr__(self, "_queens", _square_numbers(queens, size))
        object.__setattr__(self, "_blocked", _square_numbers(blocked, size))

    @classmethod
    def from_numbers(cls, n: int, queens: Iterable[int], blocked: Iterable[int] = ()) -> Board:
        """The board with these `queen_numbers` and `blocked_numbers`. It is quicker to make.

        >>> Board.from_numbers(4, [1, 8]).queens
        ((0, 1), (2, 0))
        """
        board = object.__new__(cls)
        object.__setattr__(board, "n", size := as_size(n, LARGEST_BOARD, "a board"))
        for name, squares in (("_queens", queens), ("_blocked", blocked)):
            numbers = array("q", sorted(set(squares))) or _NO_SQUARES
            object.__setattr__(board, name, numbers)
            if numbers and not 0 <= numbers[0] <= numbers[-1] < size * size:
                raise BoardError(f"the squares of a {n}x{n} board run from 0 to {n * n - 1}")
        return board

    @staticmethod
    def parse(
        text: str | bytes,
        *,
        form: str | None = None,
        size: int | None = None,
        base: Literal[0, 1] | None = None,
        star: Literal["queen", "blocked"] | None = None,
        axes: Literal["row-column", "column-row", "x-y"] | None = None,
        queen_mark: str | None = None,
        pattern: str | None = None,
    ) -> Board:
        """The one board in a text. The forms and the keywords are those of `regine.read`.

        >>> Board.parse("b4 d5", size=8).queens
        ((3, 3), (4, 1))
        """
        from regine.reading import Hints, boards_in

        hints = Hints(size, base, star, axes, queen_mark, form, pattern, doubted="all")
        board, *others = boards_in(text, hints)
        if others:
            raise NotationError(f"the text holds {len(others) + 1:,} boards, not one")
        return board

    @cached_property
    def queens(self) -> tuple[Square, ...]:
        """The queens' squares, sorted."""
        return tuple(self._pairs(self._queens))

    @cached_property
    def blocked(self) -> tuple[Square, ...]:
        """The blocked squares, sorted."""
        return tuple(self._pairs(self._blocked))

    @property
    def queen_numbers(self) -> Sequence[int]:
        """The queens' squares as sorted numbers, row * n + column. It copies nothing."""
        return memoryview(self._queens).toreadonly()

    @property
    def blocked_numbers(self) -> Sequence[int]:
        """The blocked squares, like `queen_numbers`."""
        return memoryview(self._blocked).toreadonly()

    @property
    def is_plain(self) -> bool:
        """Whether the board has neither queens nor blocked squares."""
        return not self._queens and not self._blocked

    def conflicts(self, limit: int | None = None) -> list[Conflict]:
        """Every pair of queens on one line, in order, or the first `limit` pairs."""
        if limit is not None and as_integer(limit, "the limit") < 0:
            raise InputError("the limit cannot be negative")
        if len(self._queens) < MANY_QUEENS:
            return list(islice(attacks.conflicts(list(self._pairs(self._queens))), limit))
        from regine.rules import bulk

        return list(islice(bulk.conflicts(self._queens, self.n), limit))

    def count_conflicts(self) -> int:
        """How many pairs of queens share a line, in time linear in the number of queens."""
        if len(self._queens) < MANY_QUEENS:
            return attacks.count_pairs(list(self._pairs(self._queens)))
        from regine.rules import bulk

        return bulk.count_pairs(self._queens, self.n)

    def _pairs(self, numbers: Iterable[int]) -> Iterator[Square]:
        return (divmod(number, self.n) for number in numbers)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The n-by-n matrix: 1 for a queen, and 0 for any other square, blocked or not."""
        import numpy as np

        if copy is False:
            raise ValueError("a Board stores no matrix, so it cannot give one without a copy")
        matrix = np.zeros(self.n * self.n, np.int8 if dtype is None else dtype)
        matrix[np.asarray(self.queen_numbers)] = 1
        return matrix.reshape(self.n, self.n)

    def __hash__(self) -> int:
        return hash((self.n, self._queens.tobytes(), self._blocked.tobytes()))

    def __repr__(self) -> str:
        return f"Board(n={self.n}, queens={self.queens}, blocked={self.blocked})"

    def _repr_svg_(self) -> str | None:
        from regine.drawing import notebook_svg

        return notebook_svg(self)

    def __str__(self) -> str:
        """A grid: `Q` is a queen, `#` is blocked, and `!` is both. Huge boards list squares."""
        if not 0 < self.n <= LARGEST_GRID:
            return repr(self)
        grid = [["."] * self.n for _ in range(self.n)]
        for row, column in self.blocked:
            grid[row][column] = "#"
        for row, column in self.queens:
            grid[row][column] = "!" if grid[row][column] == "#" else "Q"
        return "\n".join(" ".join(marks) for marks in grid)


Puzzle: TypeAlias = SupportsIndex | Board


def as_board(puzzle: Puzzle, largest: int, purpose: str) -> Board:
    """The board that a size or a board stands for, refused if it is larger than `largest`."""
    if isinstance(puzzle, Board):
        as_size(puzzle.n, largest, purpose)
        return puzzle
    return Board(as_size(puzzle, largest, purpose))


def require_symmetric(board: Board) -> None:
    """Refuse to speak of classes on a board that rotation and reflection may change."""
    if not board.is_plain:
        raise BoardError("unique is for plain sizes: given or blocked squares break the symmetry")


def _square_numbers(pairs: Any, n: int) -> array[int]:
    if isinstance(pairs, str | bytes) or not isinstance(pairs, Iterable):
        raise TypeError(f"squares must be (row, column) pairs, not {type(pairs).__name__}")
    if _is_array_of_pairs(pairs):
        from regine.rules import bulk

        return bulk.square_numbers(pairs, n)  # type: ignore[arg-type]
    return array("q", sorted({_square_number(pair, n) for pair in pairs}))


def _is_array_of_pairs(pairs: Any) -> bool:
    is_array = type(pairs).__name__ == "ndarray"  # Asking NumPy would import it.
    return is_array and pairs.dtype.kind in "iu" and pairs.shape[1:] == (2,)


def _square_number(pair: Any, n: int) -> int:
    is_sequence = hasattr(pair, "__iter__") and not isinstance(pair, (str, bytes))
    coordinates = tuple(pair) if is_sequence else ()
    if len(coordinates) != 2:
        raise BoardError(f"a square is a (row, column) pair, not {reprlib.repr(pair)}")
    row, column = coordinates
    if type(row) is not int or type(column) is not int:
        row, column = as_integer(row, "a row"), as_integer(column, "a column")
    if not (0 <= row < n and 0 <= column < n):
        raise BoardError(f"({row}, {column}) is off the {n}x{n} board")
    return row * n + column
