"""A submission's files, and the temporary folders in which copies of them run.

Nothing here recurses, since a program can nest folders without end.
"""

import errno
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from regine.errors import InputError

MOST_FILES = 2000
MOST_BYTES = 100 * 2**20
DEEPEST = 30
ROOM_BYTES = 1 << 16  # A disk that cannot take this much is full.

_CLUTTER = {"__pycache__", "__MACOSX", "venv", "site-packages", "node_modules", "CMakeFiles"}
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}


class BuildFailure(Exception):
    """A submission cannot be made into a program. That is its author's fault."""

    def __init__(self, cause: str, log: str = "", lacks_a_language: bool = False) -> None:
        super().__init__(cause)
        self.log, self.lacks_a_language = log, lacks_a_language


def contents(folder: Path) -> Iterator[Path]:
    """The folders, files and links in it, but no clutter, and no link that leads out of it."""
    home, pending, seen = folder.resolve(), [folder], count(1)
    while pending:
        for path in sorted(pending.pop().iterdir()):
            if is_clutter(path.name) or not Path(os.path.realpath(path)).is_relative_to(home):
                continue
            if os.path.lexists(path / "pyvenv.cfg"):  # A virtual environment, by any name.
                continue
            require_within_limits(next(seen), 0, len(path.relative_to(folder).parts))
            if path.is_dir() and not is_link(path):
                pending.append(path)
            yield path


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def safe_name(name: str) -> str:
    """It means nothing to a shell or a compiler."""
    return re.sub(r"[^\w.-]", "_", name).lstrip(".-") or "program"


def is_link(path: Path) -> bool:
    """That includes a junction on Windows."""
    status = path.lstat()
    is_junction = getattr(status, "st_reparse_tag", 0) == 0xA0000003
    return is_junction or stat.S_ISLNK(status.st_mode)


def require_within_limits(files: int, size: int, depth: int) -> None:
    if files > MOST_FILES:
        raise BuildFailure(f"it has more than {MOST_FILES:,} files")
    if size > MOST_BYTES:
        raise BuildFailure(f"it is larger than {MOST_BYTES >> 20} MB")
    if depth > DEEPEST:
        raise BuildFailure(f"its folders are nested more than {DEEPEST} deep")


def copy_folder(source: Path, target: Path) -> None:
    paths, home = list(contents(source)), source.resolve()
    require_within_limits(len(paths), sum(path.lstat().st_size for path in paths), 0)
    for path in paths:
        copy = target / path.relative_to(source)
        if is_link(path):
            end = target / Path(os.path.realpath(path)).relative_to(home)
            copy.symlink_to(os.path.relpath(end, copy.parent), path.is_dir())
        elif path.is_dir():
            copy.mkdir(exist_ok=True)
        elif path.is_file():
            copy_file(path, copy)


def copy_file(source: Path, target: Path) -> None:
    """What was handed in may be read-only, or may have lost its right to run."""
    require_within_limits(1, source.stat().st_size, 0)
    Path(shutil.copyfile(source, target)).chmod(stat.S_IRWXU)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A full disk is the teacher's trouble, whoever's program meets it."""
    try:
        folder = Path(tempfile.mkdtemp(prefix="regine-"))
    except OSError as error:
        raise InputError(f"cannot make a temporary folder: {error.strerror}") from None
    try:
        yield folder
    except OSError as error:
        if error.errno in _NO_ROOM:
            cause = f"cannot write to the temporary folder {folder.parent}: {error.strerror}"
            raise InputError(f"{cause}; make room there, or name another in TMPDIR") from None
        raise
    finally:
        remove(folder)


def remove(top: Path) -> None:
    """Each folder is first moved to the top, as a deep one has a path that is too long to use."""
    pending, emptied = [top], []
    while pending:
        emptied.append(folder := pending.pop())
        with suppress(OSError):
            folder.chmod(stat.S_IRWXU)
            for path in list(folder.iterdir()):
                with suppress(OSError):
                    if not is_link(path):
                        path.chmod(stat.S_IRWXU)
                    if is_link(path) or not path.is_dir():
                        path.unlink()
                    else:
                        pending.append(path.rename(top / os.urandom(8).hex()))
    for folder in reversed(emptied):
        with suppress(OSError):
            folder.rmdir()
