"""Spell a unit out for the kernels: its tables, their cells, and the weights from symmetry.

Everything comes in pairs, for the two colours. A table counts one colour's placements in given
rows, by the even columns x and the odd columns y that they take. Given queens are left out: their
rows and columns are in no set, and the squares that they attack are closed.
"""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.board import Board
from regine.counting.methods.colours import units
from regine.counting.methods.colours.units import EITHER, EVEN_LINES, Block, Necklaces
from regine.rules.open_squares import open_columns

Integers: TypeAlias = NDArray[np.int64]


class RowSets(NamedTuple):
    """Each row set asks for the product of two tables."""

    list_rows: Integers  # [row set, colour]: the rows whose queens are in even columns
    tree_rows: Integers  # The same for odd columns.
    ranks: Integers  # Ascending.
    weights: Integers

    def tables(self, colour: int) -> tuple[Integers, Integers, Integers]:
        """The list rows and the tree rows of each different table, and each row set's table."""
        keys = self.list_rows[:, colour] << 32 | self.tree_rows[:, colour]
        different = np.array(sorted(set(keys.tolist())))
        return different >> 32 & 0xFFFF_FFFF, different & 0xFFFF_FFFF, different.searchsorted(keys)


class ColumnSets(NamedTuple):
    """The x or the y of the cells.

    By transposing, a cell counts twice if both rank below its row set, and not at all if either
    ranks above. The y are in order of rank, and rank alike against all of a unit's row sets.
    """

    columns: Integers  # [set, colour]
    ranks: Integers
    weights: Integers

    def part(self, chosen: slice) -> "ColumnSets":
        return ColumnSets(self.columns[chosen], self.ranks[chosen], self.weights[chosen])


class Layout(NamedTuple):
    open_squares: Integers  # [row]: bit c for column c, and bit n for the reflection of column 0
    row_sets: RowSets
    xs: ColumnSets
    ys: ColumnSets
    divisor: int = 1  # Of the weighted sum.

    @property
    def lower_ys(self) -> int:
        """How many y rank below the row sets. The others tie with them."""
        return int(self.ys.ranks.searchsorted(self.row_sets.ranks[0]))

    def band(self, first: int, limit: int) -> "Layout":
        """The same unit with only a run of its x."""
        return self._replace(xs=self.xs.part(slice(first, limit)))

    def cell_weights(self) -> NDArray[np.uint32]:
        """By row set and x: the weight of the cells of the lower y, and that of the others."""
        ranks, xs = self.row_sets.ranks, self.xs
        each_rank = np.arange(ranks[0], ranks[-1] + 1)[:, None]
        tied = (xs.ranks <= each_rank) * xs.weights
        by_rank = np.empty((*tied.shape, 2), np.uint32)
        by_rank[:, :, 0], by_rank[:, :, 1] = tied + (xs.ranks < each_rank) * xs.weights, tied
        if len(by_rank) == 1:
            return np.broadcast_to(by_rank, (len(ranks), *by_rank.shape[1:]))
        return np.asarray(by_rank[ranks - ranks[0]])


def nearest_first(others: Integers, n: int, *groups: Integers) -> Integers:
    """For each table, the rows of each group in turn, with those nearest to `others` first.

    A queen that is near the other rows attacks them the most.
    """
    is_other, *is_in_groups = (np.array([others, *groups])[:, :, None] >> np.arange(n) & 1) * 1.0
    keys = is_other @ _distances(n)
    for lead, is_in_group in enumerate(reversed(is_in_groups), 1):
        keys -= lead * n * n * is_in_group
    return np.argsort(keys, kind="stable")[:, : sum(int(rows[0]).bit_count() for rows in groups)]


@cache
def _distances(n: int) -> NDArray[np.float64]:
    """Between any two rows. NumPy multiplies matrices of floats much faster than of integers."""
    return abs(np.subtract.outer(np.arange(n), np.arange(n))).astype(np.float64)


def layout_with_cells(board: Board, unit: Block | Necklaces) -> Layout | None:
    """None if the unit has no cell, which makes its subtotal 0."""
    if isinstance(unit, Necklaces) and not unit.sizes:
        return None
    layout = layout_of(board, unit)
    return layout if len(layout.xs.ranks) and len(layout.ys.ranks) else None


def layout_of(board: Board, unit: Block | Necklaces) -> Layout:
    if isinstance(unit, Necklaces):
        return _necklace_layout(board.n, unit)
    if board.is_plain and board.n % 2:
        return _odd_layout(board.n, unit)
    return layout_without_symmetry(board, unit)


