"""Count units on every visible card."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from queue import SimpleQueue
from threading import Lock
from typing import NoReturn

from regine.board import Board
from regine.counting.methods.colours.gpu import cuda, trial, tuning
from regine.counting.methods.colours.gpu.bands import Tuning, count_layout
from regine.counting.methods.colours.gpu.cuda import Card, Stream
from regine.counting.methods.colours.gpu.lines import block_bytes, fits_the_kernel
from regine.counting.methods.colours.layouts import Layout, layout_with_cells
from regine.counting.methods.colours.units import Block, Necklaces
from regine.counting.plan import Stop
from regine.errors import DeviceError, KernelError

# While one stream's unit is being laid out or added up, the card works on those of the others.
STREAMS_A_CARD = 4
FEWEST_CELLS = 2**23  # Of a stream. A unit has up to 512 tables, with lines of up to 12,870 cells.
MOST_CELLS = 2**25

_opening = Lock()


class Cards:
    """Lends the cards' streams to threads, and knows the shape of each card's launches."""

    def __init__(self) -> None:
        self.cards = [Card(number) for number in range(cuda.card_count())]
        self.names = ", ".join(card.name for card in self.cards)
        self.idle_streams: SimpleQueue[Stream] = SimpleQueue()
        self._tunings: dict[Board, dict[Card, Tuning]] = {}
        self._timed: dict[tuple[int, ...], dict[Card, Tuning]] = {}
        self._tried: set[tuple[Card, int, int]] = set()  # With a size and a number of warps.
        self._tuning_lock = Lock()
        self._fault = ""  # After one there is no second try, which a card might pass by luck.
        for turn in zip(*map(_streams_of, self.cards), strict=True):
            for stream in turn:  # The cards take turns, so few threads use them all.
                self.idle_streams.put(stream)
        with self._one_stream_each() as streams:
            for stream in streams:
                if not trial.is_right(stream):
                    self._fault = f"{stream.card.name} disagrees with plain Python"

    def require_no_fault(self) -> None:
        if self._fault:
            self._fail(self._fault)

    def count(self, board: Board, layout: Layout, stop: Stop) -> int:
        if (tunings := self.tunings(board, stop)) is None:
            return 0
        stream = self.idle_streams.get()
        try:
            return count_layout(stream, layout, stop, tunings[stream.card])
        finally:
            self.idle_streams.put(stream)

    def tunings(self, board: Board, stop: Stop) -> dict[Card, Tuning] | None:
        """Each card's, chosen and tried when they are first needed. None if that was stopped."""
        if board not in self._tunings:
            with self._tuning_lock:
                self.require_no_fault()
                if board not in self._tunings and not stop.is_requested:
                    self._tune(board, stop)
        return self._tunings.get(board)

    def _tune(self, board: Board, stop: Stop) -> None:
        """Boards with as many rows, queens and blocked squares share what was timed."""
        n, kind = board.n, (board.n, len(board.queens), len(board.blocked))
        chosen = self._timed.get(kind) or {card: tuning.untimed(card, n) for card in self.cards}
        if kind not in self._timed and (share := tuning.long_share(board, self.cards)):
            with self._one_stream_each() as streams:
                chosen = {stream.card: self._quickest(stream, share, stop) for stream in streams}
            if stop.is_requested:
                return
            self._timed[kind] = chosen
        if untried := {(card, n, chosen[card].warps) for card in self.cards} - self._tried:
            with self._one_stream_each() as streams:
                for stream in streams:
                    if not trial.is_right_at_size(stream, n, chosen[stream.card].warps):
                        self._fail(f"{stream.card.name} disagrees with plain Python at n = {n}")
            self._tried |= untried
        self._tunings[board] = chosen

    def _quickest(self, stream: Stream, share: tuning.Share, stop: Stop) -> Tuning:
        try:
            return tuning.quickest(stream, share, stop)
        except tuning.DifferentSumsError:
            self._fail(f"{stream.card.name} gives different sums with blocks of different sizes")

    def _fail(self, fault: str) -> NoReturn:
        self._fault = fault
        advice = "hide it with CUDA_VISIBLE_DEVICES or count on the CPU, and please report this"
        raise KernelError(f"{fault}: {advice}") from None

    @contextmanager
    def _one_stream_each(self) -> Iterator[list[Stream]]:
        """The other streams are held back meanwhile, so that the cards do nothing else."""
        streams = [self.idle_streams.get() for _ in range(STREAMS_A_CARD * len(self.cards))]
        try:
            yield [next(x for x in streams if x.card is card) for card in self.cards]
        finally:
            for stream in streams:
                self.idle_streams.put(stream)


def count_unit(board: Board, unit: Block | Necklaces, stop: Stop) -> int:
    cards = cards_for(board.n)
    if (layout := layout_with_cells(board, unit)) is None:
        return 0
    if fits_the_kernel(layout):
        return cards.count(board, layout, stop)
    from regine.counting.methods.colours.cpu import bands

    return bands.count_unit(board, unit, stop)


def cards_for(n: int) -> Cards:
    """Every visible card, once each has passed its trial and has room for boards of this size."""
    with _opening:
        found = _open(os.getpid())
    found.require_no_fault()
    for card in found.cards:
        if (needed := block_bytes(n, warps=1)) > card.shared_bytes:
            sizes = f"it has {card.shared_bytes // 1024} KB, and needs {needed // 1024}"
            raise DeviceError(f"{card.name} has too little shared memory for n = {n}: {sizes}")
    return found


@cache
def _open(process: int) -> Cards:
    """A forked process must not use its parent's cards, so it opens them again."""
    return Cards()


def _streams_of(card: Card) -> list[Stream]:
    """They take at most half of the card's free memory, at four bytes a cell."""
    cells = min(card.free_bytes // (2 * 4 * STREAMS_A_CARD), MOST_CELLS)
    if cells < FEWEST_CELLS:
        raise cuda.memory_is_full(card.name)
    return [Stream(card, cells) for _ in range(STREAMS_A_CARD)]
