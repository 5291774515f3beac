"""Why SQLite could not use a checkpoint, in the user's terms."""

import errno
import os
import sqlite3
from pathlib import Path
from tempfile import TemporaryFile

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


def cause_of(error: Exception, file: Path) -> str:
    """Words that follow the file's name."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    # SQLite gives both of these for a file system that has no locks.
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR) and _lacks_locks(file.resolve().parent):
        return "is on a file system without locks: turn them on, or use a local disk"
    return f"{_CAUSES.get(code, 'cannot be used')} ({error})"


def _lacks_locks(folder: Path) -> bool:
    if not hasattr(os, "lockf"):
        return False
    try:
        # Not the checkpoint itself: closing it would drop every lock that this process has on it.
        with TemporaryFile(dir=folder) as probe:
            os.lockf(probe.fileno(), os.F_TLOCK, 0)
    except OSError as error:
        return error.errno in _NO_LOCKS
    return False
