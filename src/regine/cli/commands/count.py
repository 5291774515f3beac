"""regine count"""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import click

from regine.board import LARGEST_BOARD
from regine.cli import options
from regine.cli.console import note, report, standard_output
from regine.cli.progress import ProgressDisplay, share_done
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments, size_range
from regine.counting.jobs import DEVICES, METHODS, Device, Method
from regine.counting.request import Request, countable
from regine.counting.runs.job import Runner
from regine.counting.runs.runner import on_cluster, on_threads
from regine.counting.runs.shards import WHOLE, Shard
from regine.counting.totals import Totals, take_totals
from regine.errors import InputError
from regine.rules.symmetry import Symmetry
from regine.support.files import replacing

RANGE = "a range of sizes"
_REQUESTED = "unique", "symmetry", "method", "device", "threads", "checkpoint"
_LONG_COUNT = "--forecast", "--shard", "--audit", "--checkpoint"
_WHAT_TO_COUNT = "--unique", "--symmetry", "--method", "--unit"
# `Request` has the rules that hold in Python too.
CLASHES = {
    "--by-square": (*_LONG_COUNT, *_WHAT_TO_COUNT, "--scheduler", RANGE),
    "--symmetry": ("--unique", "--method", "--device gpu", "--forecast"),
    "--unit": (*_LONG_COUNT, "--unique", RANGE),
    "--forecast": ("--audit", "--scheduler"),
    "--threads": ("--scheduler",),
}
NEEDS = {  # A flag, those of which it needs one, and why it needs the first.
    "-o": (["--by-square"], "it names the heat map"),
    "--audit": (["--checkpoint"], "it recomputes stored units"),
    "--shard": (["--checkpoint", "--forecast"], "that file is the shard's result"),
}


class Flags(NamedTuple):
    unique: bool
    symmetry: Symmetry | None
    by_square: bool
    output: str | None
    threads: int | None
    json: bool
    method: Method | None
    device: Device
    forecast: bool
    checkpoint: str | None
    shard: Shard | None
    audit: int | None
    unit: int | None
    scheduler: str | None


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
@click.option("--json", is_flag=True, help="Print a JSON object for each count.")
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
def command(puzzle: PuzzleArgument, **values: Any) -> None:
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
    flags, sizes = Flags(**values), size_range(puzzle.text, countable)
    named = {f"--{name.replace('_', '-')}": value for name, value in values.items()}
    named |= {"-o": flags.output, "--device gpu": flags.device == "gpu", RANGE: bool(sizes)}
    options.refuse_clashes(named, CLASHES, NEEDS)
    if flags.by_square:
        _by_square(puzzle, flags)
    elif flags.forecast:
        _forecast(_requests(puzzle, sizes, flags), flags)
    elif flags.unit is not None:
        _one_unit(_requests(puzzle, sizes, flags)[0], flags.unit, flags)
    else:
        _count(_requests(puzzle, sizes, flags), flags, shows_sizes=bool(sizes))


def _requests(puzzle: PuzzleArgument, sizes: range, flags: Flags) -> list[Request]:
    boards = [
        countable(board)
        for argument in [puzzle._replace(text=str(n)) for n in sizes] or [puzzle]
        for board in argument.boards(LARGEST_BOARD, "a board", as_a_set=True)
    ]
    if (sizes or boards[1:]) and (flags.checkpoint, flags.unit) != (None, None):
        rule = "a checkpoint holds" if flags.unit is None else "--unit is for"
        found = f"not {RANGE}" if sizes else f"but {puzzle.source} holds {len(boards):,} boards"
        raise InputError(f"{rule} one puzzle, {found}")
    how = {name: getattr(flags, name) for name in _REQUESTED}
    return [Request(board, shard=flags.shard or WHOLE, **how) for board in boards]


def _by_square(puzzle: PuzzleArgument, flags: Flags) -> None:
    from regine.counting.squares import square_counts
    from regine.drawing import write_picture
    from regine.drawing.arguments import picture_extension
    from regine.drawing.heat import heat_map

    extension = "" if flags.output is None else picture_extension(flags.output)
    board = puzzle.board(LARGEST_BOARD, "a board")
    # The file is opened first, so that a long count does not end in a bad name.
    with nullcontext() if flags.output is None else replacing(flags.output) as stream:
        with closing(ProgressDisplay(f"n = {board.n}", "steps")) as shown:
            table = square_counts(board, device=flags.device, threads=flags.threads, progress=shown)
        if flags.json:
            report([json.dumps({"n": board.n, "squares": table}), "\n"])
        else:
            width = len(str(max(map(max, table), default=0)))
            report(" ".join(f"{value:{width}}" for value in row) + "\n" for row in table)
        if stream is not None:
            write_picture(heat_map(board, table), stream, extension)


def _forecast(requests: list[Request], flags: Flags) -> None:
    from regine.cli.forecast_report import forecast_text

    stream = standard_output()
    for request in requests:
        print(forecast_text(request, flags.json), file=stream, flush=True)


def _one_unit(request: Request, unit: int, flags: Flags) -> None:
    stream, job, found = standard_output(), request.jobs(request.plan)[0], dict[int, int]()
    if unit >= job.units:
        numbering = f"has {job.units:,} for this board, numbered from 0"
        raise InputError(f"there is no unit {unit}: the plan {job.plan} {numbering}")
    with _runner(flags.scheduler, request) as runner:
        runner.run(job.work, [unit], found.update)
    fields = {"n": request.board.n, "plan": job.plan, "unit": unit, "subtotal": found[unit]}
    print(json.dumps(fields) if flags.json else found[unit], file=stream, flush=True)


def _count(requests: list[Request], flags: Flags, shows_sizes: bool) -> None:
    stream = None if flags.shard else standard_output()
    if flags.audit and not Path(str(flags.checkpoint)).exists():
        note(f"there is no {flags.checkpoint}: starting a new checkpoint, to be audited at the end")
    with _runner(flags.scheduler, max(requests, key=lambda request: request.board.n)) as runner:
        for request in requests:
            # Audit first, so that days are not spent adding to a bad file; or last, if it is new.
            is_audited = _audit(request, flags.audit, runner)
            with _resumable(request) as display:
                totals = take_totals(request, runner, display)
            if not is_audited:
                _audit(request, flags.audit, runner)
            if shard := flags.shard:
                note(f"shard {shard.number}/{shard.parts} is done, and saved in {flags.checkpoint}")
            elif flags.json:
                print(_as_json(request, totals), file=stream, flush=True)
            else:
                size = [request.board.n] if shows_sizes else []
                print(*size, totals.count(flags.unique), file=stream, flush=True)


@contextmanager
def _runner(scheduler: str | None, request: Request) -> Iterator[Runner]:
    if scheduler is None:
        with on_threads(request.local_threads()) as runner:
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


def _as_json(request: Request, totals: Totals) -> str:
    fields: dict[str, Any] = {"n": request.board.n, "count": totals.count(request.unique)}
    if request.unique:
        fields |= {"solutions": totals.solutions, "classes": totals.classes()}
    return json.dumps(fields)
