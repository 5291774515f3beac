"""Writing a file so that a failed run leaves the old one as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a stream whose contents take the place of `path` once the block has succeeded."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe has no contents to lose, and must stay what it is.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _draft_of(Path(path).resolve()) as stream:
                yield stream
    except OSError as error:
        if error.errno is None:  # Not the system's: a TimeoutError from the block, say.
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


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
