"""Make one colour's tables on a card. A line of a table is its cells for one x."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regine.counting.methods.colours.gpu.cuda import (
    DEPTH_SHIFT,
    PILED_ROWS,
    WARP_BYTES,
    CardArray,
    Stream,
)
from regine.counting.methods.colours.layouts import Integers, Layout, nearest_first

MOST_WARPS = 32  # Of a block.
ROOTS_A_WARP = 12  # With fewer, some warps of a block would finish long before the others.


class Tuning(NamedTuple):
    cells_a_warp: int = 1024
    """A longer line leaves room for fewer blocks, so each of them needs more warps."""
    nodes_a_processor: float = 1e8
    """In one launch. It keeps the launch short, for Ctrl-C and for a card that drives a display."""


def line_bytes(n: int) -> int:
    """The shared memory of a line: a cell for each set of odd columns but the last, and a spare."""
    return 4 * (2 ** (n // 2 - 1) + 1) if n > 1 else 0


def fits_the_kernel(layout: Layout) -> bool:
    """Each colour needs a queen in the odd columns, and more rows than there are piles."""
    lists, trees = layout.row_sets.list_rows[0], layout.row_sets.tree_rows[0]
    return bool(trees.all() and np.bitwise_count(lists | trees).min() > PILED_ROWS)


class Colour:
    """One colour's part in a unit, on a card."""

    def __init__(self, stream: Stream, layout: Layout, number: int, tuning: Tuning) -> None:
        n = len(layout.open_squares)
        lists, trees, self.table_of_row_set = layout.row_sets.tables(number)
        rows = _rows(layout.open_squares, lists, trees)
        self.tables, self._depth, _ = rows.shape
        self._stream, self._mask = stream, 2 ** (n // 2 - 1) - 1
        self._rows = stream.upload(rows)
        self._xs = stream.upload(_xs(layout, number))
        self._cell_numbers = stream.upload(~layout.ys.columns[:, number] & self._mask)

        most_warps = min((stream.card.shared_bytes - line_bytes(n)) // WARP_BYTES, MOST_WARPS)
        self._warps = min(max((self._mask + 1) // tuning.cells_a_warp, 1), most_warps)
        self._shared_bytes = self._warps * WARP_BYTES + line_bytes(n)

        listed = int(lists[0]).bit_count()
        open_counts = tuple(np.bitwise_count(rows[:, :, 3]).max(axis=0).tolist())
        free_columns = (int(sets.columns[0].sum()).bit_count() for sets in (layout.xs, layout.ys))
        nodes = _nodes_of_a_line(n, listed, open_counts, *free_columns)
        self._root_depth = self._depth_of_enough_roots(listed)
        nodes_a_launch = stream.card.processors * tuning.nodes_a_processor
        self.widest_band = max(int(nodes_a_launch / (nodes * self.tables)), 1)

    def make_lines(self, first: int, limit: int, lines: CardArray) -> None:
        """Start to fill `lines`, which is indexed by table, x and y, for a run of the x."""
        stream, xs = self._stream, (self._xs[0, first:limit], self._xs[1, first:limit])
        shape = (limit - first, self.tables), self._warps, self._shared_bytes
        tables = self._rows, self._depth, self._root_depth
        cells = self._cell_numbers, len(self._cell_numbers), self._mask, lines
        stream.launch(stream.card.make_lines, *shape, *tables, *xs, *cells)

    def _depth_of_enough_roots(self, listed: int) -> int:
        """Roots place queens in the even columns only, and leave the stack at least a row."""
        deepest = min(listed, self._depth - PILED_ROWS - 1)
        depth, roots = 0, 1
        while self._warps > 1 and roots < ROOTS_A_WARP * self._warps and depth < deepest:
            roots *= listed - depth
            depth += 1
        return depth


def _rows(open_squares: Integers, lists: Integers, trees: Integers) -> Integers:
    """The kernel's `Row` for each table and depth: the rows of even columns, then those of odd."""
    n = len(open_squares)
    evens, odds = nearest_first(lists, lists, n), nearest_first(trees, lists, n)
    order, listed = np.concatenate([evens, odds], axis=1), evens.shape[1]
    parity = (np.arange(order.shape[1]) >= listed).astype(np.int64)
    rows = np.zeros((*order.shape, 4), np.int64)
    turns, gain, opens = rows[:, :, :2], rows[:, :, 2], rows[:, :, 3]
    # These are the diagonals of each row's first square. A turn is the step from the row before.
    turns[:, :, 0], turns[:, :, 1] = (order + parity) >> 1, (n + parity - order) >> 1
    turns[:, 1:] -= turns[:, :-1]
    turns %= 32
    gain[:, 1:] = 1 << DEPTH_SHIFT
    gain[:, listed] += (1 << n // 2) - 1
    opens[:] = _open_halves(tuple(open_squares.tolist()))[order, parity]
    return rows


@lru_cache(maxsize=4)
def _open_halves(open_squares: tuple[int, ...]) -> Integers:
    """For each row, a mask of its open squares in the even columns, and one for the odd."""
    places = np.arange(len(open_squares) // 2 + 1)
    bits = np.array(open_squares)[:, None, None] >> (2 * places + np.array([[0], [1]])) & 1
    return np.asarray(bits @ (1 << places))


def _xs(layout: Layout, colour: int) -> Integers:
    """Each x, and below it the same with column n for column 0, or 0 where there is none."""
    n, xs = len(layout.open_squares), layout.xs.columns[:, colour]
    has_second = xs & 1 & layout.open_squares[0] >> n
    return np.stack([xs, has_second * (xs ^ 1 | 1 << n // 2)])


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
