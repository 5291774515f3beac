"""List one colour's placements in the even columns, grouped by their set of columns.

A member of the list is a word with a bit for each diagonal that it takes. While the list is made, a
group starts on a multiple of LANES, and is filled up to the next with words that clash with every
queen, so that no loop has a tail.
"""

from typing import NamedTuple

from regine.compiled.bits import count_bits, is_raised, lowest_bit, unsigned
from regine.compiled.jit import inlined, subroutine
from regine.compiled.lanes import LANES, Words, append_where_zero, load, next_vector, repeat, store

NO_ROOM = -1


class Groups(NamedTuple):
    """Where groups lie in an array of words."""

    starts: Words
    sizes: Words


class Lister(NamedTuple):
    """What a band's lists are made from."""

    xs: Words  # [lane]
    subsets: Words  # Every subset of an x, ascending.
    first_columns: int  # Those that the first row's queen may take.
    by_set: Groups  # Scratch space: the group of each subset.


@subroutine
def list_subsets(
    lister: Lister, open_squares: Words, rows: Words, words: Words, stop: Words
) -> int:
    """Give each set of j columns its placements in the first j rows. Return the end, or NO_ROOM.

    They are those of its subsets of j - 1 columns, each with a queen in the column that it lacks.
    """
    n, (starts, sizes) = len(open_squares), lister.by_set
    words[0], starts[0], sizes[0] = 0, 0, 1
    end = close_group(words, 1)
    for i in range(1, len(lister.subsets)):
        subset, first = lister.subsets[i], end
        row = rows[count_bits(subset) - 1]
        untried = even_columns(subset, n) & open_squares[row]
        if row == rows[0]:
            untried &= lister.first_columns
        while untried:
            column = lowest_bit(untried)
            untried &= untried - 1
            smaller = unsigned(subset ^ (1 << (column >> 1) if column < n else 1))
            if end + sizes[smaller] + 2 * LANES > len(words) or is_raised(stop):
                return NO_ROOM
            queen = diagonals(row, column, n)
            end = append_safe(words, end, starts[smaller], sizes[smaller], queen, queen)
        starts[subset], sizes[subset] = first, end - first
        end = close_group(words, end)
    return end


@inlined
def list_length(lister: Lister) -> int:
    """The words that the list takes at most, with room for a whole vector after each group."""
    length = LANES
    for lane in range(len(lister.xs)):
        length += lister.by_set.sizes[lister.xs[lane]] + LANES
    return length


@subroutine
def line_up(
    lister: Lister, words: Words, end: int, span: int, group_lanes: int, n: int, bounds: Words
) -> None:
    """Copy the members of each x to words[end:], without filling, in groups of `group_lanes` x.

    A member's high bits get its lane within its span. Only the sparse tally reads them, and that is
    not used where they are too few.
    """
    xs, (starts, sizes) = lister.xs, lister.by_set
    for group in range(len(bounds)):
        bounds[group] = end
        for lane in range(group * group_lanes, min((group + 1) * group_lanes, len(xs))):
            x = xs[lane]
            end = append_safe(words, end, starts[x], sizes[x], 0, lane % span << n << n)
            end -= -sizes[x] % LANES  # With 0 for a queen, that copied the filling too.


@inlined
def append_safe(words: Words, end: int, start: int, size: int, queen: int, added: int) -> int:
    """Append the members of a group that the queen does not attack, with `added` set in each."""
    for at in range(start, start + size, LANES):
        members = load(words, at)
        end = append_where_zero(words, end, members | repeat(added), members & repeat(queen))
    return end


@inlined
def close_group(words: Words, end: int) -> int:
    """Fill up the group that ends here, and return where the next one starts."""
    store(words, end, repeat(-1))
    return next_vector(end)


@inlined
def diagonals(row: int, column: int, n: int) -> int:
    """A queen's word. One colour has only every other diagonal, so 2n bits are enough."""
    return 1 << ((row + column) >> 1) | 1 << (n + ((row - column + n) >> 1))


@inlined
def even_columns(x: int, n: int) -> int:
    """Bit 2i for each bit i of x. With column 0 comes its reflection, column n."""
    x = (x | x << 8) & 0x00FF_00FF
    x = (x | x << 4) & 0x0F0F_0F0F
    x = (x | x << 2) & 0x3333_3333
    x = (x | x << 1) & 0x5555_5555
    return x | (x & 1) << n
