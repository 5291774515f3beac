"""Add up a job's units, through a runner and with an optional checkpoint."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from math import gcd
from time import monotonic
from typing import TYPE_CHECKING, Any

from regine.counting.runs.history import Dispute, Logbook
from regine.counting.runs.job import Job, Progress, Runner
from regine.counting.runs.shards import WHOLE, Shard
from regine.errors import DisagreementError

if TYPE_CHECKING:
    from regine.counting.runs.checkpoint import Checkpoint

STALL_SECONDS = 300

logger = logging.getLogger(__name__)


class RunningTotal:
    """A sum over a shard's units that takes each unit once. It starts with the stored ones."""

    def __init__(self, job: Job, checkpoint: Checkpoint | None, shard: Shard = WHOLE) -> None:
        self.units, self.done, self.total = shard.size(job.units), 0, 0
        self._shard, self._seen = shard, bytearray(job.units // 8 + 1)
        if checkpoint is not None:
            self.add(checkpoint.subtotals(job))

    @property
    def is_complete(self) -> bool:
        return self.done == self.units

    def add(self, subtotals: Iterable[tuple[int, int]]) -> None:
        for unit, subtotal in subtotals:
            if self.lacks(unit) and self._shard.has(unit):
                self._seen[unit >> 3] |= 1 << (unit & 7)
                self.done += 1
                self.total += subtotal

    def missing(self, start: int = 0) -> Iterator[int]:
        """The units still to do, spread evenly so that their pace predicts the time left."""
        stride = round(self.units * 0.618)
        while gcd(stride, self.units) != 1:
            stride += 1
        places = ((start + i * stride) % self.units for i in range(1, self.units + 1))
        return (unit for unit in map(self._shard.unit, places) if self.lacks(unit))

    def lacks(self, unit: int) -> bool:
        return not self._seen[unit >> 3] >> (unit & 7) & 1


def add_up(
    job: Job,
    runner: Runner,
    checkpoint: Checkpoint | None,
    progress: Progress | None = None,
    shard: Shard = WHOLE,
    logbook: Logbook | None = None,
) -> int:
    """The sum of the shard's units. Only those that the checkpoint lacks are computed."""
    so_far, stall = RunningTotal(job, checkpoint, shard), _StallWatch()
    unsaved: dict[int, int] = {}

    def save() -> None:
        if checkpoint is not None and unsaved:
            checkpoint.store(job.plan, unsaved, logbook.run if logbook else None)
        so_far.add(unsaved.items())
        unsaved.clear()

    def record(results: dict[int, Any]) -> None:
        if logbook is not None:
            logbook.enter(
                results[unit] for unit in results if so_far.lacks(unit) and unit not in unsaved
            )
        unsaved.update({unit: int(result) for unit, result in results.items()})
        stall.look(has_news=bool(results))
        if checkpoint is None or checkpoint.has_rested:
            save()
        if progress is not None:
            progress(so_far.done, so_far.units)

    record({})
    if not so_far.is_complete:
        try:
            runner.run(job.work if logbook is None else job.answer, so_far.missing(), record)
        except DisagreementError as error:
            if checkpoint is not None:  # The first answer must not stay in the total.
                checkpoint.store_dispute(Dispute(job.plan, error.unit, error.first, error.second))
            unsaved.pop(error.unit, None)
            raise
        finally:
            if unsaved:
                save()
                record({})
    return so_far.total


class _StallWatch:
    """Says so when no unit has finished for a long time, and again when that time has doubled."""

    def __init__(self) -> None:
        self._since, self._patience = monotonic(), STALL_SECONDS

    def look(self, has_news: bool) -> None:
        if has_news:
            self._since, self._patience = monotonic(), STALL_SECONDS
        elif monotonic() - self._since > self._patience:
            logger.warning("no unit has finished for %g minutes", self._patience / 60)
            self._patience *= 2
