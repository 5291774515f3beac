"""Put one colour's tables in an order that lets them share their lists and their trees."""

from typing import NamedTuple

import numpy as np

from regine.compiled.lanes import Words
from regine.counting.methods.colours.cpu.endings import ENDING_ROWS
from regine.counting.methods.colours.layouts import RowSets, nearest_first

MOST_SHARING = 16  # More tables on one tree would not stay in the cache.


class Schedule(NamedTuple):
    """Each list has a run of the trees, and each tree a run of the tables."""

    list_rows: Words  # [list, place]
    first_trees: Words  # [list], and one more
    stems: Words  # [tree, depth]: the rows above its endings
    first_tables: Words  # [tree], and one more
    ending_rows: Words  # [table]
    tables: Words  # [row set]: the number of its table


def schedule(row_sets: RowSets, colour: int, n: int) -> Schedule:
    lists, trees, numbers = row_sets.tables(colour)
    stems = nearest_first(lists, n, trees)[:, :-ENDING_ROWS]
    stem_rows = (1 << stems).sum(axis=1)
    order = np.lexsort((stem_rows, lists))
    lists, stems, stem_rows, trees = lists[order], stems[order], stem_rows[order], trees[order]

    places = np.arange(len(order))
    starts_list = np.diff(lists, prepend=-1) != 0
    starts_stem = starts_list | (np.diff(stem_rows, prepend=-1) != 0)
    starts_tree = (places - np.maximum.accumulate(places * starts_stem)) % MOST_SHARING == 0
    first_tables = np.append(places[starts_tree], len(order))
    return Schedule(
        list_rows=nearest_first(lists[starts_list], n, lists[starts_list]).copy(),
        first_trees=first_tables.searchsorted(np.append(places[starts_list], len(order))),
        stems=stems[starts_tree].copy(),
        first_tables=first_tables,
        ending_rows=trees ^ stem_rows,
        tables=order.argsort()[numbers],
    )
