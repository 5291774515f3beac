"""`regine count --forecast`: what a count would cost, in words that no one takes for a count."""

import json
from contextlib import nullcontext

from regine.cli.durations import duration, rounded, suitable_unit
from regine.counting.checkpoints import is_started, require_match
from regine.counting.jobs import job_of
from regine.counting.plan import Stop
from regine.counting.request import Request
from regine.counting.runs.adding_up import RunningTotal
from regine.counting.runs.forecast import forecast
from regine.counting.runs.snapshot import snapshot
from regine.support.arguments import as_thread_count
from regine.support.text import counted


def forecast_text(request: Request, as_json: bool) -> str:
    """The cost of the shard's units that the checkpoint lacks."""
    board, path = request.board, request.checkpoint
    with snapshot(path) if path and is_started(path) else nullcontext() as checkpoint:
        if checkpoint is not None:
            require_match(checkpoint, request)
        job = job_of(request.plan if checkpoint is None else checkpoint.plan, board, request.device)
        so_far = RunningTotal(job, checkpoint, request.shard)
    threads, cards, where = request.local_threads(), 0, ""
    if request.device == "gpu":
        from regine.counting.methods.colours.gpu.cards import cards_for

        found = cards_for(board.n)
        found.tunings(board, Stop())  # So that the sample does not time the tuning.
        cards, where = len(found.cards), found.names
    elif request.threads is None:
        threads = max(min(threads, job.units), 1)
    used = threads if cards or threads == 1 else min(threads, as_thread_count(None))
    units, sampled, seconds, error, peak = forecast(job, so_far, used, cards)
    worker = "GPU" if cards else "core"
    if as_json:
        costs = {f"{worker.lower()}_seconds": round(seconds, 6), "error_seconds": round(error, 6)}
        return json.dumps({"n": board.n, "units": units} | costs)
    unit, length = suitable_unit(seconds, longest="hours")
    margin = f" +/- {rounded(error / length, 2)}" if error else ""
    proviso = ", if each has a core" if threads > used else ""
    where = where or f"{counted(threads, 'thread')}{proviso}"
    return (
        f"forecast for n = {board.n}, plan {job.plan}\n"
        f"units   {units:,} to do, {sampled:,} of them timed\n"
        f"cost    {rounded(seconds / length)}{margin} {worker}-{unit}\n"
        f"time    {duration(seconds / (cards or threads))} on {where}\n"
        f"memory  {peak / 1e6:,.0f} MB on {'the host' if cards else counted(used, 'thread')}"
    )
