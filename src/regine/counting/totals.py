"""Add up a board's jobs, and check that the totals are possible."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from regine.board import Board
from regine.counting import published
from regine.counting.jobs import PLANS
from regine.counting.request import Request
from regine.counting.runs.adding_up import add_up
from regine.counting.runs.history import Logbook
from regine.counting.runs.job import Progress, Runner
from regine.counting.runs.shards import WHOLE
from regine.errors import KernelError

if TYPE_CHECKING:
    from regine.counting.runs.checkpoint import Checkpoint

FINDING_THE_FAULT = "an audit of all its units finds the wrong ones"


class Totals(NamedTuple):
    """The total of each of a request's jobs."""

    solutions: int
    half_turn: int | None = None
    quarter_turn: int | None = None

    def classes(self) -> dict[int, int]:
        """How many classes there are of each size."""
        solutions, half, quarter = self
        if half is None or quarter is None:  # Sizes 0 and 1 need no turns.
            return {1: solutions}
        # No larger solution is its own reflection, so rotations alone make a class smaller than 8.
        return {2: quarter // 2, 4: (half - quarter) // 4, 8: (solutions - half) // 8}

    def count(self, unique: bool) -> int:
        return sum(self.classes().values()) if unique else self.solutions

    def fault(self, board: Board, with_published: bool) -> str | None:
        """Why these totals cannot be right. Only stored ones are compared with the published."""
        n, solutions, classes = board.n, self.solutions, self.classes()
        if min(solutions, *classes.values()) < 0:
            return f"{solutions} solutions, in a negative number of classes"
        if (members := sum(size * count for size, count in classes.items())) != solutions:
            return f"{solutions} solutions, but classes that add up to {members}"
        if with_published and n < len(published.SOLUTIONS):
            known, source = published.SOLUTIONS[n], published.source(n)
            if solutions > known or (board.is_plain and solutions < known):
                return f"{solutions} solutions, but the empty board has {known} by {source}"
        if with_published and self.half_turn is not None and n < len(published.CLASSES):
            found, known = self.count(unique=True), published.CLASSES[n]
            if found != known:
                return f"{found} classes, but the board has {known} by OEIS A002562"
        if board.is_plain and n > 1 and solutions % 2:
            return f"{solutions} solutions, but mirroring pairs them up, so the number must be even"
        return None


def take_totals(request: Request, runner: Runner, progress: Progress | None) -> Totals:
    """The shard's part of the totals. Progress is that of the first job."""
    with _opened(request) as checkpoint:
        plan, shard = request.plan if checkpoint is None else checkpoint.plan, request.shard
        logbook = None if checkpoint is None else Logbook("count", shard)
        jobs = request.jobs(plan)
        first = add_up(jobs[0], runner, checkpoint, progress, shard, logbook)
        turns = (add_up(job, runner, checkpoint, None, shard, logbook) for job in jobs[1:])
        totals = Totals(first, *turns)
        with_published = checkpoint is not None and not PLANS[jobs[0].plan].symmetry
        if shard == WHOLE and (fault := totals.fault(request.board, with_published)):
            if checkpoint is None:
                raise KernelError(f"the count gave {fault}: please report this")
            raise checkpoint.error(f"gives {fault}: {FINDING_THE_FAULT}")
        return totals


def _opened(request: Request) -> AbstractContextManager[Checkpoint | None]:
    if request.checkpoint is None:
        return nullcontext()
    from regine.counting.checkpoints import opened

    return opened(request.checkpoint, request)
