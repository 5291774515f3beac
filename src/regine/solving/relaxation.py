"""Prices on the lines, which rate the squares and can prove that a cover is impossible.

A square costs the sum of its four lines' prices. A solution pays for every wanted line once and
for any other at most once, so it costs no more than all the prices together, provided that only
wanted lines have negative ones. If the cheapest squares of the rows already cost more, there is
no solution. That settles what a search is worst at: boards with too few diagonals to go round.

Any prices give a valid bound. Good ones come from iterative proportional fitting: a square holds
exp(-cost) of a queen, and each line's price moves until the line holds at most one in all.
"""

import numpy as np
from numpy.typing import NDArray

from regine.solving.cover import Cover

MARGIN = 1e-6  # Far above any rounding error.


class Prices:
    def __init__(self, cover: Cover) -> None:
        self._lines = cover.lines.T.copy()
        self._is_wanted = np.arange(cover.line_count) < cover.wanted_count
        self._floor = np.where(self._is_wanted, -np.inf, 0)
        self._prices = np.zeros(cover.line_count)

    def costs(self) -> NDArray[np.float64]:
        costs: NDArray[np.float64] = self._prices[self._lines].sum(axis=0)
        return costs

    def refute(self, rounds: int) -> bool:
        """Improve the prices, and tell whether they now prove the cover impossible."""
        before = self._prices
        for _ in range(rounds):
            self._improve()
        # Without a solution they drift for ever, and the drift is a proof long before they are.
        return self._is_proof(np.maximum(self._prices - before, self._floor))

    def _improve(self) -> None:
        costs = self.costs()
        for lines in self._lines[::-1]:
            load = np.bincount(lines, np.exp(-costs), len(self._prices))
            change = np.log(load, out=np.zeros_like(load), where=load > 0)
            prices = np.maximum(self._prices + change, self._floor)
            costs += (prices - self._prices)[lines]
            self._prices = prices

    def _is_proof(self, prices: NDArray[np.float64]) -> bool:
        rows = self._lines[0]
        cheapest = np.where(self._is_wanted, np.inf, 0)  # Any other row may stay empty.
        np.minimum.at(cheapest, rows, prices[self._lines].sum(axis=0))
        return bool(cheapest[np.unique(rows)].sum() > prices.sum() + MARGIN)
