"""Writing a file so that a failed run leaves the old one as it was."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

CHECKPOINT_ID = b"regi"  # SQLite keeps this application_id at byte 68 of the file.

# Where /dev/stdout and its like lead.
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d{1,9})")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a stream whose contents take the place of `path` once the block has succeeded.

    A device, a pipe or a file that is named by its open descriptor is written to, not replaced.
    A checkpoint may hold weeks of work, so it is refused.
    """
    try:
        with _stream_to(as_file_path(path)) as stream:
            yield stream
    except OSError as error:
        if error.errno is None:  # Not the system's: a TimeoutError from the block, say.
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def as_file_path(name: str | os.PathLike[str]) -> Path:
    """`Path` alone would turn the name of a folder, `f/`, into that of the file `f`."""
    if os.path.basename(name) in ("", "."):  # noqa: PTH119
        raise OSError(errno.EISDIR, "this is the name of a folder, not of a file", os.fspath(name))
    return Path(name)


def _stream_to(path: Path) -> AbstractContextManager[BinaryIO]:
    is_special = False
    with suppress(FileNotFoundError):  # A loop of links raises here, before we follow it.
        is_special = not stat.S_ISREG(path.stat().st_mode)
    while not (descriptor := _DESCRIPTOR.fullmatch(str(path.parent.resolve() / path.name))):
        if not path.is_symlink():
            return path.open("wb") if is_special else _draft_of(path)
        path = path.parent / path.readlink()
    if descriptor["process"] in (None, str(os.getpid())):
        return os.fdopen(os.dup(int(descriptor["number"])), "wb")  # Shares the shell's position.
    return path.open("ab")


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".regine-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                _require_replaceable(target)
                shutil.copymode(target, draft)
            yield stream
        _put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _put_in_place(draft: Path, target: Path) -> None:
    """If the target cannot be replaced, as when it is open on Windows, keep the work beside it."""
    try:
        if target.exists():  # A count may have started in it meanwhile.
            _require_replaceable(target)
        draft.replace(target)
    except OSError as error:
        kept = draft.rename(target.with_name(f"{draft.stem.lstrip('.')}{target.suffix}"))
        problem = f"{error.strerror}. It may be open in another program. The result is in {kept}"
        raise OSError(error.errno, problem) from error


def _require_replaceable(target: Path) -> None:
    with target.open("r+b") as old:  # Renaming would get round a read-only file.
        header = old.read(72)
    if header.startswith(b"SQLite") and header[68:] == CHECKPOINT_ID:
        raise OSError(errno.EEXIST, "this is a checkpoint, which is never overwritten")
