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
    done, units, count = found.holdings[0]
    heading = {"n": found.board.n, "plan": found.plan}
    return json.dumps(heading | {"done": done, "units": units, "count": count})


def _as_text(found: Status) -> str:
    main, *turns = found.holdings
    lines = {
        "puzzle": _in_words(found.board),
        "plan": found.plan,
        "done": share_done(main.done, main.units),
        "count": "unknown until every unit is done" if main.total is None else main.total,
    }
    totals = [holding.total for holding in found.holdings if holding.total is not None]
    if turns and len(totals) == len(found.holdings):
        lines["unique"] = Census.of(totals, unique=True).count
    elif done := sum(turn.done for turn in turns):
        lines["turns"] = f"{share_done(done, sum(turn.units for turn in turns))}, for --unique"
    return "\n".join(f"{name:<8}{value}" for name, value in lines.items())


def _in_words(board: Board) -> str:
    if board.is_plain:
        return f"n = {board.n}"
    return f"n = {board.n}, given queens: {len(board.queens)}, blocked: {len(board.blocked)}"
