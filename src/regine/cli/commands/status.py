"""regine status"""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from regine.board import Board
from regine.cli import options
from regine.cli.audit import how_to_settle
from regine.cli.console import report
from regine.cli.durations import duration
from regine.cli.progress import share_done
from regine.counting.checkpoints import combined, is_started, stored_jobs
from regine.counting.runs.checkpoint import Checkpoint
from regine.counting.runs.history import Audit, RunRecord, as_ranges
from regine.counting.status import CheckpointStatus, status_of
from regine.counting.totals import FINDING_THE_FAULT
from regine.errors import AuditError, CheckpointError, InputError
from regine.support.text import printable


@click.command("status")
@options.checkpoints
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
@click.option("--subtotals", is_flag=True, help="Print every stored unit as CSV.")
def command(checkpoints: tuple[str, ...], as_json: bool, subtotals: bool) -> None:
    """Say what checkpoints hold, how much of their count is done, and how it was done.

    Several files, such as the shards of a count, are reported on together. It checks every seal
    and changes nothing. A count may be running on the files.

    \b
    Examples:
      regine status q23.db
      regine status part-*.db
      regine status q23.db --subtotals > q23.csv
    """
    if as_json and subtotals:
        raise InputError("--subtotals prints CSV, so it does not go with --json")
    # A shard that was killed at its start leaves an empty file.
    begun = [name for name in checkpoints if is_started(name) or not Path(name).is_file()]
    with combined(begun or checkpoints) as whole:
        found = status_of(whole)
        if subtotals:
            report([] if found.fault else _as_csv(whole))
        elif as_json:
            report([_as_json(found), "\n"])
        else:
            report(f"{name:<8}{printable(value)}\n" for name, value in _lines(found))
    if found.fault:
        name = checkpoints[0] if len(checkpoints) == 1 else "the whole of the files"
        raise CheckpointError(f"{name} gives {found.fault}: {FINDING_THE_FAULT}")
    if found.unsettled:
        raise AuditError(f"an audit has failed: {how_to_settle(found.unsettled)}")


def _as_csv(checkpoint: Checkpoint) -> Iterator[str]:
    yield "plan,unit,subtotal\n"
    for job in stored_jobs(checkpoint):
        for unit, subtotal in checkpoint.unchecked_subtotals(job):
            yield f"{job.plan},{unit},{subtotal}\n"


def _as_json(found: CheckpointStatus) -> str:
    fields = {"n": found.board.n} | found.holdings[0]._asdict()
    fields |= {
        "count": found.totals.solutions if found.totals else None,
        "agrees_with": found.agrees_with,
        "plans": [holding._asdict() for holding in found.holdings],
        **({"symmetric": found.symmetric} if found.symmetric else {}),
        "missing_shards": {parts: as_ranges(some) for parts, some in found.missing_shards.items()},
        "runs": [run._asdict() for run in found.runs],
        "audits": [audit._asdict() for audit in found.audits],
        "disputes": [dispute._asdict() for dispute in found.unsettled],
    }
    return json.dumps(fields)


def _lines(found: CheckpointStatus) -> Iterator[tuple[str, object]]:
    yield "puzzle", _in_words(found.board)
    for place, holding in enumerate(found.holdings):
        yield "plan", f"{holding.plan}, for --unique or --symmetry" if place else holding.plan
        yield "done", share_done(holding.done, holding.units)
    for parts, missing in found.missing_shards.items():
        if missing:
            yield "shards", f"of {parts}, these are missing or unfinished: {as_ranges(missing)}"
    if found.totals is None:
        for symmetry, total in found.symmetric.items():
            yield "turn", f"{total} with --symmetry {symmetry}"
        yield "count", "impossible" if found.fault else "unknown until every unit is done"
    else:
        yield "count", found.totals.solutions
        if found.totals.half_turn is not None:
            yield "unique", found.totals.count(unique=True)
        if found.agrees_with:
            yield "check", f"the count agrees with {found.agrees_with}"
    for dispute in found.unsettled:
        yield "dispute", dispute
    if not found.unsettled and any(audit.differing for audit in found.audits):
        yield "dispute", "every unit that failed an audit has been settled"
    for run in found.runs:
        audits = [audit for audit in found.audits if audit.run == run.id]
        yield "audit" if audits else "run", _run_in_words(run, audits)


def _run_in_words(run: RunRecord, audits: list[Audit]) -> str:
    when = f"{run.began} to {run.ended} ({duration(run.seconds)})"
    who = f"regine {run.version} on {run.hardware}"
    if not audits:
        shard = f" of shard {run.shard}/{run.shards}" if run.shards != 1 else ""
        return f"{when}, {who}: {run.units:,} unit{'s' * (run.units != 1)}{shard}"
    faults = [f"unit {audit.differing} of {audit.plan}" for audit in audits if audit.differing]
    outcome = f"failed for {' and '.join(faults)}" if faults else "passed"
    return f"{when}, {who}: {outcome}, after {'; '.join(map(str, audits))}"


def _in_words(board: Board) -> str:
    if board.is_plain:
        return f"n = {board.n}"
    return f"n = {board.n}, given queens: {len(board.queens)}, blocked: {len(board.blocked)}"
