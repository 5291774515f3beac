"""regine count"""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from regine.board import LARGEST_BOARD
from regine.cli import options
from regine.cli.console import note, standard_output
from regine.cli.progress import ProgressDisplay, share_done
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments, size_range
from regine.counting.jobs import job_of
from regine.counting.methods.choice import DEVICES, METHODS, Device, Method
from regine.counting.methods.small_boards import WholePlan
from regine.counting.request import Request, countable
from regine.counting.runs.job import Runner
from regine.counting.runs.runner import on_cluster, on_threads
from regine.counting.runs.shards import WHOLE, Shard
from regine.counting.totals import Totals, take_totals
from regine.counting.workers import local_workers
from regine.errors import InputError
from regine.rules.symmetry import Symmetry

RANGE = "a range of sizes"
_LONG_COUNT = "--forecast", "--shard", "--audit", "--checkpoint"
CLASHES = {
    "--by-square": (
        *_LONG_COUNT,
        "--unique",
        "--symmetry",
        "--method",
        "--unit",
        "--scheduler",
        RANGE,
    ),
    "--symmetry": ("--unique", "--method", "--device gpu", "--forecast"),
    "--unit": (*_LONG_COUNT, "--unique", RANGE),
    "--forecast": ("--audit", "--scheduler"),
    "--threads": ("--scheduler",),
}


def _as_shard(text: str) -> Shard:
    numbers = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise ValueError(f"{text!r} is not I/K with I from 1 to K, such as 3/8")
    return Shard(int(numbers[1]), int(numbers[2]))


@click.command("count")
@options.unique
@options.symmetry
@click.option("--by-square", is_flag=True, help="Count the solutions with a queen on each square.")
@click.option("-o", "--output", metavar="PICTURE", help="With --by-square, draw a heat map.")
@options.threads
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each count.")
@click.option("--method", type=click.Choice(METHODS), help="How to count.  [default: the quickest]")
@click.option(
    "--device", type=click.Choice(DEVICES), default="cpu", help="gpu counts on every visible GPU."
)
@click.option("--forecast", is_flag=True, help="Estimate the time and memory instead of counting.")
@click.option("--checkpoint", metavar="FILE", help="Keep finished units in FILE; resume from it.")
@click.option("--shard", type=_as_shard, metavar="I/K", help="Do only part I of K, for merging.")
@click.option(
    "--audit",
    type=click.IntRange(1),
    metavar="K",
    help="Recompute K random units of the checkpoint.",
)
@click.option("--unit", type=click.IntRange(0), metavar="U", help="Print the subtotal of unit U.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at ADDRESS.")
@puzzle_arguments
def command(
    unique: bool,
    symmetry: Symmetry | None,
    by_square: bool,
    output: str | None,
    threads: int | None,
    as_json: bool,
    method: Method | None,
    device: Device,
    forecast: bool,
    checkpoint: str | None,
    shard: Shard | None,
    audit: int | None,
    unit: int | None,
    scheduler: str | None,
    puzzle: PuzzleArgument,
) -> None:
    """Count the solutions.

    PUZZLE is a size up to 32, a range of sizes A..B, a file of boards, or - for standard input.
    Several boards are counted in turn, and get a line each.

    \b
    Examples:
      regine count 18
      regine count 1..16 --unique
      regine count 8 --queens "b4 d5"
      regine count 20 --symmetry half-turn
      regine count 8 --by-square -o heat.svg
      regine count 22 --device gpu
      regine count 24 --forecast
      regine count 23 --checkpoint q23.db
      regine count 23 --checkpoint q23.db --audit 10
      regine count 24 --shard 3/8 --checkpoint part-3.db
    """
    sizes = size_range(puzzle.text, countable)
    given = {
        "--unique": unique,
        "--symmetry": symmetry,
        "--by-square": by_square,
        "--method": method,
        "--device gpu": device == "gpu",
        "--forecast": forecast,
        "--checkpoint": checkpoint,
        "--shard": shard,
        "--audit": audit,
        "--unit": unit,
        "--scheduler": scheduler,
        "--threads": threads,
        RANGE: bool(sizes),
    }
    options.refuse_clashes(given, CLASHES)
    if by_square:
        from regine.cli.squares import show_squares

        show_squares(puzzle, device, threads, as_json, output)
        return
    if output is not None:
        raise InputError("-o needs --by-square: it names the heat map")
    if audit and checkpoint is None:
        raise InputError("--audit needs --checkpoint: it recomputes stored units")
    if shard and checkpoint is None and not forecast:
        raise InputError("--shard needs --checkpoint: that file is the shard's result")
    if sizes and checkpoint is not None:
        raise InputError("a checkpoint holds one puzzle, not a range of sizes")
    arguments = [puzzle._replace(text=str(n)) for n in sizes] or [puzzle]
    boards = [
        countable(board)
        for argument in arguments
        for board in argument.boards(LARGEST_BOARD, "a board", as_a_set=True)
    ]
    if len(boards) > 1 and (checkpoint is not None or unit is not None):
        rule = "a checkpoint holds one puzzle" if unit is None else "--unit is for one puzzle"
        raise InputError(f"{rule}, but {puzzle.source} holds {len(boards):,} boards")
    requests = [
        Request(board, unique, method, device, threads, checkpoint, shard or WHOLE, symmetry)
        for board in boards
    ]
    show = partial(print, file=None if shard and not forecast else standard_output(), flush=True)

    if forecast:
        from regine.cli.forecast_report import forecast_text

        for request in requests:
            show(forecast_text(request, as_json))
        return
    if audit and not Path(str(checkpoint)).exists():
        note(f"there is no {checkpoint}: starting a new checkpoint, to be audited at the end")
    # They share one runner, and a count that is done whole would ask for a single thread.
    in_units = [request for request in requests if request.plan != WholePlan.name]
    with _runner(scheduler, (in_units or requests)[-1]) as runner:
        if unit is not None:
            show(_one_unit(requests[0], unit, runner, as_json))
            return
        for request in requests:
            # Audit first, so that days are not spent adding to a bad file; or last, if it is new.
            is_audited = _audit(request, audit, runner)
            with _resumable(request) as display:
                totals = take_totals(request, runner, display)
            if not is_audited:
                _audit(request, audit, runner)
            if shard:
                note(f"shard {shard.number}/{shard.parts} is done, and saved in {checkpoint}")
            elif as_json:
                show(_as_json(request, totals))
            else:
                show(*([request.board.n] if sizes else []), totals.count(unique))