def layout_without_symmetry(board: Board, block: Block) -> Layout:
    masks, columns = _open_lines(board)
    free_rows = sum(1 << row for row in range(board.n)) - sum(1 << row for row, _ in board.queens)
    sets = []
    for parity, half in enumerate((block.evens[0], block.odds[0])):
        given = sum(1 << column // 2 for _, column in board.queens if column % 2 == parity)
        black = units.halves(columns[parity::2], half.bit_count())
        sets.append(_column_sets(black, (1 << len(columns[parity::2])) - 1 - given))
    return Layout(masks, _block_row_sets(block, free_rows, ranks=0, weights=1), sets[0], sets[1])


@lru_cache(maxsize=4)
def _open_lines(board: Board) -> tuple[Integers, list[tuple[bool, bool]]]:
    """Each row's open squares, and the colours that each column has open."""
    rows = open_columns(board)
    columns = [sum((mask >> c & 1) << r for r, mask in enumerate(rows)) for c in range(board.n)]
    return np.array(rows, np.int64), units.open_colours(columns)


def _odd_layout(n: int, block: Block) -> Layout:
    """Mirroring halves the x, flipping the even halves of the rows, and transposing both again."""
    xs, ys = _odd_column_sets(n, block.evens[0].bit_count())
    first = units.mirror_leaders((n + 1) // 2, block.evens[0].bit_count()).index(block.evens[0])
    ranks = np.arange(first, first + len(block.evens)).repeat(len(block.odds))
    every = (1 << n) - 1
    row_sets = _block_row_sets(block, every, ranks, xs.weights[ranks])
    return Layout(np.full(n, every, np.int64), row_sets, _up_to(xs, ranks[-1]), ys)


@lru_cache(maxsize=16)
def _odd_column_sets(n: int, size: int) -> tuple[ColumnSets, ColumnSets]:
    evens, odds = (n + 1) // 2, n // 2
    xs = units.mirror_leaders(evens, size)
    weights = [1 if x == units.reverse(x, evens) else 2 for x in xs]
    ys = units.halves([EITHER] * odds, size - 1)
    return (
        _column_sets(xs, (1 << evens) - 1, np.arange(len(xs)), weights),
        _column_sets(ys, (1 << odds) - 1, ranks=-1),
    )


def _block_row_sets(
    block: Block, free: int, ranks: Integers | int, weights: Integers | int
) -> RowSets:
    evens = np.array([units.interleave(even, 0) for even in block.evens], np.int64)
    odds = np.array([units.interleave(0, odd) for odd in block.odds], np.int64)
    black = (evens[:, None] | odds).ravel()
    return _row_sets(np.stack([black & free, ~black & free], 1), np.array([0, 1]), ranks, weights)


def _necklace_layout(n: int, necklaces: Necklaces) -> Layout:
    """A table stays the same when its rows move up by one, although its colour changes.

    So with each table's rows moved down as far as they go, one of the two is the same from one
    turn of a necklace to the next, and is made only once. Reflection gives the rest of an orbit.
    """
    rows: list[int] = []
    turn: list[int] = []
    weights: list[int] = []
    for leader, orbit_size in necklaces.sizes.items():
        necklace = list(dict.fromkeys(units.turns(leader, n)))
        rows += necklace
        turn += range(len(necklace))
        weights += [orbit_size // len(necklace)] * len(necklace)
    both = np.array(rows, np.int64)[:, None] ^ [0, (1 << n) - 1]
    drop = np.bitwise_count(~both & (both - 1)) % n  # The empty rows below the lowest.
    parity = (np.array(turn)[:, None] + [0, 1] + drop) % 2
    row_sets = _row_sets(both >> drop, parity, necklaces.rank, np.array(weights))
    xs, ys = (_up_to(sets, necklaces.rank) for sets in _ring_sets(n // 2, rows[0].bit_count() // 2))
    return Layout(np.full(n, (2 << n) - 1, np.int64), row_sets, xs, ys, divisor=2)


@lru_cache(maxsize=16)
def _ring_sets(lines: int, size: int) -> tuple[ColumnSets, ColumnSets]:
    """Reflecting column c to n - c pairs up the x, so one of each pair will do.

    The colour that lacks column 0 has the same cells for both. The other colour's queen of column
    0 lands in column n, off the board: with that column open too, its table is the sum for both.
    """
    rank = {half: place for place, ring in enumerate(units.rings(lines, size)) for half in ring}
    twin = {x: units.turns(units.reverse(x, lines), lines)[1 % lines] for x in rank}

    def likeness(x: int) -> tuple[int, int]:  # Neighbours should have lists of like length.
        return x & 1, sum((2 * i - lines) ** 2 for i in range(lines) if x >> i & 1)

    xs, every = sorted((x for x in rank if x <= twin[x]), key=likeness), (1 << lines) - 1
    return (
        _column_sets(xs, every, [rank[x] for x in xs], [1 + (x != twin[x]) for x in xs]),
        _column_sets(list(rank), every, list(rank.values())),
    )


def _row_sets(
    rows: Integers, parity: Integers, ranks: Integers | int, weights: Integers | int
) -> RowSets:
    """`parity` is that of each table's rows whose queens are in the even columns."""
    list_rows = rows & (EVEN_LINES << parity)
    ones = np.ones(len(rows), np.int64)
    return RowSets(list_rows, rows ^ list_rows, ranks * ones, weights * ones)


def _column_sets(
    first: list[int], free: int, ranks: Integers | list[int] | int = 0, weights: list[int] | int = 1
) -> ColumnSets:
    taken, ones = np.array(first, np.int64), np.ones(len(first), np.int64)
    return ColumnSets(np.stack([taken & free, ~taken & free], 1), ones * ranks, ones * weights)


def _up_to(sets: ColumnSets, rank: int) -> ColumnSets:
    chosen = np.flatnonzero(sets.ranks <= rank)
    return ColumnSets(*(field.take(chosen, axis=0) for field in sets))
