"""Run units on a Dask cluster, whose workers and connections may fail at any time."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import monotonic, sleep
from typing import Any, NamedTuple, NoReturn

import distributed

from regine.counting.plan import Stop
from regine.counting.runs.connection import Connection
from regine.counting.runs.job import ASSUMED_WORKERS, UNITS_PER_WORKER, Record, Work
from regine.errors import ClusterError

TICK_SECONDS = 0.05
POLL_SECONDS = 1
FEWEST_TRIES = 3

logger = logging.getLogger(__name__)


class _Failure(NamedTuple):
    worker: str
    cause: str


@dataclass
class _Task:
    """A unit without a result yet."""

    future: Any = None
    allowed: frozenset[str] = frozenset()
    """The workers that it was sent to. None at all means any."""
    failures: list[_Failure] = field(default_factory=list)


class ClusterRunner:
    """Dask's own executor waits for ever if a fetch fails, so this one polls, and asks again."""

    def __init__(
        self, connection: Connection, workers: int = ASSUMED_WORKERS, /, **options: Any
    ) -> None:
        self._connection, self._fewest_workers = connection, workers
        self._options = options | {"pure": False, "key": "regine"}
        self._threads: dict[str, int] = {}  # Of each worker, by its address.
        self._next_poll = 0.0
        self._is_waiting = False
        self._suspects: set[str] = set()  # The workers on which a unit has failed.

    @classmethod
    def beside(cls, executor: Any, workers: int) -> ClusterRunner:
        """A runner on the cluster of `client.get_executor()`, with the same options."""
        client = executor._client
        if client.scheduler is None:
            raise ClusterError("the executor's Dask client is closed")
        connection = Connection(client.scheduler.address, client.security)
        return cls(connection, workers, **executor._kwargs)

    def close(self) -> None:
        self._connection.close()

    def run(self, work: Work, units: Iterable[int], record: Record) -> None:
        waiting = iter(units)
        tasks: dict[int, _Task] = {}
        while True:
            if self._connection.is_broken:
                self._connection.renew()
                for task in tasks.values():
                    task.future = None
            self._poll_workers()
            # The scheduler keeps a record of every submission, so they are few and large.
            workers = max(self._fewest_workers, sum(self._threads.values()))
            while len(tasks) <= (UNITS_PER_WORKER - 1) * workers and (
                batch := {unit: _Task() for unit in islice(waiting, workers)}
            ):
                tasks |= batch
            if not tasks:
                return
            self._submit(work, tasks)
            sleep(TICK_SECONDS)
            record(self._collect(tasks))

    def _poll_workers(self) -> None:
        if monotonic() < self._next_poll:
            return
        threads = self._connection.ask(self._connection.client.nthreads)
        if threads is not None:
            if not threads and not self._is_waiting:
                logger.warning("waiting for workers to join %s", self._connection.address)
            self._threads, self._is_waiting = threads, not threads
            self._next_poll = monotonic() + POLL_SECONDS

    def _submit(self, work: Work, tasks: dict[int, _Task]) -> None:
        """Send each task that is new, has failed, or waits for workers that have all left."""
        groups: dict[frozenset[str], list[int]] = {}
        for unit, task in tasks.items():
            is_stranded = task.allowed and self._threads.keys().isdisjoint(task.allowed)
            if task.future is None or is_stranded:
                task.allowed = self._allowed_workers(unit, task.failures)
                groups.setdefault(task.allowed, []).append(unit)
        for allowed, units in groups.items():
            options = self._options | ({"workers": list(allowed)} if allowed else {})
            futures = self._connection.client.map(partial(_attempt, work), units, **options)
            for unit, future in zip(units, futures, strict=True):
                tasks[unit].future = future

    def _allowed_workers(self, unit: int, failures: list[_Failure]) -> frozenset[str]:
        """Where a unit goes next: none means anywhere."""
        if not failures:
            return frozenset()
        # If the caller has restricted the workers, we cannot tell which of them are left.
        is_restricted = self._options.get("workers") or self._options.get("resources")
        present = frozenset(() if is_restricted else self._threads)
        if trusted := present - self._suspects:
            return trusted
        if len(failures) >= FEWEST_TRIES:
            worker, cause = failures[-1]
            raise ClusterError(f"unit {unit} failed again and again, last on {worker}: {cause}")
        return present - {failure.worker for failure in failures}

    def _collect(self, tasks: dict[int, _Task]) -> dict[int, int]:
        """Take the finished units out of `tasks`, and return their subtotals."""
        finished = {}
        for unit, task in tasks.items():
            if task.future.status == "finished":
                finished[unit] = task.future
            elif task.future.status == "cancelled":
                task.future = None
            elif task.future.status == "error":
                _give_up(task.future.exception())
        gather = partial(self._connection.client.gather, errors="skip")
        outcomes = finished and self._connection.ask(gather, finished)
        subtotals = {}
        for unit, outcome in (outcomes or {}).items():
            if isinstance(outcome, _Failure):
                self._note_failure(unit, tasks[unit], outcome)
            elif outcome is not None:  # Skipped: it was lost after it had finished.
                subtotals[unit] = outcome
                del tasks[unit]
        return subtotals

    def _note_failure(self, unit: int, task: _Task, failure: _Failure) -> None:
        task.failures.append(failure)
        task.future = None
        if failure.worker not in self._suspects:
            self._suspects.add(failure.worker)
            self._next_poll = 0.0  # Others may have joined since.
            logger.warning("unit %d failed on %s, and will be tried again: %s", unit, *failure)


def _attempt(work: Work, unit: int) -> int | _Failure:
    """What a worker runs. Dask would not tell us where an exception was raised."""
    try:
        return work(unit, Stop())
    except Exception as error:
        return _Failure(distributed.get_worker().address, f"{type(error).__name__}: {error}")


def _give_up(error: BaseException) -> NoReturn:
    if isinstance(error, distributed.KilledWorker):
        causes = "it may be short of memory, or lack this version of regine"
        raise ClusterError(f"a unit's worker died again and again: {causes}") from error
    advice = "install the same regine for the scheduler and every worker"
    raise ClusterError(f"the cluster cannot run this count; {advice} ({error})") from error
