"""Choose the shape of a card's launches for one board.

A block needs shared memory for its line, and more for each of its warps. Blocks with many warps
leave the least of a multiprocessor idle, but their warps wait longer for each other at the end of
a line. Which counts for more depends on the card, so a long count times a few shapes.
"""

import logging
from itertools import groupby
from math import inf
from time import perf_counter
from typing import NamedTuple

from regine.board import Board
from regine.counting.methods.colours.gpu.bands import Tuning, count_layout
from regine.counting.methods.colours.gpu.cuda import LANES, Card, Stream
from regine.counting.methods.colours.gpu.lines import block_bytes, colours_of, fits_the_kernel
from regine.counting.methods.colours.layouts import Layout, layout_with_cells
from regine.counting.methods.colours.units import ColoursPlan
from regine.counting.plan import Stop

MOST_WARPS = 32  # Of a block.
SAMPLED_UNITS, MOST_DRAWS = 12, 200  # Many of the units that are drawn may be empty.
ROUNDS = 2
LONG_SECONDS = 3  # Of a count that is worth tuning.
PIECE_SECONDS = 0.03  # A shorter time would be mostly noise.
LAUNCH_SECONDS = 0.05  # A longer launch would hold up Ctrl-C, and a card that drives a display.
LIKELY_SPEED = 3e9  # In nodes a second for each multiprocessor, until it has been measured.

logger = logging.getLogger(__name__)


class Share(NamedTuple):
    """One card's share of a count that looks long."""

    nodes: float
    unit: Layout
    """A costly one, to take a piece from."""


class DifferentSumsError(Exception):
    """Two shapes disagree on one piece of work."""


def long_share(board: Board, cards: list[Card]) -> Share | None:
    """None if a sample of the units shows that the count is short."""
    plan, draws, units = ColoursPlan(board), 0, list[Layout]()
    while len(units) < SAMPLED_UNITS and draws < min(len(plan), MOST_DRAWS):
        draws += 1
        layout = layout_with_cells(board, plan[int(draws * 0.618034 % 1 * len(plan))])
        if layout is not None and fits_the_kernel(layout):
            units.append(layout)
    costs = [_nodes(unit) for unit in units]
    nodes = sum(costs) * len(plan) / max(draws, 1)
    if nodes <= LONG_SECONDS * LIKELY_SPEED * sum(card.processors for card in cards):
        return None
    return Share(nodes / len(cards), units[costs.index(max(costs))])


def candidates(card: Card, n: int) -> list[int]:
    """The numbers of warps for a block that are worth timing, from the fewest up.

    A shape is good if a multiprocessor can run many warps of it at once. We take the best from 1,
    2, 3 to 4, 5 to 8 and so on, unless it is at most half as good as the best of all.
    """
    running = {
        warps: warps * card.blocks_at_once(warps, block_bytes(n, warps))
        for warps in range(1, MOST_WARPS + 1)
        if block_bytes(n, warps) <= card.shared_bytes
    }
    doublings = groupby(running, lambda warps: (warps - 1).bit_length())
    best = [max(alike, key=running.__getitem__) for _, alike in doublings]
    return [warps for warps in best if 2 * running[warps] > max(running.values())]


def untimed(card: Card, n: int) -> Tuning:
    return Tuning(candidates(card, n)[0], LAUNCH_SECONDS * LIKELY_SPEED * card.processors)


def quickest(stream: Stream, share: Share, stop: Stop) -> Tuning:
    """Time each candidate on a piece of a unit, unless the first shows that the count is short."""
    card, unit = stream.card, share.unit._replace(divisor=1)
    seconds = dict.fromkeys(candidates(card, len(unit.open_squares)), inf)
    first, x_count, width = min(seconds), len(unit.xs.ranks), 1

    def timed(piece: Layout, warps: int) -> tuple[float, int]:
        began = perf_counter()
        total = count_layout(stream, piece, stop, Tuning(warps))
        return perf_counter() - began, total

    while True:  # Until the piece is long enough to time, and has blocks for the whole card.
        piece = unit.band((x_count - width) // 2, (x_count + width) // 2)
        taken, expected = timed(piece, first)
        blocks = width * len(unit.row_sets.ranks)
        if width == x_count or (taken > PIECE_SECONDS and blocks > 2 * card.processors):
            break
        width = min(2 * width, x_count)
    if share.nodes / _nodes(piece) * taken <= LONG_SECONDS:
        return Tuning(first, LAUNCH_SECONDS * _nodes(piece) / taken)

    for warps in ROUNDS * [*seconds]:
        taken, total = timed(piece, warps)
        seconds[warps] = min(seconds[warps], taken)
        if stop.is_requested:
            return Tuning(first)
        if total != expected:
            raise DifferentSumsError
    warps = min(seconds, key=seconds.__getitem__)
    logger.info("%s is quickest with %d threads a block", card.name, LANES * warps)
    return Tuning(warps, LAUNCH_SECONDS * _nodes(piece) / seconds[warps])


def _nodes(layout: Layout) -> float:
    return len(layout.xs.ranks) * sum(colour.nodes for colour in colours_of(layout))
