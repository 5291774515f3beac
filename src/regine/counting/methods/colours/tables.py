"""Make one colour's tables for a band of x, by running the kernels in one thread's memory."""

import threading
from math import perm
from typing import NamedTuple

import numpy as np

from regine.compiled.lanes import LANES, Words, aligned_words
from regine.counting.methods.colours.dense import FULL_CELL, LOOK_AHEAD, TILE, Cells
from regine.counting.methods.colours.endings import ENDING_ROWS, Endings
from regine.counting.methods.colours.layouts import Layout
from regine.counting.methods.colours.lists import NO_ROOM, Groups, line_up, list_subsets
from regine.counting.methods.colours.planes import Planes
from regine.counting.methods.colours.schedule import MOST_SHARING, Schedule
from regine.counting.methods.colours.sparse import LAYER, Fits
from regine.counting.methods.colours.tree import LEVEL, Tree, fill_tables

CROWDED = 0.6  # With more than this share of the queens, a colour has few placements to a cell.
FEWEST_JOINED_LANES = 16
EVERY_COLUMN = -1


class _Memory(threading.local):
    """Buffers that outlive a unit, since fresh memory costs page faults."""

    def __init__(self) -> None:
        self.planes, self.fits = Planes.empty(), Fits.empty()
        self._buffers: dict[str, Words] = {}

    def words(self, name: str, least: int) -> Words:
        """The buffer of this name. It loses its contents if it has to grow."""
        if name not in self._buffers or len(self._buffers[name]) < least:
            self._buffers[name] = aligned_words(2 * least)
        return self._buffers[name]


_memory = _Memory()


class Colour(NamedTuple):
    """One colour's part in a unit."""

    number: int
    schedule: Schedule
    span: int  # How many lanes of a list are joined in one group. More than 1 means sparse.


def make_tables(band: Layout, colour: Colour, stop: Words, columns: int = EVERY_COLUMN) -> Cells:
    """The tables, indexed by table, tile, y and lane. They last until the colour's next are made.

    Only placements whose list has its first queen in one of `columns` are counted. A cell that
    reaches FULL_CELL stays there.
    """
    number, schedule, span = colour
    n, xs = len(band.open_squares), band.xs.columns[:, number].copy()
    shape = len(schedule.ending_rows), -(-len(xs) // TILE), len(band.ys.ranks), TILE
    words = int(np.prod(shape)) // 4
    tables = _memory.words(f"tables {number}", words)[:words].view(np.uint16).reshape(shape)
    tree, subsets = _tree(band, colour, shape[1] * TILE), _subsets_of(xs, n)
    by_set = Groups(*np.empty((2, 1 << (n + 1) // 2), np.int64))
    root = Groups(tree.groups.starts[0], tree.groups.sizes[0])
    for rows, trees in schedule.lists:
        open_squares = band.open_squares[rows]
        open_squares[:1] &= columns
        while True:
            end = list_subsets(n, rows, open_squares, subsets, tree.words, by_set, stop)
            if stop[0]:
                return tables
            needed = 2 * len(tree.words) if end == NO_ROOM else end + _stack_room(tree, by_set, xs)
            if needed <= len(tree.words):
                break
            tree = tree._replace(words=_memory.words("lists", needed))
        tree.levels["words_end"][0] = line_up(tree.words, end, by_set, xs, span, n, root)
        for stem, some in trees:
            fill_tables(tree, stem, schedule.ending_rows[some], tables[some].reshape(-1), stop)
    return tables


def make_wide_tables(band: Layout, colour: Colour, stop: Words, columns: list[int]) -> Words:
    """Like `make_tables`, but exact where a cell fills up: add the tables of parts of the lists."""
    mask = sum(1 << column for column in columns)
    tables = make_tables(band, colour, stop, mask)
    if stop[0] or tables.max() < FULL_CELL:
        return tables.astype(np.int64)
    if len(columns) == 1:
        raise OverflowError("a cell of the colour split is too large: count this board by the join")
    wide = make_wide_tables(band, colour, stop, columns[::2])
    wide += make_wide_tables(band, colour, stop, columns[1::2])
    return wide


def best_span(n: int, queens: int, free_rows: int) -> int:
    """Join as many lanes as a member has spare bits to tell apart, if the colour is crowded."""
    span = 1 << min(64 - 2 * n, 8)
    return span if queens > CROWDED * free_rows and span >= FEWEST_JOINED_LANES else 1


def _tree(band: Layout, colour: Colour, lanes: int) -> Tree:
    number, schedule, span = colour
    n, ys = len(band.open_squares), band.ys.columns[:, number]
    levels = len(schedule.lists[0].trees[0].stem) + 1
    places = np.full(1 << n // 2, -1, np.int64)
    places[ys] = np.arange(len(ys)) * TILE
    tile, lane = np.divmod(np.arange(lanes, dtype=np.int64), TILE)
    # Listing a table's endings takes room for those of one, two and three rows as well.
    most_endings = (MOST_SHARING + ENDING_ROWS) * (perm(max(n // 2, 5), ENDING_ROWS) + 2 * LANES)
    words, codes = (_memory.words(name, levels * most_endings) for name in ("endings", "codes"))
    return Tree(
        open_squares=band.open_squares,
        levels=np.empty(levels + 1, LEVEL),
        words=_memory.words("lists", 1 << 16),
        groups=Groups(*np.empty((2, levels, -(-lanes // span)), np.int64)),
        span=span,
        places=places,
        offsets=tile * len(ys) * TILE + lane,
        endings=Endings(words, codes, _memory.words("wanted", most_endings + LOOK_AHEAD)),
        planes=_memory.planes,
        fits=_memory.fits,
    )


def _stack_room(tree: Tree, by_set: Groups, xs: Words) -> int:
    """Each level may keep the whole list, and a layer is read past the end of short groups."""
    return (len(tree.levels) + 1) * (
        int(by_set.sizes[xs].sum()) + LANES * len(tree.offsets)
    ) + LAYER


def _subsets_of(sets: Words, n: int) -> Words:
    """Every subset of any of these sets of even columns, ascending."""
    columns = (n + 1) // 2
    is_subset = np.zeros(1 << columns, np.bool_)
    is_subset[sets] = True
    for column in range(columns):
        lacking, having = is_subset.reshape(-1, 2, 1 << column).swapaxes(0, 1)
        lacking |= having
    return np.flatnonzero(is_subset)