@contextmanager
def _runner(scheduler: str | None, request: Request) -> Iterator[Runner]:
    if scheduler is None:
        with on_threads(local_workers(request).threads) as runner:
            yield runner
        return
    with suppress(ImportError):
        import_module("distributed")  # It sets its loggers' levels when it is imported.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # We report failures, in one line.
    with on_cluster(scheduler) as runner:
        yield runner


@contextmanager
def _resumable(request: Request) -> Iterator[ProgressDisplay]:
    """Show progress, and after an interruption say how far it came and how to go on."""
    with closing(ProgressDisplay(f"n = {request.board.n}")) as display:
        try:
            yield display
        except KeyboardInterrupt:
            reached = f" after {share_done(display.done, display.total)}" if display.total else ""
            advice = "--checkpoint FILE makes a count resumable"
            if (checkpoint := request.checkpoint) is not None:
                advice = f"{checkpoint} keeps the finished units: run the same command to resume"
            raise KeyboardInterrupt(f"interrupted{reached}; {advice}") from None


def _audit(request: Request, size: int | None, runner: Runner) -> bool:
    """Audit if that was asked for, and tell whether there was any unit to recompute."""
    if request.checkpoint is None or size is None:
        return False
    from regine.cli.audit import run_audit

    return run_audit(request, request.checkpoint, size, runner)


def _one_unit(request: Request, unit: int, runner: Runner, as_json: bool) -> str:
    job = job_of(request.turn_plan or request.plan, request.board, request.device)
    found: dict[int, int] = {}
    if unit >= job.units:
        numbering = f"has {job.units:,} for this board, numbered from 0"
        raise InputError(f"there is no unit {unit}: the plan {job.plan} {numbering}")
    runner.run(job.work, [unit], found.update)
    fields = {"n": request.board.n, "plan": job.plan, "unit": unit, "subtotal": found[unit]}
    return json.dumps(fields) if as_json else str(found[unit])


def _as_json(request: Request, totals: Totals) -> str:
    fields: dict[str, Any] = {"n": request.board.n, "count": totals.count(request.unique)}
    if request.unique:
        fields |= {"solutions": totals.solutions, "classes": totals.classes()}
    return json.dumps(fields)
