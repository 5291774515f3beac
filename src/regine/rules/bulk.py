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
    numbers = pairs[:, 0].astype(np.int64) * n + pairs[:, 1].astype(np.int64)
    if not (numbers[1:] > numbers[:-1]).all():
        numbers = np.unique(numbers)
    result = array("q")
    result.frombytes(numbers.view(np.uint8).data)
    return result


def count_pairs(squares: "array[int]", n: int) -> int:
    """How many pairs of queens share a line."""
    crowds = (np.bincount(numbers) for _, numbers in _line_numbers(squares, n))
    return sum((int(crowd @ crowd) - len(squares)) // 2 for crowd in crowds)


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
    rows, columns = (part.astype(np.int32) for part in np.divmod(np.asarray(squares), n))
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
