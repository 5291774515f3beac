"""Read a checkpoint through a private copy, which disturbs neither the file nor a count on it."""

import filecmp
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from regine.counting.runs.checkpoint import Checkpoint
from regine.errors import CheckpointError

PATIENCE_SECONDS = 60


@contextmanager
def snapshot(path: str | os.PathLike[str]) -> Iterator[Checkpoint]:
    """The checkpoint as a kill would leave it now. Opening the copy undoes a half-made write."""
    if not stat.S_ISREG(Path(path).stat().st_mode):
        raise CheckpointError(f"{path} is not a checkpoint")
    with TemporaryDirectory(prefix="regine-") as folder:
        copy, deadline = Path(folder, "copy"), monotonic() + PATIENCE_SECONDS
        while not _copy_at_one_moment(Path(path).resolve(), copy):
            if monotonic() > deadline:
                raise CheckpointError(f"{path} changes faster than it can be read")
            sleep(0.01)
        with closing(Checkpoint(path, copy=copy)) as checkpoint:
            yield checkpoint


def _copy_at_one_moment(file: Path, copy: Path) -> bool:
    """Copy the file and its journal, and tell whether both stood still meanwhile."""
    journal, copied_journal = Path(f"{file}-journal"), Path(f"{copy}-journal")
    shutil.copyfile(file, copy)
    copied_journal.unlink(missing_ok=True)
    filecmp.clear_cache()
    try:
        if journal.exists():
            shutil.copyfile(journal, copied_journal)
            if not filecmp.cmp(journal, copied_journal, shallow=False):
                return False
    except FileNotFoundError:  # The count has just ended.
        return False
    return filecmp.cmp(file, copy, shallow=False)
