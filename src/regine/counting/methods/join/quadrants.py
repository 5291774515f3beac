"""List the ways to place queens in a quadrant, as words grouped by the columns they take.

Rows and columns are numbered from the quadrant's own corner of the board.
"""

from typing import Any, NamedTuple

import numpy as np

from regine.compiled.bits import is_raised, lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel, record_type, subroutine
from regine.compiled.lanes import LANES, Words

USUAL_ROOM = 1 << 20

# The state of a search on reaching the lowest of `rows`.
LEVEL = record_type("rows", "untried", "columns", "rising", "falling", "word")
PLACEMENT = record_type("group", "word")


class Quadrant(NamedTuple):
    open_columns: Words  # [case, row]: the columns where a queen may stand.
    square_words: Words  # [row, column]: the bits of that square's two diagonals.
    group_of: Words  # [set of columns]: the number of its group.


class Placements(NamedTuple):
    """Group g of list s is the sizes[s, g] words from starts[s, g] on."""

    words: Words
    starts: Words
    sizes: Words


def list_placements(
    quadrant: Quadrant, searches: Words, shape: tuple[int, int], stop: Words
) -> Placements:
    """Run searches, each a (list, case, set of rows), into `shape` lists and groups."""
    stack = np.empty(quadrant.open_columns.shape[1] + 1, LEVEL)
    found = np.empty(USUAL_ROOM, PLACEMENT)
    while (count := run_searches(quadrant, searches, shape[1], stack, found, stop)) > len(found):
        found = np.empty(count, PLACEMENT)
    words = np.empty(count + LANES, np.int64)
    starts, sizes = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    sort_into_groups(found[:count], words, starts.ravel(), sizes.ravel())
    return Placements(words, starts, sizes)


@kernel
def run_searches(
    quadrant: Quadrant, searches: Words, groups: int, stack: Any, found: Any, stop: Words
) -> int:
    """Return how many placements there are, and put those that fit into `found`."""
    count = 0
    for i in range(len(searches)):
        first_group, case, rows = searches[i, 0] * groups, searches[i, 1], searches[i, 2]
        if rows == 0:
            count = record(found, count, first_group + quadrant.group_of[0], 0)
        else:
            count = place_queens(quadrant, case, rows, first_group, stack, found, count, stop)
    return count


@subroutine
def place_queens(
    quadrant: Quadrant,
    case: int,
    rows: int,
    first_group: int,
    stack: Any,
    found: Any,
    count: int,
    stop: Words,
) -> int:
    """Backtrack over the rows. The stack holds those that have columns left to try."""
    open_columns = quadrant.open_columns[case]
    depth = columns = rising = falling = word = 0
    untried = open_columns[lowest_bit(rows)]
    while (untried or depth) and not is_raised(stop):
        if not untried:
            depth -= 1
            level = stack[unsigned(depth)]
            rows, untried, word = level.rows, level.untried, level.word
            columns, rising, falling = level.columns, level.rising, level.falling
        row, later_rows = lowest_bit(rows), rows & rows - 1
        squares = quadrant.square_words[unsigned(row)]
        while untried and not later_rows:
            group = first_group + quadrant.group_of[unsigned(columns | untried & -untried)]
            count = record(found, count, group, word | squares[unsigned(lowest_bit(untried))])
            untried &= untried - 1
        if later_rows:
            queen, gap = untried & -untried, lowest_bit(later_rows) - row
            level = stack[unsigned(depth)]
            level.rows, level.untried, level.word = rows, untried ^ queen, word
            level.columns, level.rising, level.falling = columns, rising, falling
            depth += untried != queen
            rows, columns = later_rows, columns | queen
            word |= squares[unsigned(lowest_bit(queen))]
            rising, falling = (rising | queen) << gap, (falling | queen) >> gap
            untried = open_columns[unsigned(row + gap)] & ~(columns | rising | falling)
    return count


@inlined
def record(found: Any, count: int, group: int, word: int) -> int:
    if count < len(found):
        found[unsigned(count)].group, found[unsigned(count)].word = group, word
    return count + 1


@kernel
def sort_into_groups(found: Any, words: Words, starts: Words, sizes: Words) -> None:
    """A counting sort, which fills each group from its end. `sizes` starts as zeros."""
    for placement in found:
        sizes[unsigned(placement.group)] += 1
    end = 0
    for group in range(len(sizes)):
        end += sizes[group]
        starts[group] = end
    for placement in found:
        starts[unsigned(placement.group)] -= 1
        words[unsigned(starts[unsigned(placement.group)])] = placement.word
