"""Writing a file so that a failed run leaves the old one as it was."""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Where /dev/stdout and its like lead.
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d{1,9})")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a stream whose contents take the place of `path` once the block has succeeded.

    A device, a pipe or a file that is named by its open descriptor is written to, not replaced.
    """
    try:
        with _stream_to(Path(path)) as stream:
            yield stream
    except OSError as error:
        if error.errno is None:  # Not the system's: a TimeoutError from the block, say.
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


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
                target.open("ab").close()  # Renaming would get round a read-only file.
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
