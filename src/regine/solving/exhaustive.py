"""The strategy that can prove a board impossible: one long search, and short ones beside it.

A search that starts badly can stay for hours in a barren part of the tree, while a fresh one would
succeed at once. Restarting would throw away the work of a proof, so here one search never restarts.
"""

from itertools import count, islice
from random import Random

import numpy as np

from regine.solving.cover import Cover
from regine.solving.fewest import Search
from regine.solving.matching import refute_by_matching
from regine.solving.relaxation import Prices
from regine.solving.remainder import Remainder
from regine.solving.scarce import scarce_cover
from regine.solving.strategies import Status, Strategy, in_turns, is_decided

RESTART_STEPS = 2048  # The nth restart gets n times as many.
NOISE = 0.5  # Added to the squares' costs, to vary their order.
PRICING_TURNS = 64
PRICING_ROUNDS = 12  # In each turn.
BRIEF_TURNS = 32


def search_exhaustively(remainder: Remainder, rng: Random) -> Strategy:
    cover = yield from scarce_cover(remainder)
    if cover is None:
        return
    for report in _search_cover(cover, rng):
        if isinstance(report, Status):
            yield report
        elif len(remainder.given) + len(report) == remainder.n:
            yield remainder.completed_with(*np.divmod(report, remainder.n))
        else:
            return  # The scarce lines of a large board are satisfied, which settles nothing.


def has_solution(cover: Cover) -> bool:
    reports = _search_cover(cover, Random(0))
    return next(filter(is_decided, reports)) is not Status.IMPOSSIBLE


def is_refuted(cover: Cover) -> bool:
    """Whether the first few turns prove the cover impossible."""
    reports = islice(_search_cover(cover, Random(0)), BRIEF_TURNS)
    return next(filter(is_decided, reports), None) is Status.IMPOSSIBLE


def refutations(cover: Cover) -> Strategy:
    """The proofs of impossibility that a search is slow to find."""
    yield from refute_by_matching(cover)
    yield from _pricing(Prices(cover))


def _search_cover(cover: Cover, rng: Random) -> Strategy:
    noise = np.random.default_rng(rng.getrandbits(64))
    shuffled = cover.reordered(noise.permutation(len(cover.squares)))
    prices = Prices(cover)
    shortcuts = refute_by_matching(cover), _pricing(prices), _restarts(cover, prices, noise)
    return in_turns(_search(shuffled), *shortcuts)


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
