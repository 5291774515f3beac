"""Run units on threads of our own, or on the caller's executor."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from regine.counting.plan import Stop
from regine.counting.runs.job import ASSUMED_WORKERS, UNITS_PER_WORKER, Record, Result, Runner, Work
from regine.errors import ClusterError, InputError
from regine.support.arguments import as_integer
from regine.support.pool import Pool

TICK_SECONDS = 0.2


@contextmanager
def on_threads(threads: int) -> Iterator[Runner]:
    with closing(Pool(threads)) as pool:
        yield ExecutorRunner(pool, threads)


@contextmanager
def on_executor(executor: Executor, threads: int | None) -> Iterator[Runner]:
    """A runner that keeps `threads` of the executor's workers busy, and leaves it open."""
    from concurrent.futures import ProcessPoolExecutor

    workers = ASSUMED_WORKERS if threads is None else as_integer(threads, "threads")
    if workers < 1:
        raise InputError(f"the number of threads must be at least 1, not {workers}")
    runner = ExecutorRunner(executor, workers)
    if isinstance(executor, ProcessPoolExecutor):
        from regine.counting.runs.processes import ProcessRunner

        yield ProcessRunner(runner)
    elif _is_dask(executor):
        # Dask has no public way from an executor to its client and its options.
        client, options = executor._client, executor._kwargs  # type: ignore[attr-defined]
        if client.scheduler is None:
            raise ClusterError("the executor's Dask client is closed")
        with on_cluster(client.scheduler.address, client.security, workers, options) as cluster:
            yield cluster
    else:
        yield runner


@contextmanager
def on_cluster(
    address: str,
    security: object = None,
    workers: int = ASSUMED_WORKERS,
    options: dict[str, Any] | None = None,
) -> Iterator[Runner]:
    """A runner on the Dask cluster whose scheduler is at `address`."""
    try:
        from regine.counting.runs.cluster import ClusterRunner
        from regine.counting.runs.connection import Connection
    except ImportError:
        advice = "install the extra `cluster` with pip install '.[cluster]'"
        raise ClusterError(f"--scheduler needs Dask: {advice}") from None
    with closing(Connection(address, security)) as connection:
        yield ClusterRunner(connection, workers, options or {})


def _is_dask(executor: object) -> bool:
    module = sys.modules.get("distributed.cfexecutor")  # Importing Dask to ask would take a second.
    return module is not None and type(executor) is module.ClientExecutor


@dataclass
class ExecutorRunner:
    executor: Executor
    workers: int

    def run(self, work: Work[Result], units: Iterable[int], record: Record[Result]) -> None:
        waiting, stop = iter(units), Stop()
        running: dict[Future[Result], int] = {}
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        try:
            while True:
                for unit in islice(waiting, UNITS_PER_WORKER * self.workers - len(running)):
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


def _take_all(finished: SimpleQueue[Future[Result]]) -> list[Future[Result]]:
    done = []
    with suppress(Empty):
        done.append(finished.get(timeout=TICK_SECONDS))
        while True:
            done.append(finished.get_nowait())
    return done


def _has_succeeded(future: Future[Result]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None
