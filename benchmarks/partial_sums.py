"""Recompute some of the partial sums that ColorSplit published, from our one-colour tables.

The figures are from github.com/SergeyChere/colorsplit-nqueens (MIT licence). Its chunk k holds the
row sets whose top twelve bits are k, each weighted for flips and mirrors, and each of its column
sets is weighted for transposing. They are the only outside check of our tables at full size.
"""

from collections.abc import Iterator
from time import perf_counter

import numpy as np

from benchmarks.measure import print_table, require
from regine import Board
from regine.counting.methods.colours.cpu import bands
from regine.counting.methods.colours.cpu.dense import FULL_CELL, cell_order
from regine.counting.methods.colours.cpu.tables import make_tables
from regine.counting.methods.colours.layouts import layout_without_symmetry
from regine.counting.methods.colours.units import (
    EVEN_LINES,
    Block,
    even_half_sizes,
    interleave,
    reverse,
)

PUBLISHED = {
    (25, 4086): 48,
    (25, 4063): 384,
    (26, 2037): 10432,
    (26, 2046): 19384,
    (27, 4087): 296,
    (28, 2047): 1968,
    (28, 2045): 4866336,
}


def partial_sums() -> None:
    rows = []
    for (n, k), published in PUBLISHED.items():
        start = perf_counter()
        require(chunk(n, k) == published, f"chunk {k} at n = {n}")
        rows.append((n, k, published, f"{perf_counter() - start:.1f} s"))
    print_table(("n", "chunk", "sum, as published", "time"), rows)


def chunk(n: int, k: int) -> int:
    total = 0
    for rows in range(k << (n - 12), (k + 1) << (n - 12)):
        orbit = {rows, reverse(rows, n)}
        if n % 2 == 0:
            orbit |= {image ^ (2**n - 1) for image in orbit}
        if rows == min(orbit):
            for columns, solutions in _solutions_by_columns(n, rows):
                theirs, ours = _invariant(columns, n), _invariant(rows, n)
                total += len(orbit) * ((theirs >= ours) + (theirs > ours)) * solutions
    return total


def _invariant(lines: int, n: int) -> tuple[int, ...]:
    evens = EVEN_LINES & (2**n - 1)
    odds = evens ^ (2**n - 1)
    if n % 2:
        return min((image & odds, image & evens) for image in (lines, reverse(lines, n)))
    halves = lines & odds, reverse(lines & evens, n)
    return tuple(sorted(min(half, half ^ odds) for half in halves))


def _solutions_by_columns(n: int, rows: int) -> Iterator[tuple[int, int]]:
    """For the black rows given, each set of black columns that has solutions, and how many."""
    even, odd = (int(f"{rows:0{n}b}"[::-1][parity::2][::-1], 2) for parity in (0, 1))
    if even.bit_count() != odd.bit_count() + n % 2 or even.bit_count() not in even_half_sizes(n):
        return
    bands.prepare_kernels()
    layout = layout_without_symmetry(Board(n), Block([even], [odd]))
    colours = bands.colours_of(layout, n)
    for band in bands.bands_of(layout, colours):
        black, white = (make_tables(band, colour, np.zeros(1, np.int64))[0] for colour in colours)
        require(max(black.max(), white.max()) < FULL_CELL, "a full cell")
        products = np.hstack(black.astype(np.int64) * white)[:, cell_order(len(band.xs.ranks))]
        for y, x in zip(*products.nonzero(), strict=True):
            yield interleave(band.xs.columns[x, 0], band.ys.columns[y, 0]), int(products[y, x])
