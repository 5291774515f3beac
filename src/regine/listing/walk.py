"""Walk through a board's parts in order, and list each by the method that suits it."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future

from regine.listing.estimates import Estimator
from regine.listing.few_solutions import CappedSearch, cover_of
from regine.listing.parts import Batch, Part
from regine.listing.window import WINDOW_ROWS, Window
from regine.solving.exhaustive import has_solution, is_refuted
from regine.support.pool import Pool

ATTEMPT_SLICES = 32  # A few tenths of a second.
FEWEST_SHARES = 64


class Walk:
    """One listing, and its threads."""

    def __init__(self, threads: int) -> None:
        self._pool = Pool(threads)
        self._process = os.getpid()
        self._threads = threads
        self._estimator = Estimator()

    def close(self) -> None:
        if os.getpid() == self._process:
            self._pool.close()

    def through(self, part: Part) -> Iterator[Batch]:
        """The part's solutions, in order. Some batches are empty."""
        found = self._attempt(part) if len(part.free) <= WINDOW_ROWS else None
        for batch in self._finish(part, found):
            yield batch
            if os.getpid() != self._process:
                raise RuntimeError("a listing cannot go on after a fork, which drops its threads")

    def _finish(self, part: Part, found: Batch | None) -> Iterator[Batch]:
        if found is None:
            found = self._all_at_once(part)
        if found is None:
            for piece, attempt in self._ahead(self._pieces(part)):
                yield from self._finish(piece, attempt.result())
        else:
            self._estimator.learn(part, len(found))
            yield found

    def _pieces(self, whole: Part) -> Iterator[Part]:
        for part in whole.split(whole.free[0]):
            is_too_much = self._estimator.is_rich(part) and not self._estimator.suits_a_window(part)
            if is_too_much and 0 < len(part.free) <= WINDOW_ROWS:
                yield from self._pieces(part)
            else:
                yield part

    def _ahead(self, parts: Iterable[Part]) -> Iterator[tuple[Part, Future[Batch | None]]]:
        """Each part with its attempt. Until there is a solution, no later part takes any time."""
        running: deque[tuple[Part, Future[Batch | None]]] = deque()
        for part in parts:
            running.append((part, self._pool.submit(self._attempt, part)))
            most = 2 * self._threads if self._estimator.listed else 0
            while running and (len(running) > most or running[0][1].done()):
                yield running.popleft()
        yield from running

    def _attempt(self, part: Part) -> Batch | None:
        """The part's solutions, if one thread can find them quickly."""
        if not part.free:
            return part.blank_batch(1)
        if self._estimator.suits_a_window(part) and (window := Window.of(part)):
            return window.solutions()
        if self._estimator.is_rich(part):
            return None
        search = CappedSearch(part, self._estimator.too_many_to_search())
        search.run(part, ATTEMPT_SLICES)
        return search.in_order()

    def _all_at_once(self, part: Part) -> Batch | None:
        """The part's solutions, however long all the threads take, unless there are too many."""
        if self._estimator.is_rich(part):
            may_have_some = len(part.free) <= WINDOW_ROWS or has_solution(cover_of(part))
            return None if may_have_some else part.blank_batch(0)
        if is_refuted(cover_of(part)):
            return part.blank_batch(0)
        search = CappedSearch(part, self._estimator.too_many_to_search())
        try:
            shares = part.shared_out(max(FEWEST_SHARES, 8 * self._threads))
            list(self._pool.map(search.run, shares))
            return search.in_order()
        finally:
            search.abandon()
