"""The strategy that can prove a board impossible: one long search, and short ones beside it.

A search that starts badly can stay for hours in a barren part of the tree, while a fresh one would
succeed at once. Restarting would throw away the work of a proof, so here one search never restarts.
"""

from itertools import count
from random import Random

import numpy as np

from regine.solving.cover import Cover
from regine.solving.fewest import Search
from regine.solving.matching import refute_by_matching
from regine.solving.prices import Prices
from regine.solving.remainder import Remainder
from regine.solving.scarce import scarce_cover
from regine.solving.strategies import Status, Strategy, in_turns

RESTART_STEPS = 2048  # The nth restart gets n times as many.
NOISE = 0.5  # Added to the squares' costs, to vary their order.
PRICING_TURNS = 64
PRICING_ROUNDS = 12  # In each turn.


def search_exhaustively(remainder: Remainder, rng: Random) -> Strategy:
    cover = yield from scarce_cover(remainder)
    if cover is None:
        return
    noise = np.random.default_rng(rng.getrandbits(64))
    shuffled = cover.reordered(noise.permutation(len(cover.squares)))
    prices = Prices(cover)
    shortcuts = refute_by_matching(cover), _pricing(prices), _restarts(cover, prices, noise)
    for report in in_turns(_search(shuffled), *shortcuts):
        if isinstance(report, Status):
            yield report
        elif len(remainder.given) + len(report) == remainder.n:
            yield remainder.completed_with(*np.divmod(report, remainder.n))
        else:
            return  # The scarce lines of a large board are satisfied, which settles nothing.


def _search(cover: Cover, most_steps: float = np.inf) -> Strategy:
    """Report the squares of a solution of the cover."""
    search = Search(cover)
    while search.steps < most_steps:
        if (squares := search.find_some()) is not None:
            yield squares.tolist()
        yield Status.IMPOSSIBLE if search.is_exhausted else Status.UNDECIDED


def _pricing(prices: Prices) -> Strategy:
    for _ in range(PRICING_TURNS):
        yield Status.IMPOSSIBLE if prices.refute(PRICING_ROUNDS) else Status.UNDECIDED


def _restarts(cover: Cover, prices: Prices, noise: np.random.Generator) -> Strategy:
    """Ever longer searches that try cheap squares first, each in a somewhat different order."""
    for attempt in count(1):
        costs = noise.normal(prices.costs(), NOISE)
        yield from _search(cover.reordered(costs.argsort()), attempt * RESTART_STEPS)
