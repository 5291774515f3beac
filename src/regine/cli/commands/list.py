"""regine list"""

import sys

import click

from regine.cli import options
from regine.cli.console import results
from regine.cli.extensions import note_misleading_name
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments
from regine.listing import LARGEST_LISTED, write_solutions
from regine.writing.formats import Format


@click.command("list")
@options.unique
@click.option("--limit", type=click.IntRange(0), metavar="K", help="Stop after K solutions.")
@options.form
@options.base
@options.threads
@options.output
@puzzle_arguments
def command(
    unique: bool,
    limit: int | None,
    form: Format | None,
    base: int,
    threads: int | None,
    output: str | None,
    puzzle: PuzzleArgument,
) -> None:
    """Print every solution, in lexicographic order.

    PUZZLE is a size up to 64, a file with a board, or - for standard input.

    \b
    Examples:
      regine list 8
      regine list 8 --unique --format columns
      regine list 20 --limit 5 --format json
      regine list 8 --queens "b4 d5"
    """
    board = puzzle.board(LARGEST_LISTED, "listing")
    limit = None if limit is None else min(limit, sys.maxsize)
    with results(output) as stream:
        write_solutions(
            board,
            stream,
            unique=unique,
            form=form or "grid",
            base=base,
            limit=limit,
            threads=threads,
        )
    note_misleading_name(output, form or "grid")
