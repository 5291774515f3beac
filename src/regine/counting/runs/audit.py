"""Recompute a random sample of a checkpoint's units."""

import random
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest

from regine.counting.runs.checkpoint import Checkpoint
from regine.counting.runs.job import Job, Progress, Runner
from regine.errors import AuditError


def audit(
    checkpoint: Checkpoint, jobs: Sequence[Job], size: int, runner: Runner, progress: Progress
) -> int:
    """Recompute `size` stored units, or all if there are fewer, and return how many that was."""
    stored = ((job, *row) for job in jobs for row in checkpoint.subtotals(job))
    sample = nsmallest(size, stored, key=lambda _: random.random())
    agreed: set[tuple[str, int]] = set()

    def compare(plan: str, expected: dict[int, int], subtotals: dict[int, int]) -> None:
        for unit, found in subtotals.items():
            if found != expected[unit]:
                raise AuditError(
                    f"unit {unit} of {plan} is {found}, not {expected[unit]} as stored"
                )
            agreed.add((plan, unit))
        progress(len(agreed), len(sample))

    for job in jobs:
        if expected := {unit: value for owner, unit, value in sample if owner is job}:
            runner.run(job.work, expected, partial(compare, job.plan, expected))
    return len(agreed)
