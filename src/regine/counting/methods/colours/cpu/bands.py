"""Count a unit, a band of its x at a time."""

from collections.abc import Iterator
from operator import mul

import numpy as np

from regine.board import Board
from regine.compiled.lanes import Words
from regine.compiled.trials import trial
from regine.counting.methods.colours import plain
from regine.counting.methods.colours.cpu.dense import FULL_CELL, TILE, cell_order
from regine.counting.methods.colours.cpu.products import sum_products, sum_wide_products
from regine.counting.methods.colours.cpu.schedule import schedule
from regine.counting.methods.colours.cpu.tables import (
    CROWDED,
    ROOMY,
    Colour,
    best_tally,
    make_tables,
    make_wide_tables,
)
from regine.counting.methods.colours.layouts import (
    Layout,
    layout_with_cells,
    layout_without_symmetry,
)
from regine.counting.methods.colours.units import Block, ColoursPlan, Necklaces, interleave
from regine.counting.plan import Stop, total

MOST_TILES = 8  # A wider band shares the work on the endings better, but outgrows the cache.
MOST_CELLS = 24_000_000


def count_unit(board: Board, unit: Block | Necklaces, stop: Stop) -> int:
    if (layout := layout_with_cells(board, unit)) is None:
        return 0
    prepare_kernels()
    flag = np.frombuffer(stop.flag, np.int64)
    colours = colours_of(layout, board.n - len(board.queens))
    totals = (count_band(band, colours, flag) for band in bands_of(layout, colours) if not flag[0])
    return sum(totals) // layout.divisor


def colours_of(layout: Layout, free_rows: int) -> list[Colour]:
    n, (list_rows, tree_rows, _, _) = len(layout.open_squares), layout.row_sets
    shares = np.bitwise_count(list_rows[0] | tree_rows[0]) / max(free_rows, 1)
    return [
        Colour(number, schedule(layout.row_sets, number, n), best_tally(n, share))
        for number, share in enumerate(shares.tolist())
    ]


def bands_of(layout: Layout, colours: list[Colour]) -> Iterator[Layout]:
    """Cut the x into nearly equal bands of whole tiles."""
    tiles = -(-len(layout.xs.ranks) // TILE)
    tables = sum(len(colour.schedule.ending_rows) for colour in colours)
    cells_of_a_tile = tables * len(layout.ys.ranks) * TILE
    bands = -(-tiles // min(max(MOST_CELLS // cells_of_a_tile, 1), MOST_TILES))
    for band in range(bands):
        first, limit = (tiles * cut // bands * TILE for cut in (band, band + 1))
        yield layout.band(first, limit)


def count_band(band: Layout, colours: list[Colour], stop: Words) -> int:
    sums = _sums_of_products(band, colours, stop)[:, :, cell_order(len(band.xs.ranks))]
    totals = (sums * band.cell_weights().transpose(2, 0, 1)).sum(axis=(0, 2))
    return sum(map(mul, totals.tolist(), band.row_sets.weights.tolist()))


def _sums_of_products(band: Layout, colours: list[Colour], stop: Words) -> Words:
    """For each row set and lane: the sum over the y that rank lower, and over those that tie."""
    pairs = np.stack([colour.schedule.tables for colour in colours], axis=1)
    made = (make_tables(band, colour, stop) for colour in colours)
    first, second = (tables.reshape(*tables.shape[:2], -1) for tables in made)
    sums = np.zeros((2, len(pairs), first.shape[1] * TILE), np.int64)
    if sum_products(first, second, pairs, band.lower_ys, sums) < FULL_CELL or stop[0]:
        return sums
    even_columns = list(range(0, len(band.open_squares) + 1, 2))
    wide = (make_wide_tables(band, colour, stop, even_columns) for colour in colours)
    return sum_wide_products(next(wide), next(wide), pairs, band.lower_ys)


@trial("regine.counting.methods.colours.cpu")
def prepare_kernels() -> bool:
    boards = Board(10), Board(11), Board(11, [(1, 4)], [(7, 7)])
    is_count_right = all(
        total(board, ColoursPlan(board), count_unit) == plain.count_by_colours(board)
        for board in boards
    )
    return is_count_right and all(map(_is_deep_table_right, (ROOMY, CROWDED, 1)))


def _is_deep_table_right(share: float) -> bool:
    """The trial's boards have no stems, so try a table of ten queens, by the tally for a share."""
    n, even, odd = 14, 0b1110011, 0b1100111
    layout = layout_without_symmetry(Board(n), Block([even], [odd]))
    black = colours_of(layout, n)[0]._replace(tally=best_tally(n, share))
    cells = make_tables(layout, black, np.zeros(1, np.int64))[0, 0][:, cell_order(TILE)]
    rows = {row for row in range(n) if interleave(even, odd) >> row & 1}
    expected = plain.table(layout.open_squares.tolist(), rows, plain.BLACK)
    return all(
        cells[place, lane] == expected[interleave(x, y)]
        for lane, x in enumerate(layout.xs.columns[:, 0].tolist())
        for place, y in enumerate(layout.ys.columns[:, 0].tolist())
    )
