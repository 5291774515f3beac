"""Count units on every visible card."""

import os
from functools import cache
from queue import SimpleQueue
from threading import Lock
from typing import NamedTuple

from regine.board import Board
from regine.counting.methods.colours.gpu import cuda
from regine.counting.methods.colours.gpu.bands import count_layout
from regine.counting.methods.colours.gpu.cuda import WARP_BYTES, Card, Stream
from regine.counting.methods.colours.gpu.lines import Tuning, fits_the_kernel, line_bytes
from regine.counting.methods.colours.gpu.trial import is_right
from regine.counting.methods.colours.layouts import layout_of
from regine.counting.methods.colours.units import Block, Necklaces
from regine.counting.plan import Stop, UnitCounter
from regine.errors import DeviceError, KernelError

# While one stream's unit is being laid out or added up, the card works on those of the others.
STREAMS_A_CARD = 4
FEWEST_CELLS = 2**23  # Of a stream. A unit has up to 512 tables, with lines of up to 12,870 cells.
MOST_CELLS = 2**25

_opening = Lock()


class Cards(NamedTuple):
    cards: list[Card]
    faulty: list[Card]
    """Those that failed their trial. They get no second try, which they might pass by luck."""
    idle_streams: SimpleQueue[Stream]

    def count_unit(
        self,
        board: Board,
        on_cpu: UnitCounter[Block | Necklaces],
        unit: Block | Necklaces,
        stop: Stop,
    ) -> int:
        """`on_cpu` counts a unit that is too small for the kernel."""
        if isinstance(unit, Necklaces) and not unit.sizes:
            return 0
        layout = layout_of(board, unit)
        if not len(layout.xs.ranks) or not len(layout.ys.ranks):
            return 0
        if not fits_the_kernel(layout):
            return on_cpu(unit, stop)
        stream = self.idle_streams.get()
        try:
            return count_layout(stream, layout, stop, Tuning())
        finally:
            self.idle_streams.put(stream)


def cards_for(n: int) -> Cards:
    """Every visible card, once each has passed its trial and has room for boards of this size."""
    with _opening:
        found = _open(os.getpid())
    if found.faulty:
        advice = "hide it with CUDA_VISIBLE_DEVICES or count on the CPU, and please report this"
        raise KernelError(f"{found.faulty[0].name} disagrees with plain Python: {advice}")
    for card in found.cards:
        if (needed := line_bytes(n) + WARP_BYTES) > card.shared_bytes:
            sizes = f"it has {card.shared_bytes // 1024} KB, and needs {needed // 1024}"
            raise DeviceError(f"{card.name} has too little shared memory for n = {n}: {sizes}")
    return found


@cache
def _open(process: int) -> Cards:
    """A forked process must not use its parent's cards, so it opens them again."""
    cards = [Card(number) for number in range(cuda.card_count())]
    streams = [_streams_of(card) for card in cards]
    idle: SimpleQueue[Stream] = SimpleQueue()
    for turn in zip(*streams, strict=True):  # The cards take turns, so few threads use them all.
        for stream in turn:
            idle.put(stream)
    return Cards(cards, [own[0].card for own in streams if not is_right(own[0])], idle)


def _streams_of(card: Card) -> list[Stream]:
    """They take at most half of the card's free memory, at four bytes a cell."""
    cells = min(card.free_bytes // (2 * 4 * STREAMS_A_CARD), MOST_CELLS)
    if cells < FEWEST_CELLS:
        raise cuda.memory_is_full(card.name)
    return [Stream(card, cells) for _ in range(STREAMS_A_CARD)]
