"""regine merge"""

import click

from regine.cli import options
from regine.cli.audit import how_to_settle
from regine.cli.console import note
from regine.cli.progress import share_done
from regine.counting.checkpoints import merge


@click.command("merge")
@options.checkpoints
@click.option("-o", "--output", metavar="CHECKPOINT", required=True, help="The file to add to.")
def command(checkpoints: tuple[str, ...], output: str) -> None:
    """Join checkpoints of one puzzle and plan, such as the shards of a count.

    The output may be one of the inputs. If it exists, it keeps its units. Units that are in two
    files must agree; after any error, every file is as it was.

    \b
    Examples:
      regine merge part-*.db -o q24.db
      regine count 24 --checkpoint q24.db      does any missing units, and prints the count
    """
    done, units, unsettled = merge(checkpoints, output)
    note(f"{output} holds {share_done(done, units)}")
    if unsettled:
        note(f"an audit has failed: {how_to_settle(unsettled)}")
