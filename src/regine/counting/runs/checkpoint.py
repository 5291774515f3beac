"""A SQLite file with the subtotal of each finished unit. docs/checkpoints.md has the format."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import NamedTuple
from zlib import crc32

from regine.counting.runs.failures import cause_of
from regine.counting.runs.job import Job
from regine.errors import CheckpointError

APPLICATION_ID = int.from_bytes(b"regi")
FORMAT_VERSION = 1
SLOWEST_READER = 5e6  # Bytes a second.

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE puzzle (board TEXT NOT NULL, plan TEXT NOT NULL)",
    """CREATE TABLE subtotals (
        plan TEXT, unit INTEGER, subtotal INTEGER NOT NULL, seal INTEGER NOT NULL,
        PRIMARY KEY (plan, unit)
    ) WITHOUT ROWID""",
)
_ALTERED_UNITS = """SELECT unit FROM subtotals WHERE plan = :plan AND NOT (
    typeof(unit) = 'integer' AND typeof(subtotal) = 'integer' AND unit >= 0 AND unit < :units
    AND seal IS crc32(CAST(plan || ' ' || unit || ' ' || subtotal AS BLOB), :salt))"""
_DISAGREEMENTS = """SELECT plan, unit, theirs.subtotal, ours.subtotal
    FROM other.subtotals AS theirs JOIN main.subtotals AS ours USING (plan, unit)
    WHERE theirs.subtotal != ours.subtotal"""


class Heading(NamedTuple):
    puzzle: str
    plan: str
    """The plan for the number of solutions."""


class Checkpoint:
    """An open checkpoint. Nobody else can open the file until it is closed.

    A new file is given `heading`. If there is a `copy`, it is opened instead, and `path` only
    names the file in errors.
    """

    def __init__(
        self, path: str | os.PathLike[str], heading: Heading | None = None, copy: Path | None = None
    ) -> None:
        # An absolute path, because SQLite gives names like ":memory:" a meaning of its own.
        self._name, self._path = Path(path), Path(copy or path).absolute()
        self._rested_at = 0.0
        with self._explaining():
            self._file = sqlite3.connect(self._path, timeout=1, isolation_level=None)
        try:
            with self._explaining():
                self._file.create_function("crc32", 2, crc32)
                self._file.execute("PRAGMA fullfsync = ON")  # macOS flushes to the disk only so.
                setting = "synchronous = OFF" if copy else "locking_mode = EXCLUSIVE"
                self._file.execute(f"PRAGMA main.{setting}")
            self.puzzle, self.plan = self.heading = self._start(heading)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._file.close()

    @property
    def has_rested(self) -> bool:
        """Whether the file has stood still long enough for a snapshot of it to be taken."""
        return monotonic() >= self._rested_at

    def store(self, plan: str, subtotals: dict[int, int]) -> None:
        """Write subtotals to the disk, all or none."""
        salt = self._salt()
        rows = (
            (plan, unit, value, crc32(f"{plan} {unit} {value}".encode(), salt))
            for unit, value in subtotals.items()
        )
        with self._transaction():
            self._file.executemany("INSERT OR IGNORE INTO subtotals VALUES (?, ?, ?, ?)", rows)
            size = self._pragma("page_count") * self._pragma("page_size")
        self._rested_at = monotonic() + size / SLOWEST_READER

    def subtotals(self, job: Job) -> Iterator[tuple[int, int]]:
        """Each stored unit of a job with its subtotal, once all their seals have been checked."""
        self._check_seals(job)
        query = "SELECT unit, subtotal FROM subtotals WHERE plan = ?"
        with self._explaining():
            yield from self._file.execute(query, [job.plan])

    def count_units(self, job: Job) -> int:
        return self._number("SELECT count(*) FROM subtotals WHERE plan = ?", job.plan)

    def check(self, jobs: Sequence[Job]) -> None:
        """Refuse the file unless each row is a sealed unit of one of these jobs."""
        for job in jobs:
            self._check_seals(job)
        # The + makes SQLite read every row, and not trust that they are in order.
        query = "SELECT count(*) FROM subtotals WHERE +plan = ?"
        known = sum(self._number(query, job.plan) for job in jobs)
        if known != self._number("SELECT count(*) FROM subtotals"):
            raise self.error("is damaged: it has units of another plan")

    def absorb(self, other: Checkpoint) -> None:
        """Add the units of a copy, all or none. Those that both have must agree."""
        for what, theirs, ours in zip(Heading._fields, other.heading, self.heading, strict=True):
            if theirs != ours:
                raise other.error(f"belongs to another {what} than {self._name}: {theirs[:100]}")
        with self._explaining():
            self._file.execute("ATTACH ? AS other", [os.fspath(other._path)])
            with self._transaction():
                for plan, unit, theirs, ours in self._file.execute(_DISAGREEMENTS):
                    clash = f"unit {unit} of {plan} is {theirs} here and {ours} there"
                    raise other.error(f"disagrees with another of the files: {clash}")
                self._file.execute("INSERT OR IGNORE INTO subtotals SELECT * FROM other.subtotals")
            self._file.execute("DETACH other")

    def error(self, problem: str) -> CheckpointError:
        return CheckpointError(f"{self._name} {problem}")

    def _start(self, heading: Heading | None) -> Heading:
        with self._transaction():
            # Taking the lock has rolled back any write that a kill left half done.
            size = self._path.stat().st_size
            if size == 0:
                if heading is None:
                    raise self.error("is empty: no count has started in it")
                for statement in _SCHEMA:
                    self._file.execute(statement)
                self._file.execute("INSERT INTO puzzle VALUES (?, ?)", heading)
            self._check_format(size)
            rows = self._file.execute("SELECT board, plan FROM puzzle").fetchall()
        if len(rows) != 1:
            raise self.error("is damaged: it does not name one puzzle")
        return Heading(*map(str, rows[0]))

    def _check_format(self, size: int) -> None:
        if self._pragma("application_id") != APPLICATION_ID:
            raise self.error("is not a checkpoint")
        if (version := self._pragma("user_version")) > FORMAT_VERSION:
            raise self.error(f"has format {version}, which needs a newer regine")
        if size % self._pragma("page_size"):
            raise self.error("is truncated or damaged")

    def _check_seals(self, job: Job) -> None:
        values = {"plan": job.plan, "units": job.units, "salt": self._salt()}
        with self._explaining():
            for (unit,) in self._file.execute(_ALTERED_UNITS, values):
                raise self.error(f"is damaged: unit {unit!r} of {job.plan} has been altered")

    def _salt(self) -> int:
        """The start of every seal, which ties a subtotal to its puzzle."""
        return crc32(f"{self.puzzle} ".encode())

    def _pragma(self, name: str) -> int:
        return self._number(f"PRAGMA {name}")

    def _number(self, query: str, *values: str) -> int:
        with self._explaining():
            return int(self._file.execute(query, values).fetchone()[0])

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explaining():
            self._file.rollback()  # Ctrl-C can land between the start of one and its `with`.
            self._file.execute("BEGIN EXCLUSIVE")
            with self._file:
                yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self.error(cause_of(error, self._path)) from error
