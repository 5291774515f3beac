"""Make one colour's tables on a card. A line of a table is its cells for one x."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regine.counting.methods.colours.gpu.cuda import (
    DEPTH_SHIFT,
    PILED_ROWS,
    WARP_BYTES,
    CardArray,
    Stream,
)
from regine.counting.methods.colours.layouts import Integers, Layout, nearest_first

ROOTS_A_WARP = 12  # With fewer, some warps of a block would finish long before the others.


def block_bytes(n: int, warps: int) -> int:
    """A block's shared memory: its warps' piles, a cell for each `cell_mask`, and a spare cell."""
    return warps * WARP_BYTES + 4 * (cell_mask(n) + 2)


def cell_mask(n: int) -> int:
    """A cell's number has a bit for each odd column but the last."""
    return (1 << max(n // 2 - 1, 0)) - 1


def fits_the_kernel(layout: Layout) -> bool:
    """Each colour needs a queen in the odd columns, and more rows than there are piles."""
    lists, trees = layout.row_sets.list_rows[0], layout.row_sets.tree_rows[0]
    return bool(trees.all() and np.bitwise_count(lists | trees).min() > PILED_ROWS)


class Colour(NamedTuple):
    """One colour's part in a unit."""

    n: int
    tables: int
    depth: int  # The rows of a table.
    listed: int  # How many of them have their queens in the even columns.
    nodes: float  # Roughly how many the kernel visits for one x, in all the tables.
    table_of_row_set: Integers
    arrays: Sequence[CardArray]  # What the kernel reads. They are NumPy's until they are sent.

    def make_lines(self, stream: Stream, warps: int, xs: slice, lines: CardArray) -> None:
        """Start to fill `lines`, which is indexed by table, x and y, for a run of the x."""
        rows, first_xs, second_xs, cell_numbers = self.arrays
        shape = (xs.stop - xs.start, self.tables), warps, block_bytes(self.n, warps)
        trees = rows, self.depth, self._depth_of_enough_roots(warps), first_xs[xs], second_xs[xs]
        cells = cell_numbers, len(cell_numbers), cell_mask(self.n), lines
        stream.launch(stream.card.make_lines, *shape, *trees, *cells)

    def _depth_of_enough_roots(self, warps: int) -> int:
        """Roots place queens in the even columns only, and leave the stack at least a row."""
        deepest = min(self.listed, self.depth - PILED_ROWS - 1)
        depth, roots = 0, 1
        while warps > 1 and roots < ROOTS_A_WARP * warps and depth < deepest:
            roots *= self.listed - depth
            depth += 1
        return depth


def colours_of(layout: Layout) -> list[Colour]:
    n, colours = len(layout.open_squares), []
    free_columns = [int(sets.columns[0].sum()).bit_count() for sets in (layout.xs, layout.ys)]
    for number in range(2):
        lists, trees, table_of_row_set = layout.row_sets.tables(number)
        rows, listed = _rows(layout.open_squares, lists, trees), int(lists[0]).bit_count()
        tables, depth, _ = rows.shape
        open_counts = tuple(np.bitwise_count(rows[:, :, 3]).max(axis=0).tolist())
        nodes = tables * _nodes_of_a_line(n, listed, open_counts, *free_columns)
        arrays = rows, *_xs(layout, number), ~layout.ys.columns[:, number] & cell_mask(n)
        colours.append(Colour(n, tables, depth, listed, nodes, table_of_row_set, arrays))
    return colours


def whole_lines(stream: Stream, colour: Colour, warps: int) -> NDArray[np.uint32]:
    """The cells of all the colour's tables, fetched from the card to be checked."""
    _, xs, _, ys = arrays = stream.upload(*colour.arrays)
    cells = stream.cells[: colour.tables * len(xs) * len(ys)]
    colour._replace(arrays=arrays).make_lines(stream, warps, slice(0, len(xs)), cells)
    return stream.download(cells)


def _rows(open_squares: Integers, lists: Integers, trees: Integers) -> NDArray[np.uint32]:
    """The kernel's `Row` for each table and depth: the rows of even columns, then those of odd."""
    n = len(open_squares)
    half_rows = nearest_first(lists, n, lists, trees)
    half_rows[:, int(lists[0]).bit_count() :] += n
    before = np.full_like(half_rows, -1)
    before[:, 1:] = half_rows[:, :-1]
    return _steps(tuple(open_squares.tolist())).take(2 * n * before + half_rows, axis=0)


@lru_cache(maxsize=4)
def _steps(open_squares: tuple[int, ...]) -> NDArray[np.uint32]:
    """The `Row` for each step from one half row to another, and last for each first step.

    Half row r is the even columns of row r, and half row n + r its odd columns.
    """
    n = len(open_squares)
    parity, row = np.divmod(np.arange(2 * n), n)
    steps = np.zeros((2 * n + 1, 2 * n, 4), np.int64)
    rising_turn, falling_turn, gain, opens = steps.transpose(2, 0, 1)
    # A turn leads from the diagonal of one half row's first square to that of the other's.
    for turn, first in (rising_turn, (row + parity) >> 1), (falling_turn, (n + parity - row) >> 1):
        turn[:] = (first - np.append(first, 0)[:, None]) % 32
    gain[:-1] = 1 << DEPTH_SHIFT
    gain += (parity > np.append(parity, 0)[:, None]) * ((1 << n // 2) - 1)
    places = np.arange(n // 2 + 1)
    opens[:] = (np.array(open_squares)[row, None] >> (2 * places + parity[:, None]) & 1) @ (
        1 << places
    )
    return steps.reshape(-1, 4).astype(np.uint32)


def _xs(layout: Layout, colour: int) -> tuple[Integers, Integers]:
    """Each x, and the same with column n for column 0, or 0 where there is none."""
    n, xs = len(layout.open_squares), layout.xs.columns[:, colour]
    has_second = xs & (layout.open_squares[0] >> n)
    return xs, has_second * (xs ^ (1 | 1 << n // 2))


@lru_cache(maxsize=256)
def _nodes_of_a_line(
    n: int, listed: int, open_counts: tuple[int, ...], free_evens: int, free_odds: int
) -> float:
    """A rough size of the tree. A queen takes one of about 3n/4 diagonals each way."""
    nodes = level = 1.0
    for depth, open_count in enumerate(open_counts):
        if depth < listed:
            columns = (listed - depth) * min(open_count / free_evens, 1)
        else:
            columns = (free_odds + listed - depth) * open_count / free_odds
        level *= columns * max(1 - depth / (0.75 * n), 0) ** 2
        nodes += level
    return nodes
