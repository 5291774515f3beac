"""Find the members of a list that outlive each queen of a row, and copy them to the next level.

A member outlives a queen if it does not attack her, and if the two leave an unattacked square in
every row that is still to be filled. In a crowded colour, looking ahead like this drops most of the
members that merely fit her. With a plane for each square, it costs a few ORs for 2,048 members.
"""

from regine.compiled.bits import count_bits, lowest_bit, unsigned
from regine.compiled.jit import inlined, subroutine
from regine.compiled.lanes import Words, can_compress, copy_chosen, next_vector
from regine.compiled.slabs import SLAB_WORDS, Slab, empty_slab, load_slab, store_slab
from regine.counting.methods.colours.cpu.planes import (
    MOST_MEMBERS,
    Planes,
    make_full_layers,
    square_place,
)

COPIED_AT_ONCE = 12  # A word of marks rarely has more bits set, so the CPU predicts the loop's end.


@inlined
def mark_words(members: int) -> int:
    """The words that one queen's marks take, with at least one bit to spare."""
    return (members // MOST_MEMBERS + 1) * SLAB_WORDS


@subroutine
def mark_survivors(
    planes: Planes, words: Words, bounds: Words, open_squares: Words, row: int, later_rows: int
) -> None:
    """For each open square of the row in turn, write a bit for each member that outlives it.

    These marks start on the first cache line after the members, so the level below is aligned too.
    """
    start, end = bounds[0], bounds[-1]
    for first in range(start, end, MOST_MEMBERS):
        make_full_layers(planes, words, first, end, len(open_squares))
        untried, place = open_squares[row], next_vector(end) + (first - start) // 64
        while untried:
            column = lowest_bit(untried)
            untried &= untried - 1
            survivors, rows = leaving_open(planes, row, 1 << column), later_rows
            while rows:
                later = lowest_bit(rows)
                rows &= rows - 1
                columns = open_squares[later] & ~attacked(column, later - row)
                survivors &= leaving_open(planes, later, columns)
            store_slab(words, place, survivors)
            place += mark_words(end - start)


@inlined
def leaving_open(planes: Planes, row: int, columns: int) -> Slab:
    """A bit for each member that leaves any of these squares open."""
    members = empty_slab()
    while columns:
        members |= load_slab(planes.by_square, square_place(row, lowest_bit(columns)))
        columns &= columns - 1
    return members


@inlined
def attacked(column: int, distance: int) -> int:
    """The columns that a queen attacks in a row at this distance."""
    queen = 1 << column
    return queen | queen << abs(distance) | queen >> abs(distance)


@subroutine
def copy_marked(
    words: Words, bounds: Words, marks: Words, end: int, new_bounds: Words, landings: Words
) -> None:
    """Copy the marked members of all groups to words[end:], and work out the groups' new bounds.

    `landings` is scratch space, for where the first member of each word of marks has gone.
    """
    start, size = bounds[0], bounds[-1] - bounds[0]
    marks[size // 64] &= (1 << size % 64) - 1
    for word in range(size // 64 + 1):
        bits, first, landings[word] = marks[word], start + 64 * word, end
        if can_compress():
            copy_chosen(words, end, first, bits)
        else:
            copy_one_by_one(words, end, first, bits)
        end += count_bits(bits)
    for group in range(len(bounds)):
        word, bit = divmod(unsigned(bounds[group] - start), unsigned(64))
        new_bounds[group] = landings[word] + count_bits(marks[word] & ((1 << bit) - 1))


@inlined
def copy_one_by_one(words: Words, end: int, first: int, bits: int) -> None:
    """Copy words[first + i] for each set bit i, on a CPU with no vector instruction for that.

    It overwrites up to COPIED_AT_ONCE words after those.
    """
    while True:
        for _ in range(COPIED_AT_ONCE):
            words[unsigned(end)] = words[unsigned(first + lowest_bit(bits))]
            bits &= bits - 1
            end += 1
        if not bits:
            break
