"""The kernels that list a window: make its upper and lower halves, and pair those that fit.

A placement is two words. One has a bit for each diagonal that it takes. The other is its key,
with a hexadecimal digit for each row: the number of the queen's column within the window.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.compiled.bits import count_bits, lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel, subroutine
from regine.compiled.lanes import (
    LANES,
    TAGS,
    Words,
    append_where_zero,
    disjoint_tags,
    has_disjoint_tag,
    load,
    repeat,
    store,
    store_bytes,
)

Tags: TypeAlias = NDArray[np.int32]

DIGIT_BITS = 4
HIT_BITS = 64  # So many upper halves are tested in one loop, which notes its hits in a word.
ROW_BYTES = 8 * LANES  # A byte for each row of the largest board.
PADDING = -1 << 63  # No diagonal has this bit. The filler after a list does, so it fits nothing.
NO_ROOM = -1


class Placements(NamedTuple):
    diagonals: Words
    keys: Words


class Half(NamedTuple):
    open_columns: Words  # [row]
    square_diagonals: Words  # [row, column]
    square_keys: Words  # [row, column]
    spans: Words  # [set of columns]: where the list of the placements on them starts and ends
    diagonals: Words  # [placement]
    keys: Words  # [placement]


@kernel
def meet(upper: Half, lower: Half, tags: Tags, found: Words) -> int:
    """Write the keys of the solutions in any order, and return how many there are, or NO_ROOM."""
    upper_start, lower_start = list_shorter(upper), list_shorter(lower)
    if upper_start == NO_ROOM or lower_start == NO_ROOM:
        return NO_ROOM
    count, every_column = 0, len(upper.spans) - 1
    for columns in range(every_column + 1):
        if count_bits(columns) != len(upper.open_columns):
            continue
        upper_end = extend(upper, columns, upper_start)
        if upper_end == upper_start:
            continue
        lower_end = extend(lower, every_column ^ columns, lower_start)
        if upper_end == NO_ROOM or lower_end == NO_ROOM:
            return NO_ROOM
        uppers, lowers = (
            listed(upper, upper_start, upper_end),
            listed(lower, lower_start, lower_end),
        )
        count = pair_up(uppers, lowers, tags, found, count)
        if count == NO_ROOM:
            break
    return count


@inlined
def listed(half: Half, start: int, end: int) -> Placements:
    return Placements(half.diagonals[start:end], half.keys[start:end])


@subroutine
def list_shorter(half: Half) -> int:
    """List the placements that leave some of the half's rows empty. Return where they end."""
    half.diagonals[0], half.keys[0] = 0, 0  # The placement of no queens.
    start = 0
    for columns in range(len(half.spans)):  # A set comes after its subsets.
        if count_bits(columns) < len(half.open_columns):
            end = extend(half, columns, start) if columns else 1
            if end == NO_ROOM:
                return NO_ROOM
            half.spans[columns, 0], half.spans[columns, 1] = start, end
            if end > start:
                store(half.diagonals, end, repeat(PADDING))
                start = end + LANES
    return start


@subroutine
def extend(half: Half, columns: int, end: int) -> int:
    """Append the placements on these columns: each is a shorter one and a queen in the next row."""
    row = unsigned(count_bits(columns) - 1)
    untried = columns & half.open_columns[row]
    while untried:
        column, span = unsigned(lowest_bit(untried)), unsigned(columns ^ (untried & -untried))
        untried &= untried - 1
        first, last = half.spans[span, 0], half.spans[span, 1]
        if end + last - first + 2 * LANES > len(half.keys):
            return NO_ROOM
        square, key = half.square_diagonals[row, column], repeat(half.square_keys[row, column])
        # Some CPUs read nothing until they know where earlier writes go, so read a turn ahead.
        ahead, keys_ahead = load(half.diagonals, first), load(half.keys, first)
        for at in range(first + LANES, last + LANES, LANES):
            diagonals, keys = ahead, keys_ahead
            ahead, keys_ahead = load(half.diagonals, at), load(half.keys, at)
            clashes = diagonals & repeat(square | PADDING)
            append_where_zero(half.diagonals, end, diagonals | repeat(square), clashes)
            end = append_where_zero(half.keys, end, keys | key, clashes)
    return end


@subroutine
def pair_up(uppers: Placements, lowers: Placements, tags: Tags, found: Words, count: int) -> int:
    """Append the key of each pair that shares no diagonal, and return the new count.

    A tag is the low 32 bits of a word, which are nearly all that the two halves can share.
    """
    for i in range(len(lowers.keys)):
        tags[i] = lowers.diagonals[i]
    for i in range(TAGS):
        tags[unsigned(len(lowers.keys) + i)] = -1
    for first_upper in range(0, len(uppers.keys), HIT_BITS):
        some_uppers = uppers.diagonals[first_upper : first_upper + HIT_BITS]
        for first in range(0, len(lowers.keys), TAGS):
            if count + HIT_BITS * TAGS > len(found):
                return NO_ROOM
            hits = 0
            for i in range(len(some_uppers)):
                hits = 2 * hits + has_disjoint_tag(tags, first, some_uppers[i])
            while hits:
                upper = unsigned(first_upper + len(some_uppers) - 1 - lowest_bit(hits))
                hits &= hits - 1
                diagonals, key = uppers.diagonals[upper], uppers.keys[upper]
                partners = disjoint_tags(tags, first, diagonals)
                while partners:
                    lower = unsigned(first + lowest_bit(partners))
                    partners &= partners - 1
                    if lower < len(lowers.keys) and not diagonals & lowers.diagonals[lower]:
                        found[unsigned(count)] = key | lowers.keys[lower]
                        count += 1
    return count


@kernel
def unpack(keys: Words, meanings: Words, n: int, columns: NDArray[np.uint8]) -> None:
    """Write n columns for each key, by uniting the meanings of its digits."""
    for i in range(len(keys)):
        key, solution = keys[i], repeat(0)
        for place in range(0, len(meanings), LANES << DIGIT_BITS):
            solution |= load(meanings, place + key % (1 << DIGIT_BITS) * LANES)
            key >>= DIGIT_BITS
        store_bytes(columns, i * n, solution)
