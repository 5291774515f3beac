"""Count a unit on a card, a band of its x at a time."""

from operator import mul

import numpy as np

from regine.counting.methods.colours.gpu.cuda import LANES, Stream
from regine.counting.methods.colours.gpu.lines import Colour, Tuning
from regine.counting.methods.colours.layouts import Layout
from regine.counting.plan import Stop
from regine.errors import KernelError

# With weights of at most 4, these keep a row set's sum for a band within 64 bits.
MOST_PRODUCTS = 2**20
CELL_LIMIT = 2**21


def count_layout(stream: Stream, layout: Layout, stop: Stop, tuning: Tuning) -> int:
    """The subtotal of a unit that `fits_the_kernel`."""
    x_count, y_count = len(layout.xs.ranks), len(layout.ys.ranks)
    total = 0
    with stream.current():
        black, white = colours = [Colour(stream, layout, number, tuning) for number in range(2)]
        cells = min(len(stream.cells) // (black.tables + white.tables), MOST_PRODUCTS)
        bands = -(-x_count // min(cells // y_count, black.widest_band, white.widest_band))
        for band in range(bands):
            if stop.is_requested:
                break
            first, limit = (x_count * cut // bands for cut in (band, band + 1))
            sums = _sums_of_products(stream, layout, colours, first, limit)
            total += sum(map(mul, sums, layout.row_sets.weights.tolist()))
    return total // layout.divisor


def _sums_of_products(
    stream: Stream, layout: Layout, colours: list[Colour], first: int, limit: int
) -> list[int]:
    """For each row set, the weighted sum of its two tables' products over a run of the x."""
    card, (black, white), y_count = stream.card, colours, len(layout.ys.ranks)
    cells = stream.cells[: (black.tables + white.tables) * (limit - first) * y_count]
    lines = cells, cells[black.tables * (limit - first) * y_count :]
    for colour, own_lines in zip(colours, lines, strict=True):
        colour.make_lines(first, limit, own_lines)

    pairs = stream.upload(np.stack([black.table_of_row_set, white.table_of_row_set], axis=1))
    weights = stream.upload(np.stack(layout.band(first, limit).cell_weights(), axis=2))
    sums = stream.upload(np.zeros(len(pairs) + 1), np.uint64)  # The last counts the large cells.
    arguments = *lines, pairs, y_count, layout.lower_ys, weights, sums
    stream.launch(card.add_products, (limit - first, len(pairs)), 1, 0, *arguments)
    blocks = min(len(cells) // (64 * LANES) + 1, 32 * card.processors)
    stream.launch(
        card.count_large_cells, (blocks, 1), 2, 0, cells, len(cells), CELL_LIMIT, sums[-1:]
    )
    *found, large_cells = stream.download(sums)
    if large_cells:
        raise KernelError(f"{card.name} gave a cell too large to add up: count on the CPU")
    return found
