"""Fill tables: backtrack in the odd columns, keeping what still fits of the list.

Each level of the tree holds the members of the list, and the endings, that are safe from the queens
above it. At a leaf only the last four rows are left, and those members meet those endings. Tables
that have the same list and differ only in those rows share one tree.
"""

from typing import Any, NamedTuple

from regine.compiled.bits import is_raised, lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel, record_type, subroutine
from regine.compiled.lanes import Words
from regine.counting.methods.colours.cpu.dense import LOOK_AHEAD, TILE, Cells, tally_tile
from regine.counting.methods.colours.cpu.endings import (
    ODD_COLUMNS,
    Endings,
    append_endings,
    column_bit,
    list_endings,
    pick_wanted,
)
from regine.counting.methods.colours.cpu.lists import (
    NO_ROOM,
    Groups,
    Lister,
    append_safe,
    close_group,
    diagonals,
    line_up,
    list_length,
    list_subsets,
)
from regine.counting.methods.colours.cpu.planes import Planes, list_squares
from regine.counting.methods.colours.cpu.schedule import Schedule
from regine.counting.methods.colours.cpu.sparse import LAYER, Fits, tally_members

LEVEL = record_type(
    "untried",
    # What the queens above have taken: columns, the same as in an ending's code, and diagonals.
    "columns",
    "code",
    "diagonals",
    # The level's part of the two stacks.
    "words_end",
    "endings_start",
    "endings_end",
)


class Tree(NamedTuple):
    """What a band's trees are grown in. A list is the first level's groups."""

    open_squares: Words
    levels: Any
    words: Words
    groups: Groups  # [level, group]
    span: int  # The lanes in a group: 1 for the dense tally, more for the sparse one.
    places: Words  # [y]: negative if it is not wanted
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
            ending_rows, depth = plant(tree, schedule.ending_rows[first:limit]), 0
            while reach_leaf(tree, schedule.stems[shared], depth, stop):
                tally_leaf(tree, leaf, ending_rows, own_cells, table_size)
                depth = leaf - 1
    return len(schedule.list_rows)


@subroutine
def make_list(tree: Tree, lister: Lister, rows: Words, stop: Words) -> bool:
    """Make the first level's groups, if there is room for them and for the levels below."""
    end = list_subsets(lister, tree.open_squares, rows, tree.words, stop)
    # Each level may keep the whole list, and a layer is read past the end of short groups.
    if end == NO_ROOM or end + (len(tree.levels) + 1) * list_length(lister) + LAYER > len(
        tree.words
    ):
        return False
    root = Groups(tree.groups.starts[0], tree.groups.sizes[0])
    n = len(tree.open_squares)
    tree.levels[0].words_end = line_up(lister, tree.words, end, tree.span, n, root)
    return True


@inlined
def plant(tree: Tree, ending_rows: Words) -> int:
    """Start a tree for the tables with these rows for their endings. Return all of those rows."""
    root, rows = tree.levels[0], 0
    root.untried = -1
    root.columns = root.code = root.diagonals = root.endings_start = 0
    root.endings_end = list_endings(tree.endings, tree.open_squares, ending_rows)
    for table in range(len(ending_rows)):
        rows |= ending_rows[table]
    return rows


@subroutine
def reach_leaf(tree: Tree, stem: Words, depth: int, stop: Words) -> bool:
    """Backtrack on from `depth` until every row of the stem has a queen, if that can be."""
    n, levels, endings = len(tree.open_squares), tree.levels, tree.endings
    while 0 <= depth < len(stem) and not is_raised(stop):
        row, level, below = stem[depth], levels[unsigned(depth)], levels[unsigned(depth + 1)]
        untried = level.untried & tree.open_squares[row] & ODD_COLUMNS & ~level.columns
        if not untried:
            depth -= 1
            continue
        column = lowest_bit(untried)
        level.untried = untried & (untried - 1)
        queen, code = diagonals(row, column, n), column_bit(column)
        if level.diagonals & queen or not keep_safe(tree.words, tree.groups, depth, levels, queen):
            continue
        below.untried, below.columns = -1, level.columns | 1 << column
        below.code, below.diagonals = level.code | code, level.diagonals | queen
        below.endings_start = top = close_group(endings.codes, level.endings_end)
        below.endings_end = append_endings(
            endings, top, level.endings_start, level.endings_end, queen, code, 0, 0
        )
        depth += 1
    return depth == len(stem)


@subroutine
def keep_safe(words: Words, groups: Groups, depth: int, levels: Any, queen: int) -> bool:
    """Fill the next level's groups from this one's, and tell whether any member is left."""
    starts, sizes = groups.starts[depth], groups.sizes[depth]
    new_starts, new_sizes = groups.starts[depth + 1], groups.sizes[depth + 1]
    end = levels[depth].words_end
    for group in range(len(starts)):
        start = end
        end = append_safe(words, end, starts[group], sizes[group], queen, 0)
        new_starts[group], new_sizes[group] = start, end - start
        end = close_group(words, end)
    levels[depth + 1].words_end = end
    return bool(end > levels[depth].words_end)


@subroutine
def tally_leaf(tree: Tree, depth: int, rows: int, cells: Cells, table_size: int) -> None:
    n, level = len(tree.open_squares), tree.levels[depth]
    count = pick_wanted(
        tree.endings, level.endings_start, level.endings_end, level.code, tree.places, table_size
    )
    if not count:
        return
    wanted, (by_diagonal, by_square, squares) = tree.endings.wanted, tree.planes
    listed = list_squares(squares, tree.open_squares, rows, ~level.columns, level.diagonals)
    planes = Planes(by_diagonal, by_square, squares[:listed])
    starts, sizes = tree.groups.starts[depth], tree.groups.sizes[depth]
    if tree.span > 1:
        for group in range(len(starts)):
            members, lanes = tree.words[starts[group] :], tree.offsets[group * tree.span :]
            tally_members(planes, tree.fits, members, sizes[group], n, wanted[:count], lanes, cells)
    else:
        for lane in range(0, len(starts), TILE):
            tile = Groups(starts[lane:], sizes[lane:])
            tally_tile(
                planes,
                tree.words,
                tile,
                n,
                wanted[: count + LOOK_AHEAD],
                cells[tree.offsets[lane] :],
            )
