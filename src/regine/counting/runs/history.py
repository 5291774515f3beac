"""What a checkpoint records of the runs that added to it, and of its audits."""

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from time import monotonic
from typing import Literal, NamedTuple

from regine.counting.runs.job import Answer
from regine.counting.runs.shards import WHOLE, Shard


class RunRecord(NamedTuple):
    """A row of the table `runs`. docs/checkpoints.md defines the fields of all three tables."""

    id: str
    task: str
    version: str
    hardware: str
    began: str
    ended: str
    seconds: float
    units: int
    shard: int
    shards: int


class Audit(NamedTuple):
    """What one run recomputed of one plan."""

    run: str
    plan: str
    stored: int
    recomputed: int
    units: str
    differing: str

    def __str__(self) -> str:
        covered = f"{self.recomputed:,} of the {self.stored:,} stored units of {self.plan}"
        return f"{covered} ({self.units})" if self.units else covered


class Dispute(NamedTuple):
    """A subtotal that was taken out of the count, because an audit gave another."""

    plan: str
    unit: int
    stored: int
    audited: int

    def __str__(self) -> str:
        return f"unit {self.unit} of {self.plan} is {self.audited}, not {self.stored} as stored"


class Logbook:
    """Keeps the record of the run in progress."""

    def __init__(self, task: Literal["count", "audit"], shard: Shard = WHOLE) -> None:
        self._id, self._task, self._shard = os.urandom(8).hex(), task, shard
        self._began, self._since, self._units = _now(), monotonic(), 0
        self._versions: set[str] = set()
        self._hardware: set[str] = set()

    def enter(self, answers: Iterable[Answer]) -> None:
        for answer in answers:
            self._versions.add(answer.version)
            self._hardware.add(answer.hardware)
            self._units += 1

    @property
    def run(self) -> RunRecord:
        workers = ("; ".join(sorted(names)) for names in (self._versions, self._hardware))
        times = self._began, _now(), round(monotonic() - self._since, 3)
        return RunRecord(
            self._id, self._task, next(workers), next(workers), *times, self._units, *self._shard
        )


def as_ranges(numbers: Iterable[int]) -> str:
    """Such as `3,5-6`, which is how batch systems take them."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ends = ((pairs[0][1], pairs[-1][1]) for pairs in (list(run) for _, run in runs))
    return ",".join(f"{first}-{last}" if last > first else f"{first}" for first, last in ends)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
