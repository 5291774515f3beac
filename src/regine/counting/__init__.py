"""How many solutions a puzzle has."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Literal

from regine.board import Puzzle
from regine.rules.symmetry import Symmetry


def count(
    puzzle: Puzzle,
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    method: Literal["colours", "join", "search"] | None = None,
    device: Literal["cpu", "gpu"] = "cpu",
    symmetry: Symmetry | None = None,
) -> int:
    """Count the solutions of a size or a board; with `unique`, their classes under symmetry.

    >>> import regine
    >>> regine.count(8), regine.count(8, unique=True)
    (92, 12)
    >>> regine.count(regine.Board(8, queens=[(4, 1), (3, 3)]))
    2

    `symmetry` counts only the solutions that a "half-turn" or a "quarter-turn" leaves unchanged.
    `method` is how to count. By default it is the quickest for the board.
    `device="gpu"` counts on every visible GPU, and needs the extra `gpu`.
    `progress(done, total)` is called in this thread, a few times a second, with numbers of units.
    `checkpoint` names a file that keeps the finished units, so that the same call resumes. The
    file keeps the method that it was started with.
    `executor` runs the units instead of threads of our own, and is left open. It is given enough
    work for 512 workers, or for `threads` of them.
    """
    from regine.counting.request import Request, countable
    from regine.counting.runs.runner import on_executor, on_threads
    from regine.counting.totals import take_totals

    request = Request(
        countable(puzzle), unique, method, device, threads, checkpoint, symmetry=symmetry
    )
    if progress is not None and not callable(progress):
        raise TypeError("progress must be a function of (done, total)")
    running = (
        on_executor(executor, threads)
        if executor is not None
        else on_threads(request.local_threads())
    )
    with running as runner:
        return take_totals(request, runner, progress).count(unique)
