"""Slow, obviously right references that the fast paths are compared with."""

from functools import cache
from itertools import combinations


def attack(first, second):
    (row, column), (other_row, other_column) = first, second
    down, across = abs(row - other_row), abs(column - other_column)
    return down == 0 or across == 0 or down == across


def is_solution(columns):
    queens = list(enumerate(columns))
    return sorted(columns) == list(range(len(columns))) and not any(
        attack(queen, other) for i, queen in enumerate(queens) for other in queens[:i]
    )


@cache
def all_solutions(n):
    """Every solution, as a tuple of columns, in lexicographic order."""
    placements = [()]
    for row in range(n):
        placements = [
            (*columns, column)
            for columns in placements
            for column in range(n)
            if not any(attack((row, column), queen) for queen in enumerate(columns))
        ]
    return placements


def solutions(n, queens=(), blocked=()):
    """The solutions that hold every given queen and no blocked square."""
    return [
        columns
        for columns in all_solutions(n)
        if all(columns[row] == column for row, column in queens)
        and all(columns[row] != column for row, column in blocked)
    ]


def count_completions(n, queens):
    """Unlike `solutions`, this does not list the empty board's first, so n may be larger."""
    row = min(set(range(n)) - {row for row, _ in queens}, default=None)
    if row is None:
        return 1
    safe = [c for c in range(n) if not any(attack((row, c), queen) for queen in queens)]
    return sum(count_completions(n, [*queens, (row, column)]) for column in safe)


def attacking_pairs(queens):
    return sum(attack(*pair) for pair in combinations(queens, 2))


def rotated(columns):
    """A quarter turn clockwise."""
    n = len(columns)
    return tuple(n - 1 - columns.index(row) for row in range(n))


def orbit(columns):
    images = set()
    for _ in range(4):
        columns = rotated(columns)
        images |= {columns, columns[::-1]}
    return images


def unique_solutions(n):
    return [columns for columns in all_solutions(n) if columns == min(orbit(columns))]
