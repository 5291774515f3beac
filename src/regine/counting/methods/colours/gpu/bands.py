"""Count a unit on a card, a band of its x at a time."""

import numpy as np

from regine.counting.methods.colours.gpu.cuda import Stream
from regine.counting.methods.colours.gpu.lines import Colour, Tuning
from regine.counting.methods.colours.layouts import Layout
from regine.counting.plan import Stop


def count_layout(stream: Stream, layout: Layout, stop: Stop, tuning: Tuning) -> int:
    """The subtotal of a unit that `fits_the_kernel`."""
    x_count, y_count = len(layout.xs.ranks), len(layout.ys.ranks)
    total = 0
    with stream.current():
        black, white = colours = [Colour(stream, layout, number, tuning) for number in range(2)]
        pairs = stream.upload(np.stack([colour.table_of_row_set for colour in colours], axis=1))
        room = len(stream.cells) // ((black.tables + white.tables) * y_count)
        bands = -(-x_count // min(room, black.widest_band, white.widest_band))
        for band in range(bands):
            first, limit = (x_count * cut // bands for cut in (band, band + 1))
            lines = stream.cells, stream.cells[black.tables * (limit - first) * y_count :]
            for colour, own_lines in zip(colours, lines, strict=True):
                colour.make_lines(first, limit, own_lines, stop)
            if stop.is_requested:
                break
            sums = stream.empty_sums((2, len(pairs), limit - first))
            arguments = *lines, pairs, y_count, layout.lower_ys, sums
            stream.launch(stream.card.multiply_lines, (limit - first, len(pairs)), 1, 0, *arguments)
            found = stream.download(sums)
            if found.min() < 0:
                raise OverflowError("a cell of the colour split is too large for the GPU")
            total += layout.band(first, limit).weighted_sum(*found)
    return total // layout.divisor
