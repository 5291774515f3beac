"""What a checkpoint holds, and whether it can be trusted."""

from typing import NamedTuple

from regine.board import Board
from regine.counting import published
from regine.counting.checkpoints import board_of, stored_jobs
from regine.counting.jobs import PLANS
from regine.counting.runs.adding_up import RunningTotal
from regine.counting.runs.checkpoint import Checkpoint
from regine.counting.runs.history import Audit, Dispute, RunRecord
from regine.counting.runs.job import Job
from regine.counting.runs.shards import unfinished_shards
from regine.counting.totals import Totals


class Holding(NamedTuple):
    """What a checkpoint holds of one plan."""

    plan: str
    done: int
    units: int


class CheckpointStatus(NamedTuple):
    board: Board
    holdings: list[Holding]
    """That of the main plan, and those of any others that have been started."""
    symmetric: dict[str, int]
    """The count for each symmetry whose units are all done."""
    totals: Totals | None
    """They are known once every unit is done, unless they are impossible."""
    fault: str | None
    """Why they are impossible."""
    missing_shards: dict[int, set[int]]
    """For each number of parts that the count was cut into."""
    runs: list[RunRecord]
    audits: list[Audit]
    unsettled: list[Dispute]

    @property
    def agrees_with(self) -> str | None:
        """Where the same count has been published."""
        is_published = self.board.is_plain and self.board.n < len(published.SOLUTIONS)
        return published.source(self.board.n) if self.totals and is_published else None


def status_of(checkpoint: Checkpoint) -> CheckpointStatus:
    """For a checkpoint whose seals have been checked."""
    board, (main, *turns), runs = board_of(checkpoint), stored_jobs(checkpoint), checkpoint.runs()
    jobs = [main, *turns] if any(map(checkpoint.count_units, turns)) else [main]
    holdings = [Holding(job.plan, checkpoint.count_units(job), job.units) for job in jobs]
    solutions, *turned = (_total(checkpoint, job) for job in jobs)
    has_classes = board.is_plain and None not in turned
    totals = None if solutions is None else Totals(solutions, *(turned if has_classes else []))
    fault = totals.fault(board, with_published=True) if totals else None
    symmetric: dict[str, int] = {}
    for job, total in zip(turns, turned, strict=False):
        if total is not None and not (fault := fault or Totals(total).fault(board, False)):
            symmetric[str(PLANS[job.plan].symmetry)] = total
    cuts = {run.shards for run in runs if run.shards > 1}
    if jobs[1:] and not holdings[0].done:  # Only symmetric solutions were asked for.
        jobs = list(filter(checkpoint.count_units, turns))
    missing = {parts: _missing_shards(checkpoint, jobs, parts) for parts in sorted(cuts)}
    history = runs, checkpoint.audits(), checkpoint.unsettled()
    return CheckpointStatus(
        board, holdings, symmetric, None if fault else totals, fault, missing, *history
    )


def _total(checkpoint: Checkpoint, job: Job) -> int | None:
    if checkpoint.count_units(job) < job.units:
        return None
    so_far = RunningTotal(job, None)  # A damaged file could have a row twice.
    so_far.add(checkpoint.unchecked_subtotals(job))
    return so_far.total if so_far.is_complete else None


def _missing_shards(checkpoint: Checkpoint, jobs: list[Job], parts: int) -> set[int]:
    missing: set[int] = set()
    for job in jobs:
        if checkpoint.count_units(job) < job.units:
            done = (unit for unit, _ in checkpoint.unchecked_subtotals(job))
            missing |= unfinished_shards(done, job.units, parts)
    return missing
