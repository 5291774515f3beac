"""Turn 256 members of a list into a layer of bit planes, one for each open square.

A square's plane has a bit for each member that does not attack it. So the members that fit an
ending are the AND of its four planes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from regine.compiled.bits import lowest_bit, unsigned
from regine.compiled.jit import inlined, record_type, subroutine
from regine.compiled.lanes import Words, aligned_words
from regine.compiled.slabs import SLAB_WORDS
from regine.compiled.strips import (
    STRIP_BYTES,
    STRIP_WORDS,
    load_strip,
    low_bits,
    store_strip,
    transpose_bits,
    transpose_bytes,
    without,
)
from regine.counting.methods.colours.cpu.endings import (
    ROW_SQUARES,
    SQUARE_BITS,
    square_number,
)
from regine.counting.methods.colours.cpu.lists import diagonals

SQUARE_WORDS = SLAB_WORDS  # A square's planes of all layers lie together, to be loaded as one.
MOST_LAYERS = SQUARE_WORDS // STRIP_WORDS
LAYER = 8 * STRIP_BYTES
MOST_MEMBERS = MOST_LAYERS * LAYER

# Where a square's planes go, and where those of its two diagonals are.
SQUARE = record_type("place", "rising", "falling")


class Planes(NamedTuple):
    by_diagonal: Words  # A step towards the planes: a bit for each member that takes the diagonal.
    by_square: Words
    squares: Any
    # Bounds that cut 256 members into 32 eights, which `make_layer` takes for groups.
    octets: Words

    @classmethod
    def empty(cls) -> "Planes":
        squares = 16 * ROW_SQUARES
        by_diagonal, by_square = map(aligned_words, (64 * STRIP_WORDS, squares * SQUARE_WORDS))
        return cls(
            by_diagonal, by_square, np.empty(squares, SQUARE), np.empty(STRIP_BYTES + 1, np.int64)
        )


@inlined
def planes_for(planes: Planes, open_squares: Words, rows: int) -> Planes:
    """The same memory, set to make the planes of these rows' open squares."""
    n, count = len(open_squares), 0
    while rows:
        row = lowest_bit(rows)
        rows &= rows - 1
        untried = open_squares[row]
        while untried:
            column = lowest_bit(untried)
            untried &= untried - 1
            square, word = planes.squares[unsigned(count)], diagonals(row, column, n)
            square.place = square_place(row, column)
            square.rising = diagonal_place(lowest_bit(word))
            square.falling = diagonal_place(lowest_bit(word & (word - 1)))
            count += 1
    return Planes(planes.by_diagonal, planes.by_square, planes.squares[:count], planes.octets)


@inlined
def square_place(row: int, column: int) -> int:
    return square_number(row, column) * SQUARE_WORDS


@inlined
def diagonal_place(diagonal: int) -> int:
    """`make_layer` leaves the diagonals in the order 0, 8, 16, ... 56, then 1, 9, 17, and so on."""
    return ((diagonal & 7) * 8 + (diagonal >> 3)) * STRIP_WORDS


@subroutine
def make_layer(planes: Planes, layer: int, words: Words, tile: Words, skip: int, n: int) -> None:
    """Bit j of byte i of each plane is for member skip + j of group i, if there is one."""
    by_diagonal, by_square = planes.by_diagonal, planes.by_square[layer * STRIP_WORDS :]
    for member in range(0, 8, 4):
        transpose_bytes(by_diagonal, 8 * member * STRIP_WORDS, words, tile, skip + member)
    for byte in range(0, (2 * n + 7) >> 3, 2):
        transpose_bits(by_diagonal, byte * STRIP_WORDS)
    present = low_bits(tile, skip)
    store_strip(by_square, 0, present)
    for i in range(len(planes.squares)):
        square = planes.squares[i]
        attackers = load_strip(by_diagonal, square.rising) | load_strip(by_diagonal, square.falling)
        store_strip(by_square, square.place, without(present, attackers))


@subroutine
def make_full_layers(planes: Planes, words: Words, start: int, end: int, n: int) -> int:
    """Bit i of a square's planes is for words[start + i]. Return the number of layers."""
    layers = min((end - start + LAYER - 1) // LAYER, MOST_LAYERS)
    for layer in range(layers):
        for octet in range(STRIP_BYTES + 1):
            planes.octets[octet] = min(start + layer * LAYER + 8 * octet, end)
        make_layer(planes, layer, words, planes.octets, 0, n)
    return layers


@inlined
def fitting(load: Callable[[Words, int], Any], by_square: Words, layer: int, ending: int) -> Any:
    """A bit for each member that attacks none of the ending's queens.

    The members are those of one layer or of a pair, according to what `load` returns.
    """
    return (
        load(by_square, plane_place(layer, ending))
        & load(by_square, plane_place(layer, ending >> SQUARE_BITS))
        & load(by_square, plane_place(layer, ending >> 2 * SQUARE_BITS))
        & load(by_square, plane_place(layer, ending >> 3 * SQUARE_BITS))
    )


@inlined
def plane_place(layer: int, squares: int) -> int:
    return (squares & ((1 << SQUARE_BITS) - 1)) * SQUARE_WORDS + layer * STRIP_WORDS
