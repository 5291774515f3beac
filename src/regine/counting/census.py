"""Count a board's solutions and their classes, or one shard of them."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regine.counting.jobs import jobs_of
from regine.counting.request import Request
from regine.counting.runs.job import Progress, Runner
from regine.counting.runs.tally import add_up

if TYPE_CHECKING:
    from regine.counting.runs.checkpoint import Checkpoint


@dataclass(frozen=True)
class Census:
    solutions: int
    classes: dict[int, int] | None  # How many classes there are of each size, if that was asked.

    @staticmethod
    def of(totals: list[int], unique: bool) -> Census:
        """From the totals of `jobs_of`."""
        solutions, *turns = totals
        if not turns:
            return Census(solutions, {1: solutions} if unique else None)
        # No larger solution is its own reflection, so rotations alone make a class smaller than 8.
        half, quarter = turns
        classes = {2: quarter // 2, 4: (half - quarter) // 4, 8: (solutions - half) // 8}
        return Census(solutions, classes)

    @property
    def count(self) -> int:
        return self.solutions if self.classes is None else sum(self.classes.values())


def take_totals(request: Request, runner: Runner, progress: Progress | None) -> list[int]:
    """The shard's part of the total of each of the board's jobs. Progress is that of the first."""
    with _opened(request) as checkpoint:
        plan, shard = request.plan if checkpoint is None else checkpoint.plan, request.shard
        main, *turns = jobs_of(plan, request.board, request.device, request.unique)
        solutions = add_up(main, runner, checkpoint, progress, shard)
        return [solutions, *(add_up(turn, runner, checkpoint, None, shard) for turn in turns)]


def _opened(request: Request) -> AbstractContextManager[Checkpoint | None]:
    if request.checkpoint is None:
        return nullcontext()
    from regine.counting.stored import opened

    return opened(request.checkpoint, request)
