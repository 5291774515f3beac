"""A solution: the column of each row's queen."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import total_ordering
from typing import Any, SupportsIndex, overload

from regine.board import Board
from regine.errors import BoardError, InputError
from regine.rules import symmetry
from regine.rules.attacks import with_article
from regine.support.arguments import as_integer
from regine.writing.formats import FORMATS
from regine.writing.streaming import solution_pieces

LARGEST_SHOWN = 64  # Of a larger solution, `str` shows only the two ends.
LARGEST_REPR = 1000


@total_ordering
class Solution(Sequence[int]):
    """The column of each row's queen. It compares and hashes like the tuple of its columns.

    Columns that are no solution raise `BoardError`. `format` takes any name that `--format` takes.

    >>> import regine
    >>> solution = regine.Solution([1, 3, 0, 2])
    >>> solution[0], solution == (1, 3, 0, 2)
    (1, True)
    >>> f"{solution:squares}"
    'b4 d3 a2 c1'
    """

    __slots__ = ("_columns",)
    _columns: Sequence[int]  # A huge solution keeps a read-only memoryview of 32-bit integers.

    def __init__(self, columns: Iterable[SupportsIndex]) -> None:
        self._columns = tuple(as_integer(column, "a column") for column in columns)
        for first, second, line in Board(len(self), enumerate(self)).conflicts(limit=1):
            raise BoardError(f"not a solution: {first} and {second} share {with_article(line)}")

    @classmethod
    def _trusted(cls, columns: Sequence[int]) -> Solution:
        """Wrap, without checking or copying, columns that nobody else can change."""
        solution = cls.__new__(cls)
        solution._columns = columns
        return solution

    def orbit(self) -> tuple[Solution, ...]:
        """The different solutions that rotation and reflection make of this one, in order."""
        return tuple(map(self._trusted, sorted(set(symmetry.images(self)))))

    def canonical(self) -> Solution:
        """The lexicographically least solution of the orbit."""
        return self._trusted(min(symmetry.images(self)))

    @overload
    def __getitem__(self, row: int) -> int: ...
    @overload
    def __getitem__(self, row: slice) -> tuple[int, ...]: ...
    def __getitem__(self, row: int | slice) -> int | tuple[int, ...]:
        return tuple(self._columns[row]) if isinstance(row, slice) else self._columns[row]

    def __len__(self) -> int:
        return len(self._columns)

    def __iter__(self) -> Iterator[int]:
        return iter(self._columns)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __lt__(self, other: Solution | tuple[int, ...]) -> bool:
        if not isinstance(other, Solution | tuple):
            return NotImplemented
        for column, other_column in zip(self, other, strict=False):
            if column != other_column:
                return column < other_column
        return len(self) < len(other)

    def __hash__(self) -> int:
        return hash(tuple(self._columns))

    def __reduce__(self) -> tuple[Any, ...]:
        columns = self._columns
        if isinstance(columns, memoryview):  # It cannot be pickled.
            columns = array(columns.format, columns.tobytes())
        return self._trusted, (columns,)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        if isinstance(self._columns, memoryview | array):
            return np.array(memoryview(self._columns).toreadonly(), dtype, copy=copy)
        return np.array(self._columns, np.int32 if dtype is None else dtype, copy=copy)

    def __format__(self, form: str) -> str:
        """What `regine solve --format` writes, without the line ends that close it."""
        if not form:
            return str(self)
        if form not in FORMATS:
            raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {form!r}")
        return b"".join(solution_pieces(self, form)).decode().rstrip("\n")

    def __repr__(self) -> str:
        return f"Solution({list(self)})" if len(self) <= LARGEST_REPR else self._summary()

    def _repr_svg_(self) -> str | None:
        from regine.drawing import notebook_svg

        return notebook_svg(self)

    def __str__(self) -> str:
        n = len(self)
        if not 0 < n <= LARGEST_SHOWN:
            return self._summary() if n else repr(self)
        return "\n".join(". " * column + "Q" + " ." * (n - 1 - column) for column in self)

    def _summary(self) -> str:
        first, last = (", ".join(map(str, end)) for end in (self[:3], self[-3:]))
        return f"<Solution of size {len(self):,}: {first}, ..., {last}>"
