"""Fill tables: backtrack in the odd columns, keeping what still fits of the list.

Each level of the tree holds the members of the list, and the endings, that are safe from the queens
above it. At a leaf only the last four rows are left, and those members meet those endings. Tables
that have the same list and differ only in those rows share one tree.
"""

from typing import Any, NamedTuple

from regine.compiled.bits import is_raised, lowest_bit, unsigned
from regine.compiled.jit import kernel, record_type, subroutine
from regine.compiled.lanes import Words
from regine.counting.methods.colours.dense import LOOK_AHEAD, TILE, Cells, tally_tile
from regine.counting.methods.colours.endings import (
    ODD_COLUMNS,
    Endings,
    append_endings,
    column_bit,
    list_endings,
    pick_wanted,
)
from regine.counting.methods.colours.lists import Groups, append_safe, close_group, diagonals
from regine.counting.methods.colours.planes import Planes, list_squares
from regine.counting.methods.colours.sparse import Fits, tally_members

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
    """What the trees of one list are grown in. The list is the first level's groups."""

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
def fill_tables(tree: Tree, stem: Words, ending_rows: Words, cells: Cells, stop: Words) -> None:
    """Tally a table for each set of ending rows. The rows of the `stem` come before them."""
    n, levels, endings = len(tree.open_squares), tree.levels, tree.endings
    any_ending_rows = 0
    for table in range(len(ending_rows)):
        any_ending_rows |= ending_rows[table]
    for cell in range(len(cells)):
        cells[cell] = 0
    root = levels[0]
    root.columns = root.code = root.diagonals = root.endings_start = 0
    root.endings_end = list_endings(endings, tree.open_squares, ending_rows)
    root.untried, depth = -1, 0
    while depth >= 0 and not is_raised(stop):
        level, below = levels[unsigned(depth)], levels[unsigned(depth + 1)]
        if depth == len(stem):
            tally_leaf(tree, depth, any_ending_rows, cells, len(cells) // len(ending_rows))
            depth -= 1
            continue
        row = stem[depth]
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
