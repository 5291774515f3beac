"""Choose the shape of a card's launches for one board.

A block needs shared memory for its line, and more for each of its warps. Blocks with many warps
leave the least of a multiprocessor idle, but their warps wait longer for each other at the end of
a line. Which counts for more depends on the card, so a long count times a few shapes.
"""

from itertools import groupby
from math import inf
from time import perf_counter

from regine.board import Board
from regine.counting.methods.colours.gpu.bands import Tuning, count_layout
from regine.counting.methods.colours.gpu.cuda import Card, Stream
from regine.counting.methods.colours.gpu.lines import block_bytes, colours_of, fits_the_kernel
from regine.counting.methods.colours.layouts import Layout, layout_with_cells
from regine.counting.methods.colours.units import ColoursPlan
from regine.counting.plan import Stop

MOST_WARPS = 32  # Of a block.
SAMPLED_UNITS = 12
ROUNDS = 2  # The first also wakes a card that has been idle.
LAUNCH_SECONDS = 0.05  # A longer launch would hold up Ctrl-C, and a card that drives a display.

# In nodes for each multiprocessor, which should search about 3e9 of them in a second.
LONG_COUNT = 1e10
PIECE = 3e8


def costly_unit(board: Board, processors: int) -> Layout | None:
    """The costliest of a sample of the units, or None if they show that the count is short."""
    plan, parts = ColoursPlan(board), 2 * SAMPLED_UNITS
    numbers = sorted({len(plan) * part // parts for part in range(1, parts, 2)})[: len(plan)]
    layouts = (layout_with_cells(board, plan[number]) for number in numbers)
    units = [layout for layout in layouts if layout is not None and fits_the_kernel(layout)]
    nodes = [_nodes(unit) for unit in units]
    is_long = sum(nodes) * len(plan) > LONG_COUNT * processors * len(numbers)
    return units[nodes.index(max(nodes))] if is_long else None


def candidates(card: Card, n: int) -> list[int]:
    """The warps for a block that are worth timing, from the fewest up.

    There is one for each doubling, such as from 9 to 16: the number with which a multiprocessor
    runs the most warps at once. It is left out if another runs twice as many.
    """
    running = {
        warps: warps * card.blocks_at_once(warps, block_bytes(n, warps))
        for warps in range(1, MOST_WARPS + 1)
        if block_bytes(n, warps) <= card.shared_bytes
    }
    doublings = groupby(running, lambda warps: (warps - 1).bit_length())
    best = [max(alike, key=running.__getitem__) for _, alike in doublings]
    return [warps for warps in best if 2 * running[warps] > max(running.values())]


def quickest(stream: Stream, unit: Layout, stop: Stop) -> tuple[Tuning, bool]:
    """Time each candidate on a piece of the unit. Also tell whether all gave the same sum."""
    card, x_count = stream.card, len(unit.xs.ranks)
    width = int(x_count * card.processors * PIECE / _nodes(unit)) + 1
    piece = unit.band(0, width)._replace(divisor=1)
    seconds, sums = dict.fromkeys(candidates(card, len(unit.open_squares)), inf), set()
    for warps in ROUNDS * [*seconds]:
        began = perf_counter()
        sums.add(count_layout(stream, piece, stop, Tuning(warps)))
        seconds[warps] = min(seconds[warps], perf_counter() - began)
    warps = min(seconds, key=seconds.__getitem__)
    speed = _nodes(piece) / seconds[warps]
    return Tuning(warps, speed * LAUNCH_SECONDS), len(sums) == 1


def _nodes(layout: Layout) -> float:
    return len(layout.xs.ranks) * sum(colour.nodes for colour in colours_of(layout))
