"""regine status"""

import json

import click

from regine.board import Board
from regine.cli.console import report
from regine.cli.progress import share_done
from regine.counting.census import Census
from regine.counting.stored import Status, status


@click.command("status")
@click.argument("checkpoint")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
def command(checkpoint: str, as_json: bool) -> None:
    """Say what a checkpoint holds, and how much of its count is done.

    It checks every seal and changes nothing. A count may be running on the file.

    \b
    Examples:
      regine status q23.db
      regine status q23.db --json
    """
    found = status(checkpoint)
    report([_as_json(found) if as_json else _as_text(found), "\n"])


def _as_json(found: Status) -> str:
    tally = found.tallies[0]
    count = tally.total if tally.is_complete else None
    fields = {"n": found.board.n, "plan": found.plan, "done": tally.done, "units": tally.units}
    return json.dumps(fields | {"count": count})


def _as_text(found: Status) -> str:
    tally, *turns = found.tallies
    lines = {
        "puzzle": _in_words(found.board),
        "plan": found.plan,
        "done": share_done(tally.done, tally.units),
        "count": tally.total if tally.is_complete else "unknown until every unit is done",
    }
    if turns and all(each.is_complete for each in found.tallies):
        lines["unique"] = Census.of([each.total for each in found.tallies], unique=True).count
    elif done := sum(turn.done for turn in turns):
        lines["turns"] = f"{share_done(done, sum(turn.units for turn in turns))}, for --unique"
    return "\n".join(f"{name:<8}{value}" for name, value in lines.items())


def _in_words(board: Board) -> str:
    if board.is_plain:
        return f"n = {board.n}"
    return f"n = {board.n}, given queens: {len(board.queens)}, blocked: {len(board.blocked)}"
