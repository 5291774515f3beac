"""Which pairs of half boards a tile counts, and how many solutions each pair stands for.

Checkpoints depend on these weights, as they do on the plan.
"""

from typing import NamedTuple

import numpy as np

from regine.compiled.lanes import Words
from regine.counting.methods.join.units import Balanced, OffCentre, Tile

Groups = tuple[Words | int, Words | int]  # From which group of columns, and up to which.


class Share(NamedTuple):
    """For each pair of row sets: groups of west and east halves to join, and the weight."""

    weight: Words
    west: Groups
    east: Groups


def shares(tile: Tile, west_columns: list[int], east_columns: list[int]) -> list[Share]:
    """The arrays broadcast to a row for each north set and a column for each south set."""
    family = tile.family
    north, south, west, east = (
        np.array([family.rank(lines) for lines in sets], np.int64)
        for sets in (tile.norths, tile.souths, west_columns, east_columns)
    )
    north = north[:, None]
    flips = np.sign(north - south) + 1  # 2, 1 or 0: a solution stands for its flip, or is dropped.
    if not isinstance(family, Balanced):
        weight = 4 * flips if isinstance(family, OffCentre) else flips
        return [Share(weight, (0, len(west)), (0, len(east)))]

    # Transposing decides between the rows' two ranks and the columns' two, the higher ones first.
    # When all four are equal, the last two shares hold the same pairs.
    return [
        Share(4 * flips, _below(west, north), _below(east, north)),
        Share(4 * flips, _equal(west, north), _below(east, south)),
        Share(4 * flips, _below(west, south), _equal(east, north)),
        Share(flips * flips, _equal(west, north), _equal(east, south)),
        Share(flips * flips, _equal(west, south), _equal(east, north)),
    ]


def _below(ranks: Words, rank: Words) -> Groups:
    return 0, ranks.searchsorted(rank)


def _equal(ranks: Words, rank: Words) -> Groups:
    return ranks.searchsorted(rank), ranks.searchsorted(rank, side="right")
