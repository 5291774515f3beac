"""Count a unit on a card, a band of its x at a time."""

from math import inf
from operator import mul
from typing import NamedTuple

import numpy as np

from regine.counting.methods.colours.gpu.cuda import LANES, CardArray, Stream
from regine.counting.methods.colours.gpu.lines import Colour, colours_of
from regine.counting.methods.colours.layouts import Layout
from regine.counting.plan import Stop
from regine.errors import KernelError

# With weights of at most 4, these keep a row set's sum for a band within 64 bits.
MOST_PRODUCTS = 2**20
CELL_LIMIT = 2**21


class Tuning(NamedTuple):
    """The shape of a card's launches. It changes their speed, and never their result."""

    warps: int
    """Of the block that makes a line."""
    nodes_a_launch: float = inf


def count_layout(stream: Stream, layout: Layout, stop: Stop, tuning: Tuning) -> int:
    """The subtotal of a unit that `fits_the_kernel`."""
    x_count, y_count = len(layout.xs.ranks), len(layout.ys.ranks)
    black, white = colours_of(layout)
    cells = min(len(stream.cells) // (black.tables + white.tables), MOST_PRODUCTS)
    widest = min(cells // y_count, tuning.nodes_a_launch / max(black.nodes, white.nodes))
    bands, total = -(-x_count // max(int(widest), 1)), 0
    with stream.current():
        pairs, colours = _sent(stream, black, white)
        for band in range(bands):
            if stop.is_requested:
                break
            xs = slice(x_count * band // bands, x_count * (band + 1) // bands)
            sums = _sums_of_products(stream, layout, colours, pairs, xs, tuning.warps)
            total += sum(map(mul, sums, layout.row_sets.weights.tolist()))
    return total // layout.divisor


def _sent(stream: Stream, black: Colour, white: Colour) -> tuple[CardArray, list[Colour]]:
    """Each row set's pair of tables, and the colours, with their arrays now on the card."""
    both = np.transpose([black.table_of_row_set, white.table_of_row_set])
    pairs, *arrays = stream.upload(both, *black.arrays, *white.arrays)
    half = len(black.arrays)
    return pairs, [black._replace(arrays=arrays[:half]), white._replace(arrays=arrays[half:])]


def _sums_of_products(
    stream: Stream, layout: Layout, colours: list[Colour], pairs: CardArray, xs: slice, warps: int
) -> list[int]:
    """For each row set, the weighted sum of its two tables' products over a run of the x."""
    card, (black, white), row_sets = stream.card, colours, len(layout.row_sets.ranks)
    x_count, y_count = xs.stop - xs.start, len(layout.ys.ranks)
    cell_weights = layout.band(xs.start, xs.stop).cell_weights()
    # A sum takes two words. One more sum counts the large cells.
    weights, sums = stream.upload(cell_weights, np.zeros(2 * row_sets + 2, np.int64))

    cells = stream.cells[: (black.tables + white.tables) * x_count * y_count]
    lines = cells, cells[black.tables * x_count * y_count :]
    for colour, own_lines in zip(colours, lines, strict=True):
        colour.make_lines(stream, warps, xs, own_lines)
    arguments = *lines, pairs, y_count, layout.lower_ys, weights, sums
    stream.launch(card.add_products, (x_count, row_sets), 1, 0, *arguments)
    blocks = min(len(cells) // (64 * LANES) + 1, 32 * card.processors)
    stream.launch(
        card.count_large_cells, (blocks, 1), 2, 0, cells, len(cells), CELL_LIMIT, sums[-2:]
    )
    *found, large_cells = stream.download(sums).view(np.uint64).tolist()
    if large_cells:
        raise KernelError(f"{card.name} gave a cell too large to add up: count on the CPU")
    return list(found)
