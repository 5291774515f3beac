"""Tally where many members fit an ending: count them by the byte, without looking at any one.

Byte i of every plane holds members of the i-th group of a tile. So counting the bits in each byte
gives 32 neighbouring cells of the table. The price is that every group takes as many layers as the
longest, so what the few longest have beyond the others is left to the sparse tally.

A tile is given by the bounds of its groups.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.compiled.jit import inlined, subroutine
from regine.compiled.lanes import LANES, Words, load, repeat, store
from regine.compiled.strips import (
    STRIP_BYTES,
    add_saturating,
    count_byte_bits,
    count_byte_bits_of_pair,
    load_strip,
    prefetch,
    sum_of_pair,
)
from regine.counting.methods.colours.cpu.endings import COLUMNS_SHIFT
from regine.counting.methods.colours.cpu.planes import (
    MOST_LAYERS,
    Planes,
    fitting,
    make_layer,
)

Cells: TypeAlias = NDArray[np.uint16]

TILE = STRIP_BYTES
FULL_CELL = 0xFFFF
LOOK_AHEAD = 24  # Endings between fetching a cell and adding to it.


def cell_order(lanes: int) -> Words:
    """Where each lane's cell lies among those of its y: a tile's even lanes, then its odd ones."""
    lane = np.arange(lanes, dtype=np.int64)
    return lane // TILE * TILE + lane % 2 * (TILE // 2) + lane % TILE // 2


@inlined
def dense_height(tile: Words, fewest_lanes: int) -> int:
    """How many of each group to tally densely: 8 more, while `fewest_lanes` have any left."""
    height = 0
    while True:
        longer = 0
        for lane in range(TILE):
            longer += tile[lane + 1] - tile[lane] > height
        if longer < fewest_lanes:
            return height
        height += 8


@inlined
def append_above(words: Words, end: int, tile: Words, height: int) -> int:
    """Append to words[:end] what each group has after its first `height` members."""
    for lane in range(TILE):
        start, limit = tile[lane] + height, tile[lane + 1]
        for at in range(start, limit, LANES):
            store(words, end + at - start, load(words, at))
        end += max(limit - start, 0)
    return end


@subroutine
def tally_tile(
    planes: Planes, words: Words, tile: Words, height: int, n: int, endings: Words, cells: Cells
) -> None:
    """For each ending, add to its cell in each lane how many of that lane's members fit it.

    Only the first `height` members of a lane count. The last LOOK_AHEAD of `endings` are spare.
    """
    for done in range(0, height, 8 * MOST_LAYERS):
        layers = min((height - done) // 8, MOST_LAYERS)
        for layer in range(layers):
            make_layer(planes, layer, words, tile, done + 8 * layer, n)
        # With the number of layers known, the compiler unrolls them.
        if layers == 1:
            count_fitting(planes.by_square, 1, endings, cells)
        elif layers == 2:
            count_fitting(planes.by_square, 2, endings, cells)
        elif layers == 3:
            count_fitting(planes.by_square, 3, endings, cells)
        elif layers == 4:
            count_fitting(planes.by_square, 4, endings, cells)
        elif layers == 5:
            count_fitting(planes.by_square, 5, endings, cells)
        elif layers == 6:
            count_fitting(planes.by_square, 6, endings, cells)
        elif layers == 7:
            count_fitting(planes.by_square, 7, endings, cells)
        else:
            count_fitting(planes.by_square, 8, endings, cells)


@inlined
def count_fitting(by_square: Words, layers: int, endings: Words, cells: Cells) -> None:
    ahead = endings[LOOK_AHEAD:]
    for i in range(len(endings) - LOOK_AHEAD):
        ending = endings[i]
        prefetch(cells, ahead[i] >> COLUMNS_SHIFT)
        pair = repeat(0)  # A byte sums at most four counts of 8, so nothing carries into the next.
        for layer in range(0, layers - 1, 2):
            pair += count_byte_bits_of_pair(fitting(load, by_square, layer, ending))
        counts = sum_of_pair(pair)
        if layers % 2:
            counts += count_byte_bits(fitting(load_strip, by_square, layers - 1, ending))
        add_saturating(cells, ending >> COLUMNS_SHIFT, counts)
