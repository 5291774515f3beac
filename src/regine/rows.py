"""Boards as rows of columns: in a 2-D array, a DataFrame, or several of those, as `batches` yields.

They are told by their attributes, since asking NumPy or pandas would import them.
"""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from regine.board import Board
from regine.errors import BoardError
from regine.support.arguments import as_integer
from regine.writing.formats import file_letters

NO_QUEEN = -1
_CELLS_AT_ONCE = 1 << 16  # As Python's lists, a large array would take many times its memory.
_MATRIX = (
    "a square of 0s and 1s is the matrix of one board, not rows of columns:"
    " give Board(len(matrix), numpy.argwhere(matrix))"
)


class Array(Protocol):
    """A NumPy array or a pandas Series, neither of which is a Sequence to a type checker."""

    def __len__(self) -> int: ...
    def tolist(self) -> Any: ...


class Frame(Protocol):
    """A DataFrame."""

    @property
    def columns(self) -> Any: ...
    def to_numpy(self) -> Any: ...


def is_table(value: object) -> bool:
    return getattr(value, "ndim", None) == 2


def each_row(boards: Any) -> Iterator[Any]:
    """The items of an iterable, with every table replaced by its rows.

    >>> import regine
    >>> list(each_row(regine.batches(4)))
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    """
    if isinstance(boards, list | tuple) and _is_a_matrix(boards):
        raise BoardError(_MATRIX)
    for item in [boards] if is_table(boards) else boards:
        if is_table(item):
            yield from _rows_of(item)
        else:
            yield item


def board_of_columns(columns: Sequence[Any]) -> Board:
    """The board with a queen in each of these columns, from the top. None or -1 is no queen."""
    numbers = (NO_QUEEN if column is None else as_integer(column, "a column") for column in columns)
    return Board(len(columns), (queen for queen in enumerate(numbers) if queen[1] != NO_QUEEN))


def is_row(value: object) -> bool:
    """Whether this could be the columns of one board."""
    is_sequence = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    return is_sequence or getattr(value, "ndim", None) == 1


def is_gap(value: object) -> bool:
    """Whether this is NaN or `pandas.NA`."""
    return str(value) in ("nan", "<NA>")


def _is_a_matrix(rows: Sequence[Any]) -> bool:
    is_square = len(rows) > 2 and all(is_row(row) and len(row) == len(rows) for row in rows)
    return is_square and all(
        str(cell) in ("0", "1", "0.0", "1.0", "False", "True") for row in rows for cell in row
    )


def _rows_of(table: Any) -> Iterator[list[Any]]:
    if hasattr(table, "columns"):
        _require_numbered(list(table.columns))
        table = table.to_numpy()
    height, width = table.shape
    if height == width > 2 and table.dtype.kind in "biuf" and ((table == 0) | (table == 1)).all():
        raise BoardError(_MATRIX)
    if table.dtype.kind not in "iu":
        _require_integers(table.tolist())
    step = _CELLS_AT_ONCE // (width + 1) + 1
    for start in range(0, height, step):
        yield from table[start : start + step].tolist()


def _require_numbered(labels: Sequence[object]) -> None:
    """Only the labels can show that a column is an id, or that the columns are out of order."""
    names = [str(label) for label in labels]
    if names == [file_letters(place) for place in range(len(names))]:
        return
    stems = [re.sub("[0-9]+", "#", name) for name in names]
    [(usual, _)] = Counter(stems).most_common(1)
    strays = [
        name for name, stem in zip(names, stems, strict=True) if stem != usual or "#" not in stem
    ]
    if not strays:
        numbers = [int("".join(re.findall("[0-9]", name)) or 0) for name in names]
        in_order = enumerate(numbers, start=int(numbers[0] == 1))
        strays = [
            name for name, (due, number) in zip(names, in_order, strict=True) if number != due
        ]
    if strays:
        raise BoardError(
            f"cannot take the column {reprlib.repr(strays[0])} for a row of the board:"
            " keep only columns that are numbered in order, such as row_0, row_1, ..."
        )


def _require_integers(rows: Iterable[list[Any]]) -> None:
    """A gap is named first, since one NaN makes floats of all the numbers beside it."""
    kind = None
    for number, row in enumerate(rows, 1):
        for cell in row:
            if is_gap(cell):  # It may as well pad a smaller board.
                raise BoardError(
                    f"board {number:,} has a missing value: use integers, and -1 for no queen"
                )
            if cell is not None and (isinstance(cell, bool) or not hasattr(cell, "__index__")):
                kind = kind or type(cell).__name__
    if kind:
        raise TypeError(f"a table of boards must hold integers, not {kind}")
