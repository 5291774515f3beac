"""The SQLite file under a checkpoint: its lock, its transactions and its errors."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from regine.errors import CheckpointError

COPY_CACHE_KILOBYTES = 32_000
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
_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL}


class Database:
    """Nobody else can open the file until it is closed.

    If there is a `copy`, it is opened instead, and `path` only names the file in errors.
    """

    def __init__(self, path: str | os.PathLike[str], copy: Path | None) -> None:
        # An absolute path, because SQLite gives names like ":memory:" a meaning of its own.
        self.name, self.path = Path(path), Path(copy or path).absolute()
        self._is_copy = copy is not None
        if self.path.is_file() and self.path.stat().st_size == 1 and not is_blank(self.path):
            raise self.error("is not a checkpoint")  # SQLite would take it for an empty file.
        with self.explaining():
            self.connection = sqlite3.connect(self.path, timeout=1, isolation_level=None)

    def configure(self) -> None:
        self.rows("PRAGMA fullfsync = ON")  # macOS flushes to the disk only so.
        if self._is_copy:
            self.rows("PRAGMA main.synchronous = OFF")
            self.rows(f"PRAGMA main.cache_size = -{COPY_CACHE_KILOBYTES}")
        else:
            self.rows("PRAGMA main.locking_mode = EXCLUSIVE")

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self.explaining():
            return self.connection.execute(statement, values).fetchall()

    def number(self, query: str, *values: object) -> int:
        return int(self.rows(query, *values)[0][0])

    def put(self, table: str, row: tuple[object, ...]) -> None:
        self.rows(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", *row)

    def error(self, problem: str) -> CheckpointError:
        return CheckpointError(f"{self.name} {problem}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.explaining():
            self.connection.rollback()  # Ctrl-C can land between the start of one and its `with`.
            self.connection.execute("BEGIN EXCLUSIVE")
            with self.connection:
                yield

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self.error(_cause_of(error, self.path)) from error


def is_blank(file: Path) -> bool:
    """On a Mac's FAT and exFAT drives, SQLite writes an S into a file as soon as it is made."""
    size = file.stat().st_size
    return size == 0 or (size == 1 and file.read_bytes() == b"S")


def _cause_of(error: Exception, file: Path) -> str:
    """Words that follow the file's name."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    # SQLite gives both of these for a file system that has no locks.
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR) and _lacks_locks(file.resolve().parent):
        return "is on a file system without locks: turn them on, or use a local disk"
    return f"{_CAUSES.get(code, 'cannot be used')} ({error})"


def _lacks_locks(folder: Path) -> bool:
    if sys.platform == "win32":
        return False
    try:
        # Not the checkpoint itself: closing it would drop every lock that this process has on it.
        with TemporaryFile(dir=folder) as probe:
            os.lockf(probe.fileno(), os.F_TLOCK, 0)
    except OSError as error:
        return error.errno in _NO_LOCKS
    return False
