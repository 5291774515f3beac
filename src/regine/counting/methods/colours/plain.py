"""The colour split in plain Python: the reference for the kernels."""

from collections import Counter
from itertools import combinations

from regine.board import Board
from regine.rules.open_squares import open_columns

BLACK, WHITE = 0, 1


def count_by_colours(board: Board) -> int:
    """Queens of different colours share no diagonal, so they need only share out the lines."""
    n, total, squares = board.n, 0, open_columns(board)
    for size in range(n + 1):
        for black_rows in combinations(range(n), size):
            # Black queens in odd rows take odd columns, and white ones in even rows take the rest.
            if sum(1 if row % 2 else -1 for row in black_rows) == -(n % 2):
                black = table(squares, set(black_rows), BLACK)
                white = table(squares, set(range(n)).difference(black_rows), WHITE)
                total += sum(ways * white[columns ^ (2**n - 1)] for columns, ways in black.items())
    return total


def table(open_squares: list[int], rows: set[int], colour: int) -> Counter[int]:
    """For each set of columns, in how many ways queens of one colour fill it and the rows."""
    n, placements = len(open_squares), [0]
    for row in sorted(rows, key=lambda row: abs(2 * row - n)):  # Central rows prune the most.
        columns = (c for c in range((row + colour) % 2, n, 2) if open_squares[row] >> c & 1)
        queens = [1 << c | 1 << (n + row + c) | 1 << (4 * n + row - c) for c in columns]
        placements = [lines | new for lines in placements for new in queens if not lines & new]
    return Counter(lines & (2**n - 1) for lines in placements)
