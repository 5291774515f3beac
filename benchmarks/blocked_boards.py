"""Seeded boards on which a search in row order grinds."""

from collections.abc import Iterator
from itertools import product
from random import Random

from regine import Board, solve


def impossible_boards(n: int, rng: Random) -> Iterator[tuple[str, Board]]:
    """Boards that have no solution for a simple reason, each with that reason."""
    squares = list(product(range(n), repeat=2))
    line, rows, columns = rng.randrange(n), rng.sample(range(n), n // 2), rng.sample(range(n), n)
    reasons = {
        "the last row": lambda row, column: row == n - 1,
        "a column": lambda row, column: column == line,
        "the light squares": lambda row, column: (row + column) % 2 == 0,
        "the dark squares": lambda row, column: (row + column) % 2 == 1,
        "3 rows, 2 columns": lambda row, column: row in rows[:3] and column not in columns[:2],
        "half the rows, too few columns": lambda row, column: (
            row in rows and column not in columns[: len(rows) - 1]
        ),
    }
    for reason, is_blocked in reasons.items():
        yield reason, Board(n, [], [square for square in squares if is_blocked(*square)])


def planted_board(n: int, share_blocked: float, planted: int, rng: Random) -> Board:
    """Squares are blocked at random, except those of a few random solutions."""
    solutions = [solve(n, seed=rng.getrandbits(32)) for _ in range(planted)]
    spared = {square for columns in solutions for square in enumerate(columns)}
    others = sorted(set(product(range(n), repeat=2)) - spared)
    return Board(n, [], rng.sample(others, round(share_blocked * n * n)))
