"""The checkpoints of boards: open, inspect and merge them."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeAlias

from regine.board import Board
from regine.counting.jobs import countable, jobs_of
from regine.counting.methods.choice import TOTAL_PLANS, Method, best_plan, method_of
from regine.counting.runs.checkpoint import Checkpoint, Heading
from regine.counting.runs.snapshot import snapshot
from regine.counting.runs.tally import Tally

FileName: TypeAlias = str | os.PathLike[str]


class Status(NamedTuple):
    board: Board
    plan: str
    tallies: list[Tally]
    """One for each of `jobs_of`."""


@contextmanager
def opened(path: FileName, board: Board, method: Method | None) -> Iterator[Checkpoint]:
    """The board's checkpoint, for a count to add to. One that exists keeps its plan."""
    with closing(Checkpoint(path, Heading(_text_of(board), best_plan(board, method)))) as file:
        require_match(file, board, method)
        yield file


def require_match(checkpoint: Checkpoint, board: Board, method: Method | None) -> None:
    if _board_of(checkpoint) != board:
        raise checkpoint.error(f"belongs to another puzzle: {checkpoint.puzzle[:100]}")
    if method not in (None, stored := method_of(checkpoint.plan)):
        advice = "leave the method out, or name another file"
        raise checkpoint.error(f"was started with the method {stored}, not {method}: {advice}")


def is_started(path: FileName) -> bool:
    return Path(path).exists() and Path(path).stat().st_size > 0


def status(path: FileName) -> Status:
    with snapshot(path) as checkpoint:
        return _status_of(checkpoint)


def merge(paths: Sequence[FileName], output: FileName) -> tuple[int, int]:
    """Add the checkpoints' units to `output`, all or none. Return its units done, and in all."""
    first, *others = [*paths, output] if is_started(output) else paths
    with snapshot(first) as merged:
        _, plan, (main, *_) = _status_of(merged)
        for path in others:
            with snapshot(path) as checkpoint:
                _status_of(checkpoint)
                merged.absorb(checkpoint)
        with closing(Checkpoint(output, merged.heading)) as checkpoint:
            checkpoint.absorb(merged)
            return checkpoint.count_units(plan), main.units


def _status_of(checkpoint: Checkpoint) -> Status:
    """It checks every seal."""
    board = _board_of(checkpoint)
    jobs = jobs_of(checkpoint.plan, board)
    checkpoint.require_only({job.plan for job in jobs})
    return Status(board, checkpoint.plan, [Tally(job, checkpoint) for job in jobs])


def _text_of(board: Board) -> str:
    return json.dumps({"n": board.n, "queens": board.queens, "blocked": board.blocked})


def _board_of(checkpoint: Checkpoint) -> Board:
    """The stored board, once it is certain that the stored plan can count it."""
    if checkpoint.plan not in TOTAL_PLANS:
        raise checkpoint.error(f"has the plan {checkpoint.plan!r}, which needs a newer regine")
    try:
        board = countable(Board(**json.loads(checkpoint.puzzle)), unique=False)
        best_plan(board, method_of(checkpoint.plan))
        if _text_of(board) == checkpoint.puzzle:
            return board
    except (ValueError, TypeError):
        pass
    raise checkpoint.error("is damaged: its puzzle has been altered")
