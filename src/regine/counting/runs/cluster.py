"""Run units on a Dask cluster, whose workers and connections may fail at any time.

One rule covers every way to lose a unit. When no answer has come for a while, the units that are
out are offered again, to the workers that have nothing to do. The first answer counts.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import monotonic, sleep
from typing import Any, NamedTuple

import distributed

from regine.counting.plan import Stop
from regine.counting.runs.connection import Connection
from regine.counting.runs.job import UNITS_PER_WORKER, Record, Result, Work
from regine.errors import ClusterError, DisagreementError

TICK_SECONDS = 0.05
LATE_SECONDS = 5
FEWEST_TRIES = 3
_RETRY = "unit %d failed on %s, and will be tried again: %s"

logger = logging.getLogger(__name__)


class _Failure(NamedTuple):
    worker: str
    cause: str


@dataclass
class _Unit:
    number: int
    offers: list[Any] = field(default_factory=list)
    """Its futures, the oldest first. Dask cancels a task when its future is dropped."""
    answer: Any = None
    failures: int = 0


class ClusterRunner:
    def __init__(self, connection: Connection, workers: int, options: dict[str, Any]) -> None:
        self._connection, self._fewest_workers, self._options = connection, workers, options
        # If the caller has restricted the workers, the choice among them is Dask's.
        self._may_choose = not (options.get("workers") or options.get("resources"))
        self._suspects: set[str] = set()  # The workers on which a unit has failed.

    def run(self, work: Work[Result], units: Iterable[int], record: Record[Result]) -> None:
        waiting, known = map(_Unit, units), list[_Unit]()
        offer, since, patience = partial(self._offer, work), monotonic(), LATE_SECONDS
        while True:
            self._connection.look_at_workers()
            known = [unit for unit in known if unit.offers or unit.answer is None]
            out = [unit for unit in known if unit.answer is None]
            # The scheduler keeps a record of every submission, so they are few and large.
            size = max(self._fewest_workers, sum(self._connection.threads.values()))
            while len(out) <= (UNITS_PER_WORKER - 1) * size and (new := [*islice(waiting, size)]):
                offer(new, set())
                known, out = known + new, out + new
            if not out:
                return
            offer([unit for unit in out if not unit.offers], self._trusted())
            if monotonic() > since + patience:
                if idle := self._trusted() & self._connection.idle_workers():
                    offer(out, idle)
                    patience *= 2  # The units may merely be long.
                since = monotonic()
            sleep(TICK_SECONDS)
            record({})
            for answers in filter(None, self._collect(known)):
                record(answers)
                since, patience = monotonic(), LATE_SECONDS

    def _trusted(self) -> set[str]:
        present = set(self._connection.threads)
        return present - self._suspects or present

    def _offer(self, work: Work[Result], units: list[_Unit], workers: set[str]) -> None:
        """No workers means any."""
        options = self._options | ({"workers": [*workers]} if workers and self._may_choose else {})
        submit = partial(self._connection.client.map, **options | {"pure": False, "key": "regine"})
        futures = submit(partial(_attempt, work), [unit.number for unit in units]) if units else []
        for unit, future in zip(units, futures, strict=True):
            unit.offers.append(future)

    def _collect(self, units: list[_Unit]) -> Iterator[dict[int, Any]]:
        """Take the offers that have ended off their units, and yield the new answers."""
        ended = {f: unit for unit in units for f in unit.offers if f.status != "pending"}
        for future, unit in ended.items():
            if future.status == "error":
                raise _cannot_run(future.exception())
            if future in unit.offers:  # A later offer goes too. An earlier one is still compared.
                del unit.offers[unit.offers.index(future) :]
        for outcomes in self._connection.fetch([f for f in ended if f.status == "finished"]):
            found = [(ended[future], outcome) for future, outcome in outcomes]
            yield {unit.number: unit.answer for unit, outcome in found if self._take(unit, outcome)}

    def _take(self, unit: _Unit, outcome: Any) -> bool:
        """Tell whether this is the unit's first answer."""
        if isinstance(outcome, _Failure):
            if outcome.worker not in self._suspects:
                logger.warning(_RETRY, unit.number, *outcome)
            self._suspects.add(outcome.worker)
            unit.failures += 1
            has_hope = self._may_choose and self._trusted() - self._suspects
            if unit.failures >= FEWEST_TRIES and not has_hope:
                last = f"last on {outcome.worker}: {outcome.cause}"
                raise ClusterError(f"unit {unit.number} failed again and again, {last}")
            return False
        if unit.answer not in (None, outcome):
            raise DisagreementError(unit.number, int(unit.answer), int(outcome))
        is_first, unit.answer = unit.answer is None, outcome
        return is_first


def _attempt(work: Work[Result], unit: int) -> Result | _Failure:
    """What a worker runs. Dask would not tell us where an exception was raised."""
    try:
        return work(unit, Stop())
    except Exception as error:
        return _Failure(distributed.get_worker().address, f"{type(error).__name__}: {error}")


def _cannot_run(error: BaseException) -> ClusterError:
    if isinstance(error, distributed.KilledWorker):
        causes = "it may be short of memory, or lack this version of regine"
        return ClusterError(f"a unit's worker died again and again: {causes}")
    advice = "install the same regine for the scheduler and every worker"
    return ClusterError(f"the cluster cannot run this count; {advice} ({error})")
