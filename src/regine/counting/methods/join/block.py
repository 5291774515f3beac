"""The innermost kernel: test each query against a block of 512 words at once.

The block is transposed into one 512-bit plane for each diagonal. For every few diagonals, a table
holds the words that avoid each subset of them (the Four Russians method). A query then costs one
look-up in each table.
"""

from regine.compiled.bits import count_bits, gather_bits, lowest_bit, unsigned
from regine.compiled.jit import inlined, subroutine
from regine.compiled.lanes import (
    LANES,
    Lanes,
    Words,
    count_lane_bits,
    load,
    repeat,
    store,
    sum_lanes,
)

BLOCK = 64 * LANES
TABLE_BITS = 6  # Six tables of 64 planes still fit in a 32 KB first-level cache.
TABLE_WORDS = LANES << TABLE_BITS
MOST_TABLES = 11
FEWEST_TABLES = 4

SIGN = 63  # No diagonal uses this bit. It marks the places of a block that hold a word.


@subroutine
def count_block_pairs(
    words: Words, queries: Words, queried: int, planes: Words, tables: Words
) -> int:
    """How many pairs of a word and a query share no bit. The queries' bits lie in `queried`."""
    contested = union(words) & queried
    copy_block(words, planes)
    transpose(planes, contested | -1 << SIGN)
    needed = max(FEWEST_TABLES, (count_bits(contested) + TABLE_BITS - 1) // TABLE_BITS)
    fill_tables(planes, contested, needed, tables)
    # A constant number of tables lets the compiler unroll the look-ups.
    if needed == 4:
        return count_hits(queries, contested, tables, 4)
    if needed == 5:
        return count_hits(queries, contested, tables, 5)
    if needed == 6:
        return count_hits(queries, contested, tables, 6)
    if needed == 7:
        return count_hits(queries, contested, tables, 7)
    return count_hits(queries, contested, tables, needed)


@inlined
def union(words: Words) -> int:
    bits = 0
    for i in range(len(words)):
        bits |= words[i]
    return bits


@inlined
def copy_block(words: Words, planes: Words) -> None:
    """Copy the words, marked as present, and pad them to a whole block."""
    for i in range(len(words)):
        planes[i] = words[i] | -1 << SIGN
    for i in range(len(words), BLOCK):
        planes[unsigned(i)] = 0


@inlined
def transpose(planes: Words, wanted: int) -> None:
    """Transpose eight 64x64 bit matrices, one in each lane, by swapping ever smaller corners."""
    swap_corners(planes, wanted, 16, 0x00000000FFFFFFFF, 0x0000FFFF0000FFFF)
    swap_corners(planes, wanted, 4, 0x00FF00FF00FF00FF, 0x0F0F0F0F0F0F0F0F)
    swap_corners(planes, wanted, 1, 0x3333333333333333, 0x5555555555555555)


@inlined
def swap_corners(planes: Words, wanted: int, size: int, wide_mask: int, mask: int) -> None:
    """Swap corners of twice the size, then of the size, skipping rows that nobody wants."""
    step = size * LANES
    for first in range(0, 64, 4 * size):
        if wanted >> first & (1 << 2 * size << 2 * size) - 1:
            for at in range(first * LANES, first * LANES + step, LANES):
                a, c = swap(load(planes, at), load(planes, at + 2 * step), 2 * size, wide_mask)
                b, d = swap(
                    load(planes, at + step), load(planes, at + 3 * step), 2 * size, wide_mask
                )
                store_two(planes, at, step, swap(a, b, size, mask))
                store_two(planes, at + 2 * step, step, swap(c, d, size, mask))


@inlined
def swap(upper: Lanes, lower: Lanes, size: int, mask: int) -> tuple[Lanes, Lanes]:
    """Exchange the lower row's masked bits with those `size` places higher in the upper row."""
    change = (upper >> repeat(size) ^ lower) & repeat(mask)
    return upper ^ change << repeat(size), lower ^ change


@inlined
def store_two(planes: Words, at: int, step: int, rows: tuple[Lanes, Lanes]) -> None:
    store(planes, at, rows[0])
    store(planes, at + step, rows[1])


@inlined
def fill_tables(planes: Words, contested: int, needed: int, tables: Words) -> None:
    """Entry e of a table marks the words that avoid the subset e of that table's diagonals."""
    present = load(planes, SIGN * LANES)
    for table in range(0, needed * TABLE_WORDS, TABLE_WORDS):
        store(tables, table, present)
        filled = LANES
        while contested and filled < TABLE_WORDS:
            avoiding = load(planes, lowest_bit(contested) * LANES) ^ present
            for entry in range(table, table + filled, LANES):
                store(tables, entry + filled, load(tables, entry) & avoiding)
            contested &= contested - 1
            filled *= 2


@inlined
def partners(query: int, contested: int, tables: Words, needed: int) -> Lanes:
    """One bit for each word of the block that shares no diagonal with the query."""
    entries = gather_bits(query, contested)
    found = repeat(-1)
    for table in range(needed):
        entry = entries >> table * TABLE_BITS & (1 << TABLE_BITS) - 1
        found &= load(tables, table * TABLE_WORDS + entry * LANES)
    return found


@inlined
def add_three(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """Add three bits in each of the 512 places: the carries, and the sums."""
    odd = a ^ b
    return a & b | odd & c, odd ^ c


@inlined
def count_hits(queries: Words, contested: int, tables: Words, needed: int) -> int:
    """Add up the queries' partners. Carry-save adders leave one bit count for four queries."""
    ones = twos = fours = repeat(0)
    whole = len(queries) & -4
    for i in range(0, whole, 4):
        a = partners(queries[unsigned(i)], contested, tables, needed)
        b = partners(queries[unsigned(i + 1)], contested, tables, needed)
        first_twos, ones = add_three(ones, a, b)
        c = partners(queries[unsigned(i + 2)], contested, tables, needed)
        d = partners(queries[unsigned(i + 3)], contested, tables, needed)
        second_twos, ones = add_three(ones, c, d)
        carries, twos = add_three(twos, first_twos, second_twos)
        fours += count_lane_bits(carries)
    rest = count_lane_bits(ones)
    for i in range(whole, len(queries)):
        rest += count_lane_bits(partners(queries[i], contested, tables, needed))
    total: int = 4 * sum_lanes(fours) + 2 * sum_lanes(count_lane_bits(twos)) + sum_lanes(rest)
    return total
