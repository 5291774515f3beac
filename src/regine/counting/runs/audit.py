"""Recompute a random sample of a checkpoint's units."""

import random
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest

from regine.counting.runs.checkpoint import Checkpoint
from regine.counting.runs.history import Audit, Dispute, Logbook, as_ranges
from regine.counting.runs.job import Answer, Job, Progress, Runner
from regine.errors import DisagreementError


def audit(
    checkpoint: Checkpoint,
    tiers: Sequence[Sequence[Job]],
    size: int,
    runner: Runner,
    progress: Progress,
) -> tuple[list[Audit], list[Dispute]]:
    """Recompute `size` stored units, and record an audit of each plan that has any.

    The sample is drawn from the jobs of the first tier, and from the next only when they run out.
    """
    jobs = [job for tier in tiers for job in tier]
    stored = (
        (level + random.random(), job.plan, unit, subtotal)
        for level, tier in enumerate(tiers)
        for job in tier
        for unit, subtotal in checkpoint.subtotals(job)
    )
    sample = {(plan, unit): subtotal for _, plan, unit, subtotal in nsmallest(size, stored)}
    held = {job.plan: units for job in jobs if (units := checkpoint.count_units(job))}
    covered: dict[str, set[int]] = {plan: set() for plan in held}
    logbook, disputes = Logbook("audit"), list[Dispute]()

    def compare(plan: str, answers: dict[int, Answer]) -> None:
        for unit in answers.keys() - covered[plan]:
            if answers[unit].subtotal != sample[plan, unit]:
                disputes.append(Dispute(plan, unit, sample[plan, unit], answers[unit].subtotal))
                checkpoint.store_dispute(disputes[-1])
            covered[plan].add(unit)
            logbook.enter([answers[unit]])
        progress(sum(map(len, covered.values())), len(sample))

    try:
        for job in jobs:
            if drawn := [unit for plan, unit in sample if plan == job.plan]:
                runner.run(job.answer, drawn, partial(compare, job.plan))
    except DisagreementError as error:
        disputes.append(Dispute(job.plan, error.unit, error.first, error.second))
        checkpoint.store_dispute(disputes[-1])
        raise
    finally:
        run, audits = logbook.run, []
        for plan, done in covered.items():
            differing = as_ranges(dispute.unit for dispute in disputes if dispute.plan == plan)
            audits.append(Audit(run.id, plan, held[plan], len(done), as_ranges(done), differing))
        if run.units:
            checkpoint.store_audits(run, audits)
    return audits, sorted(disputes)
