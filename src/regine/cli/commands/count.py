"""regine count"""

import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Any

import click

from regine.board import LARGEST_BOARD, Board
from regine.cli import options
from regine.cli.console import note, standard_output
from regine.cli.progress import ProgressBar
from regine.cli.puzzle import puzzle_arguments, read_puzzle
from regine.counting.census import Census, countable, take_census
from regine.counting.runs.runner import Runner
from regine.errors import AnswerIsNo, AuditError, InputError, SizeError


@click.command("count")
@options.unique
@options.threads
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each size.")
@click.option("--checkpoint", metavar="FILE", help="Keep finished units in FILE; resume from it.")
@click.option(
    "--audit",
    type=click.IntRange(1),
    metavar="K",
    help="Recompute K random units of the checkpoint.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at ADDRESS.")
@puzzle_arguments
def command(
    unique: bool,
    threads: int | None,
    as_json: bool,
    checkpoint: str | None,
    audit: int | None,
    scheduler: str | None,
    **puzzle: Any,
) -> None:
    """Count the solutions.

    PUZZLE is a size up to 32, a range of sizes A..B, a file with a board, or - for standard input.

    \b
    Examples:
      regine count 18
      regine count 1..16 --unique
      regine count 8 --queens "b4 d5"
      regine count 23 --checkpoint q23.db
      regine count 23 --checkpoint q23.db --audit 10
    """
    sizes = _size_range(puzzle["puzzle"])
    if audit and checkpoint is None:
        raise InputError("--audit needs --checkpoint: it recomputes stored units")
    if sizes and checkpoint is not None:
        raise InputError("a checkpoint holds one puzzle, not a range of sizes")
    arguments = [puzzle | {"puzzle": str(n)} for n in sizes] or [puzzle]
    boards = [countable(read_puzzle(LARGEST_BOARD, "a board", **one), unique) for one in arguments]

    output = standard_output()  # If it is closed, say so before the count.
    with _resumable(checkpoint), _runner(scheduler, threads) as runner:
        for board in boards:
            # Audit first, so that days are not spent adding to a bad file; or last, if it is new.
            is_audited = _audit(board, checkpoint, audit, runner)
            with closing(ProgressBar(f"n = {board.n}")) as bar:
                census = take_census(board, runner, unique=unique, progress=bar, path=checkpoint)
            if not is_audited:
                _audit(board, checkpoint, audit, runner)
            label = f"{board.n} " if sizes else ""
            line = _as_json(board, census) if as_json else f"{label}{census.count}"
            print(line, file=output, flush=True)


def _size_range(puzzle: str) -> range:
    """The sizes that A..B stands for; none if the puzzle is something else."""
    bounds = re.fullmatch(r"([0-9]{1,20})\.\.([0-9]{1,20})", puzzle)
    if not bounds:
        return range(0)
    first, last = int(bounds[1]), countable(int(bounds[2]), unique=False).n
    if first > last:
        raise SizeError(f"the range {puzzle} is empty: put the smaller size first")
    return range(first, last + 1)


def _runner(scheduler: str | None, threads: int | None) -> AbstractContextManager[Runner]:
    if scheduler is None:
        return Runner.on(None, threads)
    if threads is not None:
        raise InputError("--threads does not go with --scheduler: each worker sets its own")
    from regine.counting.runs.cluster import on_cluster

    return on_cluster(scheduler)


@contextmanager
def _resumable(checkpoint: str | None) -> Iterator[None]:
    """Say how to go on after an interruption."""
    try:
        yield
    except KeyboardInterrupt:
        if checkpoint is None:
            raise KeyboardInterrupt(
                "interrupted; --checkpoint FILE makes a count resumable"
            ) from None
        saved = f"the finished units are saved in {checkpoint}"
        raise KeyboardInterrupt(f"interrupted; {saved}: run the same command to resume") from None


def _audit(board: Board, checkpoint: str | None, size: int | None, runner: Runner) -> bool:
    """Audit if that was asked for, and tell whether there was any unit to recompute."""
    if checkpoint is None or size is None:
        return False
    from regine.counting.runs.audit import audit

    try:
        with closing(ProgressBar("audit")) as bar:
            units = audit(board, checkpoint, size, runner, bar)
    except AuditError as disagreement:
        raise AnswerIsNo(f"the audit failed: {disagreement}") from None
    if units:
        note(f"the audit passed: {units:,} recomputed, all as stored")
    return units > 0


def _as_json(board: Board, census: Census) -> str:
    fields: dict[str, Any] = {"n": board.n, "count": census.count}
    if census.classes is not None:
        fields |= {"solutions": census.solutions, "classes": census.classes}
    return json.dumps(fields)
