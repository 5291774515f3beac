"""Tally where many members fit an ending: count them by the byte, without looking at any one.

Byte i of every plane holds members of the i-th group of a tile. So counting the bits in each byte
gives 32 neighbouring cells of the table. The price is that every group takes as many layers as the
longest.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.compiled.jit import inlined, subroutine
from regine.compiled.lanes import Words
from regine.compiled.narrow import STRIP_BYTES, add_saturating, count_byte_bits, prefetch
from regine.counting.methods.colours.cpu.endings import COLUMNS_SHIFT
from regine.counting.methods.colours.cpu.lists import Groups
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


@subroutine
def tally_tile(
    planes: Planes, words: Words, tile: Groups, n: int, endings: Words, cells: Cells
) -> None:
    """For each ending, add to cells[its place + lane] how many of each lane's members fit it.

    The last LOOK_AHEAD of `endings` are spare.
    """
    longest = done = 0
    for lane in range(TILE):
        longest = max(longest, tile.sizes[lane])
    while done < longest:
        layers = min(longest - done + 7 >> 3, MOST_LAYERS)
        for layer in range(layers):
            make_layer(planes, layer, words, tile, done, n)
            done += 8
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
        counts = count_byte_bits(fitting(by_square, 0, ending))
        for layer in range(1, layers):
            counts += count_byte_bits(fitting(by_square, layer, ending))
        add_saturating(cells, ending >> COLUMNS_SHIFT, counts)
