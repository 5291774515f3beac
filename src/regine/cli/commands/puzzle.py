"""regine puzzle: boards to complete, each with exactly one solution."""

import click

from regine.cli import options
from regine.cli.console import results
from regine.cli.extensions import note_misleading_name
from regine.errors import AnswerIsNo
from regine.solving.puzzles import puzzles


@click.command("puzzle")
@click.argument("n", type=int)
@click.option(
    "--limit", type=click.IntRange(0), default=1, metavar="K", help="Make K puzzles.  [default: 1]"
)
@click.option("--seed", type=int, metavar="S", help="The same puzzles for the same S.")
@options.output
def command(n: int, limit: int, seed: int | None, output: str | None) -> None:
    """Make puzzles that have exactly one solution.

    N is a size up to 64. The puzzles are all different, and each needs every one of its queens.
    The exit status is 1 if the size has fewer than were asked for.

    \b
    Examples:
      regine puzzle 8 --limit 6 --seed 1 -o puzzles.txt
      regine draw puzzles.txt -o sheet.svg
      regine draw puzzles.txt --answers -o key.svg
      regine check --all --puzzle puzzles.txt answers.txt
    """
    supply = puzzles(n, seed=seed)
    with results(output) as stream:
        for made in range(limit):
            if (puzzle := next(supply, None)) is None:
                raise AnswerIsNo(_why_no_more(n, made))
            stream.write(f"Puzzle {made + 1}\n{puzzle}\n\n".encode())
            stream.flush()
    note_misleading_name(output, "grid", has_formats=False)


def _why_no_more(n: int, made: int) -> str:
    if not made:
        return f"size {n} has no solution, and so no puzzle"
    return f"size {n} has no more puzzles than {made:,}: --limit {made} gives them all"
