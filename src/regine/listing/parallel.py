"""Share a listing among threads, keeping its order and a bounded amount of it in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import cycle
from time import thread_time
from typing import TypeVar

import numpy as np

from regine.board import Board
from regine.compiled.lanes import Words
from regine.listing.canonical import only_canonical
from regine.listing.search import CHUNK, Batch, extensions
from regine.listing.text import Formatter
from regine.rules.open_squares import open_columns

Result = TypeVar("Result")

TASK_ROWS = 13  # A task fills the last rows of some partial boards: a few milliseconds for each.
TASK_SECONDS = 0.004
TEXT_BYTES = 2 << 20


class Workers:
    """The threads of one listing."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="regine")
        self._most_ahead = 2 * threads
        self._boards_per_task = 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def find(self, board: Board, unique: bool) -> Iterator[Batch]:
        """The solutions, in order. Batches keep coming, empty if need be, while none is found."""
        rows = open_columns(board)
        if unique:  # Otherwise the mirror image would come first.
            rows[0] &= (1 << (board.n + 1) // 2) - 1
        masks = np.array(rows, np.uint64).view(np.int64)
        tasks = (partial(self._complete, masks, starts, unique) for starts in self._starts(masks))
        return self._in_order(tasks)

    def format(
        self, found: Iterable[Batch], formatter: Formatter, limit: int | None
    ) -> Iterator[memoryview]:
        """The text of the first `limit` solutions. Each piece is valid until the next is taken."""
        # Fresh memory would cost more in page faults than the formatting does.
        buffers = cycle(np.empty(TEXT_BYTES, np.uint8) for _ in range(self._most_ahead + 1))
        slices = _slices(found, formatter.capacity(TEXT_BYTES), limit)
        return self._in_order(partial(formatter.text, *part, next(buffers)) for part in slices)

    def _starts(self, masks: Words) -> Iterator[Batch]:
        empty_board = np.empty((1, 0), np.int8)
        for starts in extensions(masks, empty_board, max(0, len(masks) - TASK_ROWS)):
            while True:
                size = self._boards_per_task
                yield starts[:size]
                if not len(starts := starts[size:]):
                    break

    def _complete(self, masks: Words, starts: Batch, unique: bool) -> Batch:
        began = thread_time()
        found = np.concatenate(list(extensions(masks, starts, len(masks))))
        # The work below a partial board varies a thousandfold with n and with the constraints.
        is_quick = thread_time() - began < TASK_SECONDS
        size = len(starts) * 2 if is_quick else len(starts) * 3 // 4
        self._boards_per_task = min(max(size, 1), CHUNK)
        return only_canonical(found) if unique else found

    def _in_order(self, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result]:
        running: deque[Future[Result]] = deque()
        for task in tasks:
            running.append(self._pool.submit(task))
            while running and (len(running) > self._most_ahead or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _slices(found: Iterable[Batch], size: int, limit: int | None) -> Iterator[tuple[Batch, int]]:
    """The first `limit` solutions, at most `size` at a time, each slice with its first number."""
    written = 0
    for batch in found:
        wanted = batch if limit is None else batch[: limit - written]
        # An empty batch is passed on too, so that earlier text never waits for a later solution.
        for first in range(0, max(len(wanted), 1), size):
            yield wanted[first : first + size], written + first + 1
        written += len(wanted)
        if written == limit:
            return
