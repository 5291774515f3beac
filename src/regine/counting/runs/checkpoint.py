"""A SQLite file with the subtotal of each finished unit. docs/checkpoints.md has the format."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar
from zlib import crc32

from regine.counting.runs.database import Database
from regine.counting.runs.history import Audit, Dispute, RunRecord
from regine.counting.runs.job import Job
from regine.errors import AuditError
from regine.support.files import CHECKPOINT_ID, as_file_path

Row = TypeVar("Row", RunRecord, Audit, Dispute)

APPLICATION_ID = int.from_bytes(CHECKPOINT_ID)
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
# A file gets these tables when it is first written to, so one that is only read stays as it is.
_HISTORY = {
    "runs": """id TEXT PRIMARY KEY, task TEXT, version TEXT, hardware TEXT, began TEXT, ended TEXT,
        seconds REAL, units INTEGER, shard INTEGER, shards INTEGER""",
    "audits": """run TEXT, plan TEXT, stored INTEGER, recomputed INTEGER, units TEXT,
        differing TEXT, PRIMARY KEY (run, plan)""",
    "disputes": """plan TEXT, unit INTEGER, stored INTEGER, audited INTEGER,
        PRIMARY KEY (plan, unit, stored, audited)""",
}

_ALTERED_UNITS = """SELECT unit FROM subtotals WHERE plan = ? AND NOT (
    typeof(unit) = 'integer' AND typeof(subtotal) = 'integer' AND unit >= 0 AND unit < ?
    AND seal IS crc32(CAST(plan || ' ' || unit || ' ' || subtotal AS BLOB), ?)) LIMIT 1"""
_DISAGREEMENTS = """SELECT plan, unit, theirs.subtotal, ours.subtotal
    FROM other.subtotals AS theirs CROSS JOIN main.subtotals AS ours USING (plan, unit)
    WHERE theirs.subtotal != ours.subtotal LIMIT 1"""
_REFUTED = """SELECT DISTINCT plan, unit, subtotal, audited
    FROM main.disputes CROSS JOIN {}.subtotals USING (plan, unit) WHERE subtotal != audited"""
_UNSETTLED = """SELECT plan, unit, stored, audited
    FROM disputes LEFT JOIN subtotals USING (plan, unit) WHERE subtotal IS NULL"""
# A file may have been copied while a run was adding to it.
_LATER_RUNS = """REPLACE INTO main.runs SELECT theirs.*
    FROM other.runs AS theirs LEFT JOIN main.runs AS ours USING (id)
    WHERE ours.units IS NULL OR ours.units < theirs.units"""


class Heading(NamedTuple):
    puzzle: str
    plan: str
    """The plan for the number of solutions."""


class Checkpoint:
    """An open checkpoint. A new file is given `heading`. For `copy`, see `Database`.

    It never holds a subtotal that an audit has refuted. Such a unit is missing until it is
    computed again and agrees with the audit.
    """

    def __init__(
        self, path: str | os.PathLike[str], heading: Heading | None = None, copy: Path | None = None
    ) -> None:
        self._file, self._rested_at = Database(as_file_path(path), copy), 0.0
        self.error = self._file.error
        try:
            self._file.configure()
            self._file.connection.create_function("crc32", 2, crc32)
            self.puzzle, self.plan = self.heading = self._start(heading)
            if copy:  # After any failure a copy is thrown away, so it needs no journal.
                self._file.rows("PRAGMA main.journal_mode = OFF")
            if copy or self._file.rows("SELECT 1 FROM sqlite_master WHERE name = 'disputes'"):
                with self._writing():
                    self._withdraw_refuted()  # An earlier release knows nothing of disputes.
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._file.connection.close()

    @property
    def has_rested(self) -> bool:
        """Whether the file has stood still long enough for a snapshot of it to be taken."""
        return monotonic() >= self._rested_at

    def store(self, plan: str, subtotals: dict[int, int], run: RunRecord | None = None) -> None:
        """Write subtotals to the disk, all or none. One that an audit has refuted is an error."""
        salt = self._salt()
        rows = (
            (plan, unit, value, crc32(f"{plan} {unit} {value}".encode(), salt))
            for unit, value in subtotals.items()
        )
        with self._writing():
            insert = "INSERT OR IGNORE INTO subtotals VALUES (?, ?, ?, ?)"
            self._file.connection.executemany(insert, rows)
            refuted = self._withdraw_refuted()
            if run is not None:
                self._file.put("runs", run)
            size = self._pragma("page_count") * self._pragma("page_size")
        self._rested_at = monotonic() + size / SLOWEST_READER
        for _, unit, found, audited in refuted:
            raise AuditError(
                f"unit {unit} of {plan} is {found} here, but {audited} in its audit: count on "
                "another machine to settle it, or, if the audit was wrong, delete the unit's rows "
                f"from the table disputes in {self._file.name}"
            )

    def store_dispute(self, dispute: Dispute) -> None:
        with self._writing():
            self._file.put("disputes", dispute)
            self._withdraw_refuted()

    def store_audits(self, run: RunRecord, audits: Sequence[Audit]) -> None:
        with self._writing():
            self._file.put("runs", run)
            for audit in audits:
                self._file.put("audits", audit)

    def subtotals(self, job: Job) -> Iterator[tuple[int, int]]:
        """Each stored unit of a job with its subtotal, once all their seals have been checked."""
        self._check_seals(job)
        yield from self.unchecked_subtotals(job)

    def unchecked_subtotals(self, job: Job) -> Iterator[tuple[int, int]]:
        query = "SELECT unit, subtotal FROM subtotals WHERE plan = ? ORDER BY unit"
        with self._file.explaining():
            yield from self._file.connection.execute(query, [job.plan])

    def count_units(self, job: Job) -> int:
        return self._file.number("SELECT count(*) FROM subtotals WHERE plan = ?", job.plan)

    def runs(self) -> list[RunRecord]:
        return self._records(RunRecord, "SELECT * FROM runs ORDER BY began, rowid")

    def audits(self) -> list[Audit]:
        return self._records(Audit, "SELECT * FROM audits ORDER BY rowid")

    def unsettled(self) -> list[Dispute]:
        return self._records(Dispute, _UNSETTLED)

    def check(self, jobs: Sequence[Job]) -> None:
        """Refuse the file unless each row is a sealed unit of one of these jobs."""
        for job in jobs:
            self._check_seals(job)
        # The + makes SQLite read every row, and not trust that they are in order.
        query = "SELECT count(*) FROM subtotals WHERE +plan = ?"
        known = sum(self._file.number(query, job.plan) for job in jobs)
        if known != self._file.number("SELECT count(*) FROM subtotals"):
            raise self.error("is damaged: it has units of another plan")
        for read_history in (self.runs, self.audits, self.unsettled):
            read_history()

    def absorb(self, other: Checkpoint, may_disagree: bool = False) -> bool:
        """Add all that a copy holds, or nothing. Units that both have must agree.

        If they may disagree, and do, add only its history, and return False.
        """
        file = self._file
        for what, theirs, ours in zip(Heading._fields, other.heading, self.heading, strict=True):
            if theirs != ours:
                raise other.error(f"belongs to another {what} than {file.name}: {theirs[:100]}")
        file.rows("ATTACH ? AS other", os.fspath(other._file.path))
        try:
            file.rows("PRAGMA other.synchronous = OFF")
            with self._writing():
                for table in ("disputes", "audits"):
                    file.rows(f"INSERT OR IGNORE INTO main.{table} SELECT * FROM other.{table}")
                file.rows(_LATER_RUNS)
                self._withdraw_refuted("main")
                self._withdraw_refuted("other")
                for plan, unit, theirs, ours in file.rows(_DISAGREEMENTS):
                    if may_disagree:
                        return False
                    clash = f"unit {unit} of {plan} is {theirs} here and {ours} there"
                    raise other.error(f"disagrees with another of the files: {clash}")
                file.rows("INSERT OR IGNORE INTO main.subtotals SELECT * FROM other.subtotals")
            return True
        finally:
            file.rows("DETACH other")  # Windows cannot delete the copy while it is open.

    def _records(self, kind: type[Row], query: str) -> list[Row]:
        rows, types = self._file.rows(query), list(kind.__annotations__.values())
        if any(list(map(type, row)) != types for row in rows):
            raise self.error("is damaged: its history has been altered")
        return [kind(*row) for row in rows]

    def _withdraw_refuted(self, schema: str = "main") -> list[Dispute]:
        """Move each subtotal that differs from its unit's audit to the disputes."""
        refuted = self._records(Dispute, _REFUTED.format(schema))
        for dispute in refuted:
            self._file.put("main.disputes", dispute)
            removal = f"DELETE FROM {schema}.subtotals WHERE plan = ? AND unit = ?"
            self._file.rows(removal, dispute.plan, dispute.unit)
        return refuted

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._file.transaction():
            for table, columns in _HISTORY.items():
                self._file.rows(f"CREATE TABLE IF NOT EXISTS main.{table} ({columns})")
            yield

    def _start(self, heading: Heading | None) -> Heading:
        with self._file.transaction():
            # Taking the lock has rolled back any write that a kill left half done.
            size = self._file.path.stat().st_size
            if size <= 1:  # See `is_blank`.
                if heading is None:
                    raise self.error("is empty: no count has started in it")
                for statement in _SCHEMA:
                    self._file.rows(statement)
                self._file.put("puzzle", heading)
            self._check_format(size)
            rows = self._file.rows("SELECT board, plan FROM puzzle")
        if len(rows) != 1:
            raise self.error("is damaged: it does not name one puzzle")
        return Heading(*map(str, rows[0]))

    def _check_format(self, size: int) -> None:
        if self._pragma("application_id") != APPLICATION_ID:
            raise self.error("is not a checkpoint")
        if (version := self._pragma("user_version")) > FORMAT_VERSION:
            raise self.error(f"has format {version}, which needs a newer regine")
        if size > 1 and size % self._pragma("page_size"):
            raise self.error("is truncated or damaged")

    def _check_seals(self, job: Job) -> None:
        for (unit,) in self._file.rows(_ALTERED_UNITS, job.plan, job.units, self._salt()):
            raise self.error(f"is damaged: unit {unit!r} of {job.plan} has been altered")

    def _salt(self) -> int:
        """The start of every seal, which ties a subtotal to its puzzle."""
        return crc32(f"{self.puzzle} ".encode())

    def _pragma(self, name: str) -> int:
        return self._file.number(f"PRAGMA {name}")
