"""How many solutions a part is likely to have, and so which method suits it.

The estimate is the product of the rows' open squares, times a fitted chance that no two queens
clash, corrected by how the latest parts turned out. A bad one never changes the listing.
"""

from math import prod

from regine.listing.parts import Part
from regine.listing.window import WINDOW_ROWS

# How many solutions one search aims to find. The aim starts low, so that the first ones come soon.
FIRST_SEARCH_SIZE = 1 << 8
LARGEST_SEARCH_SIZE = 1 << 14
SURPLUS = 8  # A search gives up once it has found so many times its aim.

POOREST_WINDOW = 100  # Solutions. The search is quicker for fewer.
RICHEST_WINDOW = 1 << 17  # A richer one is split, to keep threads busy and memory low.
FIRST_WINDOW_ROWS = 14  # A larger window would hold up the first solution.
GROWTH = 6  # About how many times as many solutions one more free row brings.
MEMORY = 0.75  # How much of the past counts beside each new part.


class Estimator:
    """A formula, corrected by the latest parts, since a whole region may have no solution."""

    def __init__(self) -> None:
        self.listed = 0
        self._found = self._expected = 1.0

    def learn(self, part: Part, solutions: int) -> None:
        self.listed += solutions
        self._found = MEMORY * self._found + solutions + 1
        self._expected = MEMORY * self._expected + _on_a_random_board(part) + 1

    def suits_a_window(self, part: Part) -> bool:
        is_soon_enough = self.listed or len(part.free) <= FIRST_WINDOW_ROWS
        is_worth_it = self.solutions(part) > POOREST_WINDOW
        return bool(is_soon_enough and is_worth_it and _on_a_random_board(part) < RICHEST_WINDOW)

    def is_rich(self, part: Part) -> bool:
        """Whether to split the part: it is too much at once, or its windows are worth having."""
        worth_windows: int = POOREST_WINDOW * GROWTH ** max(len(part.free) - WINDOW_ROWS, 0)
        return self.solutions(part) > min(self._search_size(), worth_windows)

    def too_many_to_search(self) -> int:
        return SURPLUS * self._search_size()

    def _search_size(self) -> int:
        return min(FIRST_SEARCH_SIZE + self.listed, LARGEST_SEARCH_SIZE)

    def solutions(self, part: Part) -> float:
        return _on_a_random_board(part) * self._found / self._expected


def _on_a_random_board(part: Part) -> float:
    """The ways to pick a square in each row, times a fit of the chance that no two clash."""
    free = len(part.free)
    clashes = free * (2.2 + 0.56 * free / len(part.rows)) - 3.3
    return float(prod(part.rows[row].bit_count() for row in part.free) * 2**-clashes)
