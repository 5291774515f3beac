"""Tally where few members fit an ending: fill every bit of the planes, and visit each fit.

A fit is a set bit in the AND of an ending's planes. Branching on those would be guesswork, so one
loop queues the words that have any, and another takes one bit from each and queues it again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regine.compiled.bits import lowest_bit, shift_down, unsigned
from regine.compiled.jit import subroutine
from regine.compiled.lanes import LANES, Words, aligned_words, load, store
from regine.compiled.strips import (
    STRIP_WORDS,
    append_nonzero,
    append_nonzero_of_pair,
    load_strip,
    prefetch,
    store_strip,
)
from regine.counting.methods.colours.cpu.dense import FULL_CELL, Cells
from regine.counting.methods.colours.cpu.endings import COLUMNS_SHIFT
from regine.counting.methods.colours.cpu.planes import (
    MOST_LAYERS,
    MOST_MEMBERS,
    Planes,
    fitting,
    make_full_layers,
)

ENDING_WORDS = MOST_LAYERS * STRIP_WORDS
BATCH = 64  # Endings whose fits are kept at once, in the fastest cache.


class Fits(NamedTuple):
    bits: Words  # ENDING_WORDS for each ending of a batch.
    queue: NDArray[np.uint16]  # Places in `bits`.
    cells: NDArray[np.uint32]  # The cell that each turn in the queue adds to.

    @classmethod
    def empty(cls) -> "Fits":
        words = BATCH * ENDING_WORDS
        turns = 64 * words + LANES
        return cls(aligned_words(words), np.empty(turns, np.uint16), np.empty(turns, np.uint32))


@subroutine
def tally_members(
    planes: Planes,
    fits: Fits,
    words: Words,
    start: int,
    end: int,
    n: int,
    endings: Words,
    offsets: Words,
    cells: Cells,
) -> None:
    """For each ending, add 1 to the cell of each member in words[start:end] that fits it."""
    for done in range(start, end, MOST_MEMBERS):
        layers = make_full_layers(planes, words, done, end, n)
        for first in range(0, len(endings), BATCH):
            batch = endings[first : first + BATCH]
            queued = find_fits(planes.by_square, layers, batch, fits)
            add_fits(fits, queued, words[done:], 2 * n, batch, offsets, cells)


@subroutine
def find_fits(by_square: Words, layers: int, endings: Words, fits: Fits) -> int:
    queued = 0
    for i in range(len(endings)):
        ending, place = endings[i], i * ENDING_WORDS
        for layer in range(0, layers - 1, 2):
            pair = fitting(load, by_square, layer, ending)
            store(fits.bits, place, pair)
            queued = append_nonzero_of_pair(fits.queue, queued, pair, place)
            place += LANES
        if layers % 2:
            strip = fitting(load_strip, by_square, layers - 1, ending)
            store_strip(fits.bits, place, strip)
            queued = append_nonzero(fits.queue, queued, strip, place)
    return queued


@subroutine
def add_fits(
    fits: Fits,
    queued: int,
    members: Words,
    shift: int,
    endings: Words,
    offsets: Words,
    cells: Cells,
) -> None:
    served = 0
    while served < queued:
        limit = queued
        for turn in range(served, limit):
            place = unsigned(fits.queue[unsigned(turn)])
            ending, word = divmod(place, unsigned(ENDING_WORDS))
            bits = fits.bits[place]
            lane = shift_down(members[word * unsigned(64) + unsigned(lowest_bit(bits))], shift)
            cell = unsigned((endings[ending] >> COLUMNS_SHIFT) + offsets[unsigned(lane)])
            fits.cells[unsigned(turn)] = cell
            prefetch(cells, cell)
            fits.bits[place] = bits = bits & (bits - 1)
            fits.queue[unsigned(queued)] = place
            queued += bits != 0
        served = limit
    for cell in fits.cells[:queued]:  # By now, prefetching has brought the cells into the cache.
        cells[cell] += cells[cell] != FULL_CELL
