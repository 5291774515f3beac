"""`regine count --audit`: recompute stored units, and say what that covered and found."""

from contextlib import closing

from regine.cli.console import note
from regine.cli.progress import ProgressDisplay
from regine.counting.checkpoints import opened
from regine.counting.jobs import jobs_of
from regine.counting.request import FileName, Request
from regine.counting.runs.audit import audit
from regine.counting.runs.history import Dispute
from regine.counting.runs.job import Runner
from regine.errors import AuditError

MOST_NAMED = 5


def run_audit(request: Request, path: FileName, size: int, runner: Runner) -> bool:
    """Tell whether there was any unit to recompute. Those of the requested count come first."""
    with opened(path, request) as file, closing(ProgressDisplay("audit")) as display:
        asked, every = request.jobs(file.plan), jobs_of(file.plan, request.board, request.device)
        others = [] if request.symmetry else every[len(asked) :]
        audits, disputes = audit(file, [asked, others], size, runner, display)
    recomputed, stored = sum(a.recomputed for a in audits), sum(a.stored for a in audits)
    coverage = f"{recomputed:,} recomputed of {stored:,}: {'; '.join(map(str, audits))}"
    if disputes:
        raise AuditError(f"the audit failed: {how_to_settle(disputes)}. In all, {coverage}")
    if recomputed:
        note(f"the audit passed: {coverage}")
    return recomputed > 0


def how_to_settle(disputes: list[Dispute]) -> str:
    named = "; ".join(map(str, disputes[:MOST_NAMED]))
    others = f"; and {len(disputes) - MOST_NAMED:,} more" if disputes[MOST_NAMED:] else ""
    advice = "Resume the count to compute each such unit again: it is settled if it then agrees"
    return f"{named}{others}. {advice} with the audit"
