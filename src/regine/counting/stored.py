"""The checkpoints of boards: open, inspect and merge them."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from regine.board import Board
from regine.counting.jobs import jobs_of
from regine.counting.methods.choice import TOTAL_PLANS, method_of
from regine.counting.request import FileName, Request, countable
from regine.counting.runs.checkpoint import Checkpoint, Heading
from regine.counting.runs.job import Job
from regine.counting.runs.snapshot import snapshot
from regine.counting.runs.tally import Tally


class Holding(NamedTuple):
    """What a checkpoint holds of one job."""

    done: int
    units: int
    total: int | None
    """It is known once every unit is done."""


class Status(NamedTuple):
    board: Board
    plan: str
    holdings: list[Holding]
    """One for each of `jobs_of`."""


@contextmanager
def opened(path: FileName, request: Request) -> Iterator[Checkpoint]:
    """The board's checkpoint, for a count to add to. One that exists keeps its plan."""
    with closing(Checkpoint(path, Heading(_text_of(request.board), request.plan))) as file:
        require_match(file, request)
        yield file


def require_match(checkpoint: Checkpoint, request: Request) -> None:
    if _board_of(checkpoint) != request.board:
        raise checkpoint.error(f"belongs to another puzzle: {checkpoint.puzzle[:100]}")
    stored = method_of(checkpoint.plan)
    if request.device == "gpu" and stored != "colours":
        advice = "resume it on the CPU, or name another file"
        raise checkpoint.error(f"was started with the method {stored}, which a GPU lacks: {advice}")
    if request.method not in (None, stored):
        advice = "leave the method out, or name another file"
        problem = f"was started with the method {stored}, not {request.method}"
        raise checkpoint.error(f"{problem}: {advice}")


def is_started(path: FileName) -> bool:
    return Path(path).exists() and Path(path).stat().st_size > 0


def status(path: FileName) -> Status:
    with snapshot(path) as checkpoint:
        holdings = [_holding(checkpoint, job) for job in _checked_jobs(checkpoint)]
        return Status(_board_of(checkpoint), checkpoint.plan, holdings)


def merge(paths: Sequence[FileName], output: FileName) -> tuple[int, int]:
    """Add the checkpoints' units to `output`, all or none. Return its units done, and in all."""
    sources = [*paths, output] if is_started(output) else paths
    first, *others = {os.path.realpath(path): path for path in sources}.values()
    with snapshot(first) as merged:
        main, *_ = _checked_jobs(merged)
        for path in others:
            with snapshot(path) as checkpoint:
                _checked_jobs(checkpoint)
                merged.absorb(checkpoint)
        with closing(Checkpoint(output, merged.heading)) as checkpoint:
            checkpoint.absorb(merged)
            return checkpoint.count_units(main), main.units


def _checked_jobs(checkpoint: Checkpoint) -> list[Job]:
    jobs = jobs_of(checkpoint.plan, _board_of(checkpoint))
    checkpoint.check(jobs)
    return jobs


def _holding(checkpoint: Checkpoint, job: Job) -> Holding:
    if (rows := checkpoint.count_units(job)) < job.units:
        return Holding(rows, job.units, None)
    tally = Tally(job, checkpoint)  # A damaged file could have a row twice.
    return Holding(tally.done, job.units, tally.total if tally.is_complete else None)


def _text_of(board: Board) -> str:
    return json.dumps({"n": board.n, "queens": board.queens, "blocked": board.blocked})


def _board_of(checkpoint: Checkpoint) -> Board:
    """The stored board, once it is certain that the stored plan can count it."""
    if checkpoint.plan not in TOTAL_PLANS:
        raise checkpoint.error(f"has the plan {checkpoint.plan!r}, which needs a newer regine")
    try:
        board = countable(Board(**json.loads(checkpoint.puzzle)))
        Request(board, method=method_of(checkpoint.plan))  # The method may have a lower limit.
        if _text_of(board) == checkpoint.puzzle:
            return board
    except (ValueError, TypeError):
        pass
    raise checkpoint.error("is damaged: its puzzle has been altered")
