"""Run a function of numbered units on any executor. Nothing here knows about queens."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from queue import Empty, SimpleQueue

from regine.counting.plan import Stop
from regine.errors import InputError
from regine.support.arguments import as_integer, as_thread_count

TICK_SECONDS = 0.2
ASSUMED_WORKERS = 512
UNITS_PER_WORKER = 3  # One that runs, and a queue that covers the time to hand out the next.


@dataclass
class Runner:
    executor: Executor
    workers: Callable[[], int]
    """How many units can run at once. It is asked at every tick, and may raise to end the run."""

    @classmethod
    @contextmanager
    def on(cls, executor: Executor | None, threads: int | None) -> Iterator[Runner]:
        """A runner on the caller's executor, or else on threads of its own."""
        if executor is not None:
            workers = ASSUMED_WORKERS if threads is None else as_integer(threads, "threads")
            if workers < 1:
                raise InputError(f"the number of threads must be at least 1, not {workers}")
            yield cls(executor, lambda: workers)
            return
        size = as_thread_count(threads)
        pool = ThreadPoolExecutor(size, thread_name_prefix="regine")
        try:
            yield cls(pool, lambda: size)
        finally:
            pool.shutdown(wait=False)

    def run(
        self,
        work: Callable[[int, Stop], int],
        units: Iterable[int],
        record: Callable[[dict[int, int]], None],
    ) -> None:
        """Work on each unit. At every tick, `record` gets the new results, in this thread."""
        waiting, stop = iter(units), Stop()
        running: dict[Future[int], int] = {}
        finished: SimpleQueue[Future[int]] = SimpleQueue()
        try:
            while True:
                room = UNITS_PER_WORKER * max(self.workers(), 1) - len(running)
                for unit in islice(waiting, max(room, 0)):
                    future = self.executor.submit(work, unit, stop)
                    running[future] = unit
                    future.add_done_callback(finished.put)
                if not running:
                    return
                done = _take_all(finished)
                record({running[future]: future.result() for future in done})
                for future in done:
                    del running[future]
        finally:
            # Look before stopping: a unit that is cut short returns nonsense.
            unrecorded = {unit: f.result() for f, unit in running.items() if _has_succeeded(f)}
            stop.request()
            for future in running:
                future.cancel()
            if unrecorded:
                record(unrecorded)


def _take_all(finished: SimpleQueue[Future[int]]) -> list[Future[int]]:
    done = []
    with suppress(Empty):
        done.append(finished.get(timeout=TICK_SECONDS))
        while True:
            done.append(finished.get_nowait())
    return done


def _has_succeeded(future: Future[int]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None
