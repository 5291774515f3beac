"""The join's units: which row sets each one holds.

Checkpoints store subtotals by unit number, so what is defined here must never change under the
same plan name. docs/checkpoints.md states it mathematically.

A set of rows or columns is a bit mask. Lines are numbered from the nearest edge of the board.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from regine.board import Board
from regine.counting.plan import Series, UnitSequence

LARGEST_JOINED = 32


class Family:
    """All the solutions of a board, each counted once. Subclasses use symmetry."""

    has_middle_pair = False

    def __init__(self, board: Board, wide: int) -> None:
        self.board = board
        self.wide = wide  # The rows of the north, and the columns of the west.
        self.narrow = board.n // 2  # The rows of the south, and the columns of the east.

    def rank(self, lines: int) -> int:
        return 0

    def can_lead(self, north: int) -> bool:
        """Whether the family has solutions whose west half takes these northern rows."""
        return True

    def line_sets(self, lines: int, size: int) -> list[int]:
        """The sets of `size` out of so many lines, by rank and then by value."""
        return sorted(_subsets(lines)[size], key=self.rank) if 0 <= size <= lines else []


class Balanced(Family):
    """Even boards, and odd ones with a queen on the centre: an eighth of their solutions.

    Mirroring complements the row sets, so ranks ignore that. Flipping swaps north and south.
    Transposing swaps both with west and east.
    """

    def rank(self, lines: int) -> int:
        return min(lines, self._complement(lines))

    def can_lead(self, north: int) -> bool:
        return north < self._complement(north)

    def _complement(self, lines: int) -> int:
        return lines ^ (1 << self.narrow) - 1


class OffCentre(Family):
    """Odd boards with an empty centre: an eighth of their solutions.

    Mirroring puts the middle row's queen in the west. Transposing puts her further from the centre
    than the middle column's queen. Both go with the west half. Flipping swaps north and south.
    """

    has_middle_pair = True

    def rank(self, lines: int) -> int:
        return lines


class Tile(NamedTuple):
    """A unit: the solutions whose west half takes one of these north and south row sets."""

    family: Family
    norths: list[int]
    souths: list[int]


class JoinPlan(UnitSequence[Tile]):
    def __init__(self, board: Board) -> None:
        side = _tile_side(board.n)
        super().__init__(strip for family in _families(board) for strip in _strips(family, side))


def _strips(family: Family, side: int) -> Iterator[Series[Tile]]:
    """The tiles of each band of north sets, with the south sets that do not outrank them all."""
    for size in range(family.wide + 1):
        norths = list(filter(family.can_lead, family.line_sets(family.wide, size)))
        souths = family.line_sets(family.narrow, family.wide - size)
        south_ranks = list(map(family.rank, souths))
        for first in range(0, len(norths), side):
            strip = Tile(family, norths[first : first + side], souths)
            limit = bisect_right(south_ranks, family.rank(strip.norths[-1]))
            yield -(-limit // side), partial(_tile, strip, limit, side)


def _tile(strip: Tile, limit: int, side: int, place: int) -> Tile:
    return strip._replace(souths=strip.souths[place * side : min((place + 1) * side, limit)])


def _families(board: Board) -> list[Family]:
    half = board.n // 2
    if not board.is_plain:
        return [Family(board, board.n - half)]
    if board.n % 2 == 0:
        return [Balanced(board, half)]
    return [OffCentre(board, half), Balanced(Board(board.n, [(half, half)]), half)]


def _tile_side(n: int) -> int:
    """Large tiles reuse their quadrants. Small ones keep a unit within minutes."""
    return 32 if n <= 21 else {22: 16, 23: 16, 24: 8, 25: 4, 26: 2}.get(n, 1)


@cache
def _subsets(lines: int) -> list[list[int]]:
    by_size: list[list[int]] = [[] for _ in range(lines + 1)]
    for subset in range(1 << lines):
        by_size[subset.bit_count()].append(subset)
    return by_size
