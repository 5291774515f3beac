"""Fill tables: backtrack in the odd columns, keeping what still fits of the list.

Each level of the tree holds the members of the list that outlive the queens above it, and the
endings that are safe from them. At a leaf only the last four rows are left, and those members meet
those endings. Tables that have the same list and differ only in those rows share one tree.
"""

from typing import Any, NamedTuple

from regine.compiled.bits import count_bits, is_raised, lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel, record_type, subroutine
from regine.compiled.lanes import Words, next_vector
from regine.counting.methods.colours.cpu.dense import (
    LOOK_AHEAD,
    TILE,
    Cells,
    append_above,
    dense_height,
    tally_tile,
)
from regine.counting.methods.colours.cpu.endings import (
    Endings,
    append_endings,
    column_bit,
    list_endings,
    pick_wanted,
)
from regine.counting.methods.colours.cpu.lists import (
    NO_ROOM,
    Lister,
    close_group,
    diagonals,
    line_up,
    list_length,
    list_subsets,
)
from regine.counting.methods.colours.cpu.planes import LAYER, Planes, planes_for
from regine.counting.methods.colours.cpu.schedule import Schedule
from regine.counting.methods.colours.cpu.sifting import (
    attacked,
    copy_marked,
    mark_survivors,
    mark_words,
)
from regine.counting.methods.colours.cpu.sparse import Fits, tally_members

LEVEL = record_type(
    "untried",  # The columns left to try for this row's queen, or UNMARKED before the first.
    "code",  # The columns that the queens above have taken, as in an ending's code.
    "marks",  # Where the marks for the next of those queens lie in the stack of words.
    # The level's part of the stack of endings.
    "endings_start",
    "endings_end",
)
UNMARKED = -1


class TallyChoice(NamedTuple):
    """How a leaf's members are shared out between the dense tally and the sparse one."""

    span: int  # The lanes of one sparse tally. A member's spare bits must tell them apart.
    is_all_sparse: bool  # If so, a group of members is a whole span, and not one lane.
    fewest_lanes: int  # A layer is tallied densely if so many lanes of its tile have members in it.


class Tree(NamedTuple):
    """The memory for backtracking, which all of a band's trees use in turn. Level 0 is the list."""

    open_squares: Words  # [row]
    still_open: Words  # [level, row]: those in odd columns that no queen above attacks
    levels: Any  # [level]: a LEVEL record
    words: Words  # A stack: each level has its members, and then its marks.
    bounds: Words  # [level, group]: where it starts in `words`; and then where the last one ends
    landings: Words  # Scratch space for `copy_marked`.
    tally: TallyChoice
    places: Words  # [y]: where its cells start in a tile, or -1 if the table lacks this y
    offsets: Words  # [lane]: a cell lies in its table at the place of its y plus this
    endings: Endings
    planes: Planes
    fits: Fits


@kernel
def fill_tables(
    tree: Tree, lister: Lister, schedule: Schedule, first_list: int, cells: Cells, stop: Words
) -> int:
    """Fill the tables of each list from `first_list` on. Return the first that found no room."""
    table_size, leaf = len(cells) // len(schedule.ending_rows), schedule.stems.shape[1]
    for number in range(first_list, len(schedule.list_rows)):
        if not make_list(tree, lister, schedule.list_rows[number], stop):
            return number
        for shared in range(schedule.first_trees[number], schedule.first_trees[number + 1]):
            first, limit = schedule.first_tables[shared], schedule.first_tables[shared + 1]
            own_cells = cells[first * table_size : limit * table_size]
            for cell in range(len(own_cells)):
                own_cells[cell] = 0
            any_rows, common_rows = plant(tree, schedule.ending_rows[first:limit])
            depth = 0
            while reach_leaf(tree, schedule.stems[shared], common_rows, depth, stop):
                tally_leaf(tree, leaf, any_rows, own_cells, table_size)
                depth = leaf - 1
    return len(schedule.list_rows)


@subroutine
def make_list(tree: Tree, lister: Lister, rows: Words, stop: Words) -> bool:
    """Make the first level's groups, if there is room for them and for the levels below."""
    n, (span, is_all_sparse, _) = len(tree.open_squares), tree.tally
    end = list_subsets(lister, tree.open_squares, rows, tree.words, stop)
    if end == NO_ROOM:
        return False
    # Each level may keep the whole list, with marks for each queen. One more level's room is for
    # the members that a leaf copies out for the sparse tally. LAYER covers what is skipped to reach
    # a cache line, and what vectors read and write past the end of a group.
    level = list_length(lister) + n // 2 * mark_words(list_length(lister)) + LAYER
    if end + (len(tree.levels) + 1) * level > len(tree.words):
        return False
    line_up(lister, tree.words, end, span, span if is_all_sparse else 1, n, tree.bounds[0])
    return True


