"""Make one colour's tables for a band of x, by running the kernels in one thread's memory."""

import threading
from math import perm, prod
from typing import NamedTuple

import numpy as np

from regine.compiled.lanes import LANES, Words, aligned_words
from regine.counting.methods.colours.cpu.dense import FULL_CELL, LOOK_AHEAD, TILE, Cells, cell_order
from regine.counting.methods.colours.cpu.endings import ENDING_ROWS, ODD_COLUMNS, Endings
from regine.counting.methods.colours.cpu.lists import Groups, Lister
from regine.counting.methods.colours.cpu.planes import Planes
from regine.counting.methods.colours.cpu.schedule import MOST_SHARING, Schedule
from regine.counting.methods.colours.cpu.sparse import Fits
from regine.counting.methods.colours.cpu.tree import LEVEL, TallyChoice, Tree, fill_tables
from regine.counting.methods.colours.layouts import Layout

ROOMY = 0.46  # With less than this share of the queens, a colour has many placements to a cell.
CROWDED = 0.6  # With more than this, it has few.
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
    tally: TallyChoice


def make_tables(band: Layout, colour: Colour, stop: Words, columns: int = EVERY_COLUMN) -> Cells:
    """The tables, indexed by table, tile, y and lane, with the lanes in `cell_order`.

    They last until the colour's next are made.
    Only placements whose list has its first queen in one of `columns` are counted.
    A cell that reaches FULL_CELL stays there.
    """
    number, schedule, _ = colour
    n, xs = len(band.open_squares), band.xs.columns[:, number].copy()
    shape = len(schedule.ending_rows), -(-len(xs) // TILE), len(band.ys.ranks), TILE
    cells = _memory.words(f"tables {number}", prod(shape) // 4).view(np.uint16)[: prod(shape)]
    by_set = Groups(*np.empty((2, 1 << (n + 1) // 2), np.int64))
    lister = Lister(xs, _subsets_of(xs, n), columns, by_set)
    tree = _tree(band, colour, shape[1] * TILE)
    done = fill_tables(tree, lister, schedule, 0, cells, stop)
    while done < len(schedule.list_rows) and not stop[0]:
        _memory.words("lists", len(tree.words) + 1)
        tree = _tree(band, colour, shape[1] * TILE)
        done = fill_tables(tree, lister, schedule, done, cells, stop)
    return cells.reshape(shape)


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


def best_tally(n: int, share: float) -> TallyChoice:
    """The larger a colour's share of the queens, the fewer members fit, which suits `sparse`.

    The sparse tally needs spare bits in a member for its lane, and the largest boards have few.
    """
    span = 1 << min(64 - 2 * n, 8)
    if share > CROWDED and span >= FEWEST_JOINED_LANES:
        return TallyChoice(span, is_all_sparse=True, fewest_lanes=TILE)
    if share < ROOMY or span < TILE:  # The dense tally takes every member, so any span will do.
        return TallyChoice(TILE, is_all_sparse=False, fewest_lanes=1)
    return TallyChoice(span, False, 1 + round(TILE // 3 * (share - ROOMY) / (CROWDED - ROOMY)))


def _tree(band: Layout, colour: Colour, lanes: int) -> Tree:
    number, schedule, tally = colour
    n, ys = len(band.open_squares), band.ys.columns[:, number]
    levels = schedule.stems.shape[1] + 1
    places = np.full(1 << n // 2, -1, np.int64)
    places[ys] = np.arange(len(ys)) * TILE
    tile, lane = np.divmod(cell_order(lanes), TILE)
    # Listing a table's endings takes room for those of one, two and three rows as well.
    most_endings = (MOST_SHARING + ENDING_ROWS) * (perm(max(n // 2, 5), ENDING_ROWS) + 2 * LANES)
    words, codes = (_memory.words(name, levels * most_endings) for name in ("endings", "codes"))
    stack = _memory.words("lists", 1 << 20)
    groups = -(-lanes // tally.span) if tally.is_all_sparse else lanes
    return Tree(
        open_squares=band.open_squares,
        still_open=np.tile(band.open_squares & ODD_COLUMNS, (levels, 1)),
        levels=np.empty(levels + 1, LEVEL),
        words=stack,
        bounds=np.empty((levels, groups + 1), np.int64),
        landings=_memory.words("landings", len(stack) // 64 + 1),
        tally=tally,
        places=places,
        offsets=tile * len(ys) * TILE + lane,
        endings=Endings(words, codes, _memory.words("wanted", most_endings + LOOK_AHEAD)),
        planes=_memory.planes,
        fits=_memory.fits,
    )


def _subsets_of(sets: Words, n: int) -> Words:
    """Every subset of any of these sets of even columns, ascending."""
    columns = (n + 1) // 2
    is_subset = np.zeros(1 << columns, np.bool_)
    is_subset[sets] = True
    for column in range(columns):
        lacking, having = is_subset.reshape(-1, 2, 1 << column).swapaxes(0, 1)
        lacking |= having
    return np.flatnonzero(is_subset)
