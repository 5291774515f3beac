"""The checkpoints of boards: open, combine and merge them."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from regine.board import Board
from regine.counting.jobs import PLANS, jobs_of
from regine.counting.request import FileName, Request, countable
from regine.counting.runs.checkpoint import Checkpoint, Heading
from regine.counting.runs.database import is_blank
from regine.counting.runs.history import Dispute
from regine.counting.runs.job import Job
from regine.counting.runs.snapshot import snapshot
from regine.support.files import as_file_path


@contextmanager
def opened(path: FileName, request: Request) -> Iterator[Checkpoint]:
    """The board's checkpoint, for a count to add to. One that exists keeps its plan."""
    with closing(Checkpoint(path, Heading(_text_of(request.board), request.plan))) as file:
        require_match(file, request)
        yield file


def require_match(checkpoint: Checkpoint, request: Request) -> None:
    if board_of(checkpoint) != request.board:
        raise checkpoint.error(f"belongs to another puzzle: {checkpoint.puzzle[:100]}")
    if (request.method or request.device == "gpu") and checkpoint.plan != request.plan:
        method = PLANS[checkpoint.plan].method
        stored = f"the method {method}" if method else "the plan for small boards"
        problem = f"not {request.method}: leave the method out"
        if request.device == "gpu":
            problem = "which a GPU lacks: resume it on the CPU"
        raise checkpoint.error(f"was started with {stored}, {problem}, or name another file")


def is_started(path: FileName) -> bool:
    return Path(path).exists() and not is_blank(Path(path))


@contextmanager
def combined(paths: Sequence[FileName]) -> Iterator[Checkpoint]:
    """A temporary checkpoint with all that these hold, once their seals have been checked."""
    first, *others = {os.path.realpath(path): path for path in paths}.values()
    with snapshot(first) as whole:
        whole.check(stored_jobs(whole))
        # A later file's audit may settle a disagreement, so a file that has one is tried again.
        for may_disagree in True, False:
            others = [path for path in others if not _absorb(whole, path, may_disagree)]
        yield whole


def _absorb(whole: Checkpoint, path: FileName, may_disagree: bool) -> bool:
    with snapshot(path) as part:
        part.check(stored_jobs(part))
        return whole.absorb(part, may_disagree)


def merge(paths: Sequence[FileName], output: FileName) -> tuple[int, int, list[Dispute]]:
    """Add the checkpoints to `output`, all or none.

    Return how many units it has, how many its first plan has, and its unsettled disputes.
    """
    sources = [*paths, output] if is_started(as_file_path(output)) else paths
    with combined(sources) as whole, closing(Checkpoint(output, whole.heading)) as checkpoint:
        checkpoint.absorb(whole)
        jobs = stored_jobs(whole)
        main = next(filter(checkpoint.count_units, jobs), jobs[0])
        return checkpoint.count_units(main), main.units, checkpoint.unsettled()


def stored_jobs(checkpoint: Checkpoint) -> list[Job]:
    """Every job that the checkpoint may have units of."""
    return jobs_of(checkpoint.plan, board_of(checkpoint))


def _text_of(board: Board) -> str:
    return json.dumps({"n": board.n, "queens": board.queens, "blocked": board.blocked})


def board_of(checkpoint: Checkpoint) -> Board:
    """The stored board, once it is certain that the stored plan can count it."""
    if checkpoint.plan not in PLANS or PLANS[checkpoint.plan].symmetry:
        raise checkpoint.error(f"has the plan {checkpoint.plan!r}, which needs a newer regine")
    try:
        board = countable(Board(**json.loads(checkpoint.puzzle)))
        if _text_of(board) == checkpoint.puzzle and board.n <= PLANS[checkpoint.plan].largest:
            return board
    except (ValueError, TypeError):
        pass
    raise checkpoint.error("is damaged: its puzzle has been altered")
