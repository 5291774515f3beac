"""An ending is a placement in a tree's last four rows. They are listed once, and then sifted.

Each has a word of diagonals, like a member of a list, and a code. From its lowest bit up, the code
holds the numbers of its four squares, its set of columns, and which table it belongs to.
"""

from typing import NamedTuple

from regine.compiled.bits import lowest_bit
from regine.compiled.jit import inlined, subroutine
from regine.compiled.lanes import (
    LANES,
    Words,
    append_where_zero,
    lanes_from,
    load,
    load_each,
    repeat,
)
from regine.counting.methods.colours.cpu.lists import close_group, diagonals

ENDING_ROWS = 4
ODD_COLUMNS = 0xAAAA_AAAA
ROW_SQUARES = 17  # A row has 16 odd columns. One more spreads a column's planes over the cache.
SQUARE_BITS = 9
COLUMNS_SHIFT = ENDING_ROWS * SQUARE_BITS
TABLE_SHIFT = COLUMNS_SHIFT + 16
FILLING = -1 << 63  # The code of what fills up a group has this bit.


class Endings(NamedTuple):
    """A stack of groups of endings."""

    words: Words
    codes: Words
    # A leaf's endings: four squares each, and in the high bits where its y's cells lie.
    wanted: Words


@inlined
def square_number(row: int, column: int) -> int:
    """Number 0 stands in where a tree has too few rows: nothing attacks it."""
    return 1 + (row >> 1) * ROW_SQUARES + (column >> 1)


@subroutine
def list_endings(endings: Endings, open_squares: Words, tables_rows: Words) -> int:
    """Put all the tables' endings at the bottom of the stack, and return how many there are."""
    n, total = len(open_squares), 0
    for table in range(len(tables_rows)):
        start, end, rows = total, total + 1, tables_rows[table]
        endings.words[start], endings.codes[start] = 0, table << TABLE_SHIFT
        for shift in range(0, COLUMNS_SHIFT, SQUARE_BITS):
            if rows:
                row, first = lowest_bit(rows), close_group(endings.codes, end) + LANES
                rows &= rows - 1
                top, untried = first, open_squares[row] & ODD_COLUMNS
                while untried:
                    column = lowest_bit(untried)
                    untried &= untried - 1
                    queen, taken = diagonals(row, column, n), column_bit(column)
                    code = taken | square_number(row, column) << shift
                    top = append_endings(endings, top, start, end, queen, taken, queen, code)
                start, end = first, top
        for i in range(start, end):
            endings.words[total], endings.codes[total] = endings.words[i], endings.codes[i]
            total += 1
    return total


@inlined
def column_bit(column: int) -> int:
    return 1 << (COLUMNS_SHIFT + (column >> 1))


@subroutine
def append_endings(
    endings: Endings, top: int, start: int, end: int, queen: int, taken: int, word: int, code: int
) -> int:
    """Append the endings that avoid a queen's diagonals and column, adding a word and a code."""
    for at in range(start, end, LANES):
        words, codes = load(endings.words, at), load(endings.codes, at)
        clashes = words & repeat(queen) | codes & repeat(taken | FILLING)
        append_where_zero(endings.words, top, words | repeat(word), clashes)
        top = append_where_zero(endings.codes, top, codes | repeat(code), clashes)
    return top


@inlined
def pick_wanted(
    endings: Endings, start: int, end: int, taken: int, places: Words, table_size: int
) -> int:
    """Keep those whose y, with the columns that the stem has taken, has cells. Return how many."""
    count = 0
    for at in range(start, end, LANES):
        codes = load(endings.codes, at) | repeat(taken)
        # `places` has an entry for every y, so the rubbish past `end` is safe to look up.
        place = load_each(places, codes >> repeat(COLUMNS_SHIFT) & repeat(len(places) - 1))
        cells = (codes >> repeat(TABLE_SHIFT)) * repeat(table_size) + place
        wanted = cells << repeat(COLUMNS_SHIFT) | codes & repeat((1 << COLUMNS_SHIFT) - 1)
        is_negative, is_past_the_end = place >> repeat(63), lanes_from(end - at)
        count = append_where_zero(endings.wanted, count, wanted, is_negative | is_past_the_end)
    return count
