"""NumPy versions of a board's work, for boards with very many queens.

Squares come as their numbers, `row * n + column`, in ascending order.
"""

from array import array
from collections.abc import Iterator
from heapq import merge
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.errors import BoardError
from regine.rules.attacks import LINE_NUMBERS, Conflict, Direction

Numbers: TypeAlias = NDArray[np.integer[Any]]


def square_numbers(pairs: Numbers, n: int) -> "array[int]":
    """The distinct numbers of the squares in an array of shape (k, 2)."""
    if pairs.size and not 0 <= pairs.min() <= pairs.max() < n:
        row, column = pairs[((pairs < 0) | (pairs >= n)).any(axis=1).argmax()]
        raise BoardError(f"({row}, {column}) is off the {n}x{n} board")
    result = array("q", [0]) * len(pairs)
    numbers = np.asarray(result)  # Filled in place: fresh memory costs more than the arithmetic.
    np.multiply(pairs[:, 0], n, out=numbers, dtype=np.int64)
    np.add(numbers, pairs[:, 1], out=numbers, dtype=np.int64)
    is_ascending = (numbers[1:] > numbers[:-1]).all()
    return result if is_ascending else array("q", np.unique(numbers).tobytes())


def count_pairs(squares: "array[int]", n: int) -> int:
    """How many pairs of queens share a line."""
    lines = (numbers for _, numbers in _line_numbers(squares, n))
    crowds = map(np.bincount, filter(_has_repeats, lines))
    return sum((int(crowd @ crowd) - len(squares)) // 2 for crowd in crowds)


def _has_repeats(numbers: Numbers) -> bool:
    """Several times quicker than counting, so a solution is judged the sooner."""
    is_used = np.zeros(numbers.max() + 1, np.bool_)
    is_used[numbers] = True
    return bool(np.count_nonzero(is_used) < len(numbers))


def conflicts(squares: "array[int]", n: int) -> Iterator[Conflict]:
    """The attacking pairs, in order."""
    return merge(
        *(
            _conflicts_along(line, _next_on_line(numbers), squares, n)
            for line, numbers in _line_numbers(squares, n)
        )
    )


def _line_numbers(squares: "array[int]", n: int) -> Iterator[tuple[Direction, Numbers]]:
    """For each kind of line, a small natural number for the line of each queen."""
    rows, columns = np.empty((2, len(squares)), np.int32)
    np.divmod(np.asarray(squares), n, out=(rows, columns))
    for line, number in LINE_NUMBERS.items():
        numbers = number(rows, columns)
        if n > 4 * len(squares):  # A table of every line would dwarf the input.
            yield line, np.unique(numbers, return_inverse=True)[1]
        else:
            yield line, numbers - numbers.min()


def _next_on_line(numbers: Numbers) -> Numbers:
    """For each queen, the index of the next one on her line, or 0 if she is the last."""
    crowded = np.flatnonzero((np.bincount(numbers) > 1)[numbers])
    by_line = crowded[np.argsort(numbers[crowded], kind="stable")]
    earlier, later = by_line[:-1], by_line[1:]
    together = numbers[earlier] == numbers[later]
    following = np.zeros(len(numbers), np.int32)
    following[earlier[together]] = later[together]
    return following


def _conflicts_along(
    line: Direction, following: Numbers, squares: "array[int]", n: int
) -> Iterator[Conflict]:
    for first in np.flatnonzero(following):
        second = first
        while second := following[second]:
            yield Conflict(divmod(squares[first], n), divmod(squares[second], n), line)
