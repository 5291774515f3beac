"""Tally where few members fit an ending: fill every bit of the planes, and visit each fit.

A fit is a set bit in the AND of an ending's planes. Branching on those would be guesswork, so one
loop queues the words that have any, and another takes one bit from each and queues it again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regine.compiled.bits import lowest_bit, shift_down, unsigned
from regine.compiled.jit import subroutine
from regine.compiled.lanes import Words, aligned_words
from regine.compiled.narrow import STRIP_BYTES, STRIP_WORDS, append_nonzero, store_strip
from regine.counting.methods.colours.cpu.dense import FULL_CELL, Cells
from regine.counting.methods.colours.cpu.endings import COLUMNS_SHIFT
from regine.counting.methods.colours.cpu.lists import Groups
from regine.counting.methods.colours.cpu.planes import (
    MOST_LAYERS,
    Planes,
    fitting,
    make_layer,
)

LAYER = 8 * STRIP_BYTES
ENDING_WORDS = MOST_LAYERS * STRIP_WORDS
BATCH = 64  # Endings whose fits are kept at once, in the fastest cache.


class Fits(NamedTuple):
    bits: Words  # ENDING_WORDS for each ending of a batch.
    queue: NDArray[np.uint16]  # Places in `bits`.
    octets: Groups  # The members in a row, as a tile of groups that start eight apart.

    @classmethod
    def empty(cls) -> "Fits":
        words = BATCH * ENDING_WORDS
        octets = Groups(np.arange(0, LAYER, 8, dtype=np.int64), np.empty(STRIP_BYTES, np.int64))
        return cls(aligned_words(words), np.empty(64 * words + STRIP_WORDS, np.uint16), octets)


@subroutine
def tally_members(
    planes: Planes,
    fits: Fits,
    members: Words,
    size: int,
    n: int,
    endings: Words,
    offsets: Words,
    cells: Cells,
) -> None:
    """For each ending, add 1 to the cell of each member that fits it."""
    for octet in range(STRIP_BYTES):
        fits.octets.sizes[octet] = size - 8 * octet
    for done in range(0, size, MOST_LAYERS * LAYER):
        layers = min((size - done + LAYER - 1) // LAYER, MOST_LAYERS)
        for layer in range(layers):
            make_layer(planes, layer, members, fits.octets, done + layer * LAYER, n)
        for first in range(0, len(endings), BATCH):
            batch = endings[first : first + BATCH]
            queued = find_fits(planes.by_square, layers, batch, fits)
            add_fits(fits, queued, members[done:], 2 * n, batch, offsets, cells)


@subroutine
def find_fits(by_square: Words, layers: int, endings: Words, fits: Fits) -> int:
    queued = 0
    for i in range(len(endings)):
        ending = endings[i]
        for layer in range(layers):
            bits, place = fitting(by_square, layer, ending), i * ENDING_WORDS + layer * STRIP_WORDS
            store_strip(fits.bits, place, bits)
            queued = append_nonzero(fits.queue, queued, bits, place)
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
            cells[cell] += cells[cell] != FULL_CELL
            fits.bits[place] = bits = bits & (bits - 1)
            fits.queue[unsigned(queued)] = place
            queued += bits != 0
        served = limit
