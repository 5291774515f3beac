"""regine explore: write the page that shows backtracking step by step."""

import click

from regine.cli.console import results
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments
from regine.explore import LARGEST, PROGRAMS, page


@click.command("explore")
@click.option("-o", "--output", metavar="PAGE.html", required=True, help="The page to write.")
@click.option(
    "--program",
    type=click.Choice(PROGRAMS),
    default="python",
    help="Play search(row), cercaPosizione or postavi_kraljicu.  [default: python]",
)
@puzzle_arguments
def command(output: str, program: str, puzzle: PuzzleArgument) -> None:
    """Write a web page that shows backtracking step by step, and lets you try.

    PUZZLE is a size from 1 to 10, a file with a board, or - for standard input. Given queens and
    blocked squares need the default program. The page is one file and works offline.

    \b
    Examples:
      regine explore 4 -o four.html      short enough to follow to the end
      regine explore 4 --program regina -o regina.html
      regine explore 8 --queens "b4 d5" -o nauck.html
    """
    board = puzzle.board(LARGEST, "exploring")
    with results(output) as stream:
        stream.write(page(board, program).encode())