@inlined
def plant(tree: Tree, ending_rows: Words) -> tuple[int, int]:
    """Start a tree for the tables with these rows for their endings.

    Return the rows that any of them has, and the rows that all have.
    """
    root, any_rows, common_rows = tree.levels[0], 0, -1
    root.untried, root.code, root.endings_start = UNMARKED, 0, 0
    root.endings_end = list_endings(tree.endings, tree.open_squares, ending_rows)
    for table in range(len(ending_rows)):
        any_rows |= ending_rows[table]
        common_rows &= ending_rows[table]
    return any_rows, common_rows


@inlined
def reach_leaf(tree: Tree, stem: Words, ending_rows: int, depth: int, stop: Words) -> bool:
    """Backtrack on from `depth` until every row of the stem has a queen, if that can be."""
    while 0 <= depth < len(stem) and not is_raised(stop):
        level = tree.levels[unsigned(depth)]
        if level.untried == UNMARKED:
            mark_level(tree, depth, stem, ending_rows)
        if not level.untried:
            depth -= 1
        elif place_next_queen(tree, depth, stem[depth]):
            depth += 1
    return depth == len(stem)


@inlined
def mark_level(tree: Tree, depth: int, stem: Words, ending_rows: int) -> None:
    level, bounds, open_squares = tree.levels[depth], tree.bounds[depth], tree.still_open[depth]
    row, later_rows = stem[depth], ending_rows
    for later in range(depth + 1, len(stem)):
        later_rows |= 1 << stem[later]
    level.untried, level.marks = open_squares[row], next_vector(bounds[-1])
    planes = planes_for(tree.planes, open_squares, later_rows | 1 << row)
    mark_survivors(planes, tree.words, bounds, open_squares, row, later_rows)


@inlined
def place_next_queen(tree: Tree, depth: int, row: int) -> bool:
    """Make the level below, unless no member outlives her."""
    n, level, below = len(tree.open_squares), tree.levels[depth], tree.levels[depth + 1]
    bounds, new_bounds = tree.bounds[depth], tree.bounds[depth + 1]
    column, marks = lowest_bit(level.untried), tree.words[level.marks :]
    length = mark_words(bounds[-1] - bounds[0])
    end = level.marks + length * count_bits(level.untried)
    level.untried, level.marks = level.untried & (level.untried - 1), level.marks + length
    copy_marked(tree.words, bounds, marks, end, new_bounds, tree.landings)
    if new_bounds[-1] == end:
        return False
    open_above, open_below = tree.still_open[depth], tree.still_open[depth + 1]
    for other in range(n):
        open_below[other] = open_above[other] & ~attacked(column, other - row)
    queen, code = diagonals(row, column, n), column_bit(column)
    below.untried, below.code = UNMARKED, level.code | code
    below.endings_start = top = close_group(tree.endings.codes, level.endings_end)
    below.endings_end = append_endings(
        tree.endings, top, level.endings_start, level.endings_end, queen, code, 0, 0
    )
    return True


@inlined
def tally_leaf(tree: Tree, depth: int, rows: int, cells: Cells, table_size: int) -> None:
    n, level, bounds = len(tree.open_squares), tree.levels[depth], tree.bounds[depth]
    count = pick_wanted(
        tree.endings, level.endings_start, level.endings_end, level.code, tree.places, table_size
    )
    if not count:
        return
    words, (span, is_all_sparse, fewest_lanes) = tree.words, tree.tally
    planes = planes_for(tree.planes, tree.still_open[depth], rows)
    wanted = tree.endings.wanted[: count + LOOK_AHEAD]
    for first in range(0, len(tree.offsets), span):
        offsets = tree.offsets[first : first + span]
        if is_all_sparse:
            start, end = bounds[first // span], bounds[first // span + 1]
        else:
            start = end = bounds[-1]
            for lane in range(0, len(offsets), TILE):
                tile = bounds[first + lane :]
                height = dense_height(tile, fewest_lanes)
                tally_tile(planes, words, tile, height, n, wanted, cells[offsets[lane] :])
                end = append_above(words, end, tile, height)
        tally_members(planes, tree.fits, words, start, end, n, wanted[:count], offsets, cells)
