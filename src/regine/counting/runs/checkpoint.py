"""A SQLite file with the subtotal of each finished unit. docs/checkpoints.md has the format."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from regine.board import Board
from regine.counting.methods.choice import TOTAL_PLANS, load_plan
from regine.errors import CheckpointError

APPLICATION_ID = int.from_bytes(b"regi")
FORMAT_VERSION = 1

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE puzzle (board TEXT NOT NULL, plan TEXT NOT NULL)",
    """CREATE TABLE subtotals (
        plan TEXT, unit INTEGER, subtotal INTEGER NOT NULL, seal INTEGER NOT NULL,
        PRIMARY KEY (plan, unit)
    ) WITHOUT ROWID""",
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is in use by another count",
    sqlite3.SQLITE_NOTADB: "is not a checkpoint",
    sqlite3.SQLITE_CORRUPT: "is truncated or damaged",
    sqlite3.SQLITE_ERROR: "is damaged",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened for writing",
    sqlite3.SQLITE_READONLY: "cannot be written",
    sqlite3.SQLITE_FULL: "cannot be written",
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full",
}


class Checkpoint:
    """An open checkpoint of one board. Nobody else can use the file until it is closed."""

    plan: str
    """The plan for the number of solutions: the one that the file was started with."""

    def __init__(self, path: str | os.PathLike[str], board: Board, plan_if_new: str) -> None:
        self._path, self._board = Path(path), board
        self._puzzle = json.dumps({"n": board.n, "queens": board.queens, "blocked": board.blocked})
        with self._explaining():
            # An absolute path, because SQLite gives names like ":memory:" a meaning of its own.
            self._file = sqlite3.connect(self._path.absolute(), timeout=1, isolation_level=None)
        try:
            self.plan = self._start(plan_if_new)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._file.close()

    def store(self, plan: str, subtotals: dict[int, int]) -> None:
        """Write subtotals to the disk, all or none."""
        salt = self._salt(plan)
        rows = [(plan, unit, value, _seal(unit, value, salt)) for unit, value in subtotals.items()]
        with self._transaction():
            self._file.executemany("INSERT OR IGNORE INTO subtotals VALUES (?, ?, ?, ?)", rows)

    def subtotals(self, plan: str) -> Iterator[tuple[int, int]]:
        """Each stored unit of a plan with its subtotal, checked against its seal."""
        salt, units = self._salt(plan), len(load_plan(plan, self._board))
        query = "SELECT unit, subtotal, seal FROM subtotals WHERE plan = ?"
        with self._explaining():
            for unit, value, seal in self._file.execute(query, [plan]):
                is_sound = type(unit) is type(value) is int and 0 <= unit < units
                if not is_sound or seal != _seal(unit, value, salt):
                    raise self._error(f"is damaged: unit {unit!r} of {plan} has been altered")
                yield unit, value

    def _start(self, plan_if_new: str) -> str:
        with self._explaining():
            self._file.execute("PRAGMA locking_mode = EXCLUSIVE")
        with self._transaction():
            # Taking the lock has rolled back any write that a kill left half done.
            size = self._path.stat().st_size
            if size == 0:
                for statement in _SCHEMA:
                    self._file.execute(statement)
                self._file.execute("INSERT INTO puzzle VALUES (?, ?)", [self._puzzle, plan_if_new])
            self._check_format(size)
            return self._stored_plan()

    def _check_format(self, size: int) -> None:
        application, version, page_size = (
            self._file.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_size")
        )
        if application != APPLICATION_ID:
            raise self._error("is not a checkpoint")
        if version > FORMAT_VERSION:
            raise self._error(f"has format {version}, which needs a newer regine")
        if size % page_size:
            raise self._error("is truncated or damaged")

    def _stored_plan(self) -> str:
        rows = self._file.execute("SELECT board, plan FROM puzzle").fetchall()
        if len(rows) != 1:
            raise self._error("is damaged: it does not name one puzzle")
        puzzle, plan = map(str, rows[0])
        if puzzle != self._puzzle:
            raise self._error(f"belongs to another puzzle: {puzzle[:100]}")
        if plan not in TOTAL_PLANS:
            raise self._error(f"has the plan {plan!r}, which needs a newer regine")
        return plan

    def _salt(self, plan: str) -> int:
        return crc32(f"{self._puzzle} {plan} ".encode())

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
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            raise self._error(f"{_CAUSES.get(code, 'cannot be used')} ({error})") from error

    def _error(self, problem: str) -> CheckpointError:
        return CheckpointError(f"{self._path} {problem}")


def _seal(unit: int, subtotal: int, salt: int) -> int:
    """A checksum that ties a subtotal to its unit, its plan and its puzzle."""
    return crc32(b"%d %d" % (unit, subtotal), salt)
