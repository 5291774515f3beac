"""For each row set, multiply the two colours' tables, cell by cell."""

import numpy as np

from regine.compiled.jit import inlined, kernel
from regine.compiled.lanes import Words
from regine.compiled.strips import add_products
from regine.counting.methods.colours.cpu.dense import TILE, Cells


@kernel
def sum_products(first: Cells, second: Cells, pairs: Words, lower_ys: int, sums: Words) -> int:
    """Add up each lane's products, for the lower y and for the others. Return the largest cell.

    `pairs` numbers each row set's two tables. Those are indexed by table, tile, and y with lane.
    `sums[0]` is for the lower y and `sums[1]` for the others, each by row set and lane.
    """
    largest = 0
    for row_set in range(len(pairs)):
        for tile in range(first.shape[1]):
            cells, others = first[pairs[row_set, 0], tile], second[pairs[row_set, 1], tile]
            largest = max(largest, largest_cell(cells), largest_cell(others))
            for part, start, limit in ((0, 0, lower_ys), (1, lower_ys, len(cells) // TILE)):
                lanes = sums[part, row_set][tile * TILE :]
                for y in range(start, limit):
                    add_products(lanes, cells, y * TILE, others)
    return largest


@inlined
def largest_cell(cells: Cells) -> int:
    largest = np.uint16(0)
    for i in range(len(cells)):
        largest = max(largest, cells[i])
    return int(largest)


def sum_wide_products(first: Words, second: Words, pairs: Words, lower_ys: int) -> Words:
    """The same sums with NumPy, from tables that are indexed by table, tile, y and lane."""
    products = (first[one] * second[other] for one, other in pairs)
    sums = [[part.sum(axis=1).ravel() for part in np.split(p, [lower_ys], 1)] for p in products]
    return np.array(sums, object).swapaxes(0, 1)
