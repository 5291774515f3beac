"""A compiler or a card can be wrong, so a card must agree with plain Python before it is used."""

from collections.abc import Callable
from functools import cache
from operator import mul
from random import Random

import numpy as np

from regine.board import Board
from regine.counting.methods.colours import plain
from regine.counting.methods.colours.gpu.bands import Tuning, count_layout
from regine.counting.methods.colours.gpu.cuda import Stream
from regine.counting.methods.colours.gpu.lines import colours_of, whole_lines
from regine.counting.methods.colours.layouts import Layout, layout_of
from regine.counting.methods.colours.units import (
    Block,
    Necklaces,
    images,
    interleave,
    rings,
)
from regine.counting.plan import Stop
from regine.rules.attacks import Square
from regine.rules.open_squares import open_columns
from regine.solving.formula import by_formula

# The second gives these small units what large ones get: many warps, and many bands.
TUNINGS = Tuning(warps=1), Tuning(warps=8, nodes_a_launch=40)
# How many of a colour's queens are free in the even columns, and in the odd ones. The first case
# has many roots for the warps to share, and the second many cells in a line.
FREE_QUEENS = (5, 2), (1, 5)
TRIED_LINES = 8


def is_right(stream: Stream) -> bool:
    return all(
        count_layout(stream, layout_of(board, unit), Stop(), tuning) == expected
        for board, unit, expected in _cases()
        for tuning in TUNINGS
    )


def is_right_at_size(stream: Stream, n: int, warps: int) -> bool:
    """Try lines as long as those of a real count. `is_right` has already tried the short ones."""
    if n <= max(board.n for board, _, _ in _cases()):
        return True
    for layout, (black, white) in (_case_of_size(n, free) for free in FREE_QUEENS):
        with stream.current():
            made = [whole_lines(stream, colour, warps).tolist() for colour in colours_of(layout)]
        total = count_layout(stream, layout, Stop(), Tuning(warps))
        if made != [black, white] or total != sum(map(mul, black, white)):
            return False
    return True


@cache
def _case_of_size(n: int, free_queens: tuple[int, int]) -> tuple[Layout, list[list[int]]]:
    """A few lines of a board whose other queens are given, and each colour's cells in them.

    The given queens' diagonals are left open. Otherwise nearly every cell would be 0.
    """
    queens = Random(n).sample(list(enumerate(by_formula(n))), n)
    black, white = ([q for q in queens if sum(q) % 2 == colour] for colour in range(2))
    free: list[list[Square]] = [[], []]
    for own, chosen in zip((black, white), free, strict=True):
        for parity, size in enumerate(free_queens):
            chosen += [queen for queen in own if queen[1] % 2 == parity][:size]
    board = Board(n, set(queens).difference(*free))
    evens, odds = (sum(1 << row // 2 for row, _ in black if row % 2 == side) for side in range(2))
    layout = layout_of(board, Block([evens], [odds])).band(0, TRIED_LINES)
    columns, cells = sum(1 << column for _, column in free[0] + free[1]), list[list[int]]()
    for colour, own in enumerate(free):
        xs, ys = (sets.columns[:, colour].tolist() for sets in (layout.xs, layout.ys))
        rows = {row for row, _ in own}
        tables = {
            x: plain.table([columns & interleave(x, 2**16 - 1)] * n, rows, colour) for x in xs
        }
        cells.append([tables[x][interleave(x, y)] for x in xs for y in ys])
    return layout._replace(open_squares=np.full(n, columns, np.int64)), cells


@cache
def _cases() -> list[tuple[Board, Block | Necklaces, int]]:
    """Units with their subtotals: one that uses every symmetry, and two that use none."""
    even, necklaces = Board(12), Necklaces({0b1101111: 48}, rank=1)
    blocks = [
        (Board(13, [(1, 4)], [(7, 7)]), Block([0b0111100], [0b011100, 0b101100])),
        (Board(15, blocked=[(3, 5), (8, 8)]), Block([0b11100011], [0b1100011])),
    ]
    return [
        (even, necklaces, _count_necklaces(even, necklaces)),
        *((board, block, _count_block(board, block)) for board, block in blocks),
    ]


def _count_block(board: Board, block: Block) -> int:
    row_sets = (interleave(even, odd) for even in block.evens for odd in block.odds)
    return sum(_solutions(board, rows, lambda columns: 1) for rows in row_sets)


def _count_necklaces(board: Board, necklaces: Necklaces) -> int:
    """For a unit whose colours have equally many queens."""
    ranks = {
        half: rank for rank, ring in enumerate(rings(board.n // 2, board.n // 4)) for half in ring
    }
    highest = {interleave(x, y): max(ranks[x], ranks[y]) for x in ranks for y in ranks}

    def weight(columns: int) -> int:
        return (highest[columns] <= necklaces.rank) + (highest[columns] < necklaces.rank)

    orbits = (images(leader, board.n) for leader in necklaces.sizes)
    return sum(_solutions(board, rows, weight) for orbit in orbits for rows in orbit)


def _solutions(board: Board, black_rows: int, weight: Callable[[int], int]) -> int:
    """The solutions with these black rows, each weighted by its black columns."""
    n, squares = board.n, open_columns(board)
    rows = {row for row in range(n) if black_rows >> row & 1}
    black = plain.table(squares, rows, plain.BLACK)
    white = plain.table(squares, set(range(n)) - rows, plain.WHITE)
    return sum(weight(c) * ways * white[c ^ (2**n - 1)] for c, ways in black.items())
