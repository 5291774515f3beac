"""`regine count --forecast`: what a count would cost, in words that no one takes for a count."""

import json
from contextlib import nullcontext

from regine.board import Board
from regine.counting.jobs import job_of
from regine.counting.methods.choice import Method, best_plan
from regine.counting.runs.forecast import forecast
from regine.counting.runs.shards import Shard
from regine.counting.runs.snapshot import snapshot
from regine.counting.runs.tally import Tally
from regine.counting.stored import is_started, require_match
from regine.support.arguments import as_thread_count

_TIME_UNITS = {"days": 86400, "hours": 3600, "minutes": 60}


def forecast_text(
    board: Board,
    method: Method | None,
    path: str | None,
    shard: Shard,
    threads: int | None,
    as_json: bool,
) -> str:
    """The cost of the shard's units that the checkpoint lacks."""
    with snapshot(path) if path and is_started(path) else nullcontext() as checkpoint:
        if checkpoint is not None:
            require_match(checkpoint, board, method)
        job = job_of(best_plan(board, method) if checkpoint is None else checkpoint.plan, board)
        tally = Tally(job, checkpoint, shard)
    chosen = as_thread_count(threads)
    used = min(chosen, as_thread_count(None))
    units, sampled, seconds, error, peak = forecast(job, tally, used)
    if as_json:
        costs = {"core_seconds": round(seconds, 6), "error_seconds": round(error, 6)}
        return json.dumps({"n": board.n, "units": units} | costs)
    proviso = ", if each has a core" if chosen > used else ""
    return (
        f"forecast for n = {board.n}, plan {job.plan}\n"
        f"units   {units:,} to do, {sampled:,} of them timed\n"
        f"cost    {_rounded(seconds / 3600)} +/- {_rounded(error / 3600, 2)} core-hours\n"
        f"time    {_duration(seconds / chosen)} on {_threads(chosen)}{proviso}\n"
        f"memory  {peak / 1e6:,.0f} MB on {_threads(used)}"
    )


def _rounded(number: float, digits: int = 3) -> str:
    return f"{float(f'{number:.{digits}g}'):,.9f}".rstrip("0").rstrip(".")


def _duration(seconds: float) -> str:
    for name, length in _TIME_UNITS.items():
        if seconds >= 2 * length:
            return f"{_rounded(seconds / length)} {name}"
    return f"{seconds:.1f} seconds"


def _threads(count: int) -> str:
    return "1 thread" if count == 1 else f"{count} threads"
