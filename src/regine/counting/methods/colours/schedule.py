"""Put one colour's tables in an order that lets them share their lists and their trees."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from regine.compiled.lanes import Words
from regine.counting.methods.colours.endings import ENDING_ROWS

MOST_SHARING = 16  # More tables on one tree would not stay in the cache.


class SharedTree(NamedTuple):
    stem: Words  # The rows above the endings, in order.
    tables: slice


class SharedList(NamedTuple):
    rows: Words
    trees: list[SharedTree]


class Schedule(NamedTuple):
    lists: list[SharedList]
    ending_rows: Words  # [table]
    tables: Words  # [row set]: the number of its table
    queens: int  # In each placement.


def schedule(list_rows: Words, tree_rows: Words, n: int) -> Schedule:
    """Schedule a table for each different pair of sets of rows."""
    keys = list_rows << 32 | tree_rows
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    lists, trees = list_rows[first], tree_rows[first]
    stems = _nearest_first(trees, lists, n)[:, :-ENDING_ROWS]
    stem_rows = (1 << stems).sum(axis=1)
    order = np.lexsort((stem_rows, lists))
    stems, own_rows = stems[order], _nearest_first(lists[order], lists[order], n)
    shared: dict[int, SharedList] = {}
    start = 0
    for (key, _), same in groupby(
        zip(lists[order].tolist(), stem_rows[order].tolist(), strict=True)
    ):
        limit = start + len(list(same))
        shared.setdefault(key, SharedList(own_rows[start].copy(), [])).trees.extend(
            SharedTree(stems[at].copy(), slice(at, min(at + MOST_SHARING, limit)))
            for at in range(start, limit, MOST_SHARING)
        )
        start = limit
    queens = int(lists[0] | trees[0]).bit_count()
    return Schedule(
        [*shared.values()], (trees ^ stem_rows)[order], order.argsort()[numbers], queens
    )


def _nearest_first(rows: Words, others: Words, n: int) -> Words:
    """Each set of rows in order. A queen that is near the other rows attacks them the most."""
    lines = np.arange(n)
    distances = (others[:, None] >> lines & 1) @ abs(lines - lines[:, None])
    distances[rows[:, None] >> lines & 1 == 0] = n * n
    return np.argsort(distances, kind="stable")[:, : int(rows[0]).bit_count()]
