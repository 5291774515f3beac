"""Which queens share a line, in plain Python. `regine.rules.bulk` is tested against this."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import starmap
from math import comb
from typing import Any, Literal, NamedTuple, TypeAlias

Square: TypeAlias = tuple[int, int]
Direction: TypeAlias = Literal["row", "column", "diagonal", "antidiagonal"]

# For each kind of line, a number that all of a line's squares share. They take arrays too.
LINE_NUMBERS: dict[Direction, Callable[[Any, Any], Any]] = {
    "row": lambda row, column: row,
    "column": lambda row, column: column,
    "diagonal": lambda row, column: row - column,
    "antidiagonal": lambda row, column: row + column,
}


class Conflict(NamedTuple):
    """Two queens that attack each other, and the kind of line that they share.

    >>> import regine
    >>> regine.check([0, 2, 1]).conflicts
    [Conflict(first=(1, 2), second=(2, 1), line='antidiagonal')]
    """

    first: Square
    second: Square
    line: Direction


def count_pairs(queens: Sequence[Square]) -> int:
    """How many pairs of queens share a line."""
    crowds = (Counter(number(*queen) for queen in queens) for number in LINE_NUMBERS.values())
    return sum(comb(crowd, 2) for lines in crowds for crowd in lines.values() if crowd > 1)


def count_pairs_in_columns(columns: Sequence[int]) -> int:
    """The same, but quicker, for the column of each row's queen. All must be on the board."""
    n = len(columns)
    on_column, on_diagonal, on_antidiagonal = [0] * n, [0] * (2 * n), [0] * (2 * n)
    pairs = 0
    for row, column in enumerate(columns):
        diagonal, antidiagonal = n + row - column, row + column
        pairs += on_column[column] + on_diagonal[diagonal] + on_antidiagonal[antidiagonal]
        on_column[column] += 1
        on_diagonal[diagonal] += 1
        on_antidiagonal[antidiagonal] += 1
    return pairs


def shared_lines(queens: Sequence[Square]) -> list[Direction]:
    """The kinds of line that hold more than one queen."""
    return [
        line
        for line, number in LINE_NUMBERS.items()
        if len(set(starmap(number, queens))) < len(queens)
    ]


def conflicts(queens: Sequence[Square]) -> Iterator[Conflict]:
    """The attacking pairs among sorted queens, in order."""
    return merge(*(_conflicts_along(line, queens) for line in LINE_NUMBERS))


def _conflicts_along(line: Direction, queens: Sequence[Square]) -> Iterator[Conflict]:
    numbers = [LINE_NUMBERS[line](*queen) for queen in queens]
    if len(set(numbers)) == len(numbers):
        return
    waiting: defaultdict[int, deque[Square]] = defaultdict(deque)
    for number, queen in zip(numbers, queens, strict=True):
        waiting[number].append(queen)
    for number in numbers:
        first = waiting[number].popleft()
        yield from (Conflict(first, second, line) for second in waiting[number])


def with_article(line: Direction) -> str:
    return f"{'an' if line == 'antidiagonal' else 'a'} {line}"
