"""Ways to make, watch and damage checkpoints."""

import shutil
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from support import started

RELEASED = Path(__file__).parent / "counting" / "checkpoints"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(statement).fetchall()


def stored_units(path):
    """What a resumed count would find. The file itself is left as it is."""
    copy = path.with_name("copy.db")
    for suffix in ("", "-journal"):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copy(f"{path}{suffix}", f"{copy}{suffix}")
    try:
        return {unit for (unit,) in sql(copy, "SELECT unit FROM subtotals")}
    except sqlite3.DatabaseError:  # Not created yet, or copied in the middle of a write.
        return set()


@contextmanager
def start(path, *arguments):
    """Start a count, and go on once it has stored a unit more."""
    before = stored_units(path)
    with started("regine", "count", *arguments, "--threads", 1, "--checkpoint", path) as process:
        while process.poll() is None and stored_units(path) <= before:
            time.sleep(0.01)
        yield process


def miscount(path, unit, by=8, plan=None):
    """Store a wrong subtotal with a good seal, as a faulty worker would."""
    [(board, main)] = sql(path, "SELECT * FROM puzzle")
    row = f"WHERE plan = '{plan or main}' AND unit = {unit}"
    [(right,)] = sql(path, f"SELECT subtotal FROM subtotals {row}")
    seal = crc32(f"{board} {plan or main} {unit} {right + by}".encode())
    sql(path, f"UPDATE subtotals SET subtotal = {right + by}, seal = {seal} {row}")


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def altered(statement):
    return lambda path: sql(path, statement)


# Of a finished count of size 15 by the join, each with the words that its refusal must have.
DAMAGES = [
    (altered("UPDATE puzzle SET board = replace(board, '15', '9999999')"), "damaged"),
    (altered("UPDATE puzzle SET board = '[1'"), "damaged"),
    (altered("PRAGMA user_version = 2"), "newer regine"),
    (altered("UPDATE puzzle SET plan = 'join-2'"), "newer regine"),
    (altered("PRAGMA application_id = 0"), "not a checkpoint"),
    (altered("UPDATE subtotals SET subtotal = subtotal + 8 WHERE unit = 4"), "unit 4 of"),
    (altered("UPDATE subtotals SET subtotal = 'many' WHERE unit = 4"), "unit 4 of"),
    (altered("UPDATE subtotals SET unit = 1000 WHERE unit = 4"), "unit 1000 of"),
    (altered("DELETE FROM puzzle"), "damaged"),
    (altered("DROP TABLE subtotals"), "damaged"),
    (cut(2), "not a checkpoint"),
    (cut(100), "truncated"),
    (cut(8192), "truncated"),
    (cut(-1), "truncated"),
    (lambda path: path.write_text("my thesis\n" * 500), "not a checkpoint"),
]
