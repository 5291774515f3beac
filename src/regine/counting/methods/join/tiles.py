"""Count one unit: list its quadrants, then join the halves of each pair of row sets."""

from operator import mul

import numpy as np

from regine.board import Board
from regine.compiled.lanes import Words
from regine.compiled.trials import trial
from regine.counting.methods.join.corners import Corner
from regine.counting.methods.join.halves import Side, join_halves
from regine.counting.methods.join.sieve import Workspace
from regine.counting.methods.join.units import JoinPlan, Tile
from regine.counting.methods.join.weights import Share, shares
from regine.counting.plan import Stop, total
from regine.rules.backtracking import plain_count

MOST_HALVES = 24_000_000  # A longer list is joined in parts, which bounds the memory.
FEW_GROUPS = 2


@trial("regine.counting.methods.join")
def _prepare_kernels() -> bool:
    boards = Board(10), Board(11), Board(12, [(1, 4)], [(7, 7)])
    return all(total(board, JoinPlan(board), count_unit) == plain_count(board) for board in boards)


def count_unit(board: Board, tile: Tile, stop: Stop) -> int:
    _prepare_kernels()
    flag = np.frombuffer(stop.flag, np.int64)
    family, north_west_queens = tile.family, tile.norths[0].bit_count()
    west_columns = family.line_sets(family.wide, north_west_queens)
    east_columns = family.line_sets(family.narrow, family.wide - north_west_queens)
    if family.has_middle_pair:
        west_columns += [columns | 1 << family.wide for columns in west_columns]
    west, east = _side(tile, west_columns, False, flag), _side(tile, east_columns, True, flag)
    space = Workspace.holding(max(west.room(MOST_HALVES), east.room(MOST_HALVES)))
    parts = shares(tile, west_columns, east_columns)
    return sum(_count_share(share, west, east, space, flag) for share in parts)


def _side(tile: Tile, north_columns: list[int], is_east: bool, flag: Words) -> Side:
    north, south = (Corner(tile.family, is_south, is_east) for is_south in (False, True))
    return Side(
        north.placements(tile.norths, north_columns, flag),
        south.placements(tile.souths, north_columns, flag),
    )


def _count_share(share: Share, west: Side, east: Side, space: Workspace, flag: Words) -> int:
    sides = [(west, share.west), (east, share.east)]
    first, limit = share.east
    if np.max(limit - first) <= FEW_GROUPS:  # They fill one block, where the west would need many.
        sides.reverse()
    (words, word_groups), (queries, query_groups) = sides
    fields = np.broadcast_arrays(*np.indices(share.weight.shape), *word_groups, *query_groups)
    is_wanted = share.weight > 0
    jobs = np.stack(fields, axis=-1, dtype=np.int64)[is_wanted]
    counts = np.zeros(len(jobs), np.int64)
    join_halves(words, queries, jobs, counts, space, flag)
    return sum(map(mul, share.weight[is_wanted].tolist(), counts.tolist()))
