"""How many solutions a puzzle has."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from regine.board import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from regine.counting.census import Progress


def count(
    puzzle: Puzzle,
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> int:
    """Count the solutions of a size or a board; with `unique`, their classes under symmetry.

    `progress(done, total)` is called in this thread, a few times a second, with numbers of units.
    `checkpoint` names a file that keeps the finished units, so that the same call resumes.
    `executor` runs the units instead of threads of our own, and is left open. It is given enough
    work for 512 workers, or for `threads` of them.
    """
    from regine.counting.census import countable, take_census
    from regine.counting.runs.runner import Runner

    board = countable(puzzle, unique)
    if progress is not None and not callable(progress):
        raise TypeError("progress must be a function of (done, total)")
    with Runner.on(executor, threads) as runner:
        return take_census(board, runner, unique=unique, progress=progress, path=checkpoint).count
