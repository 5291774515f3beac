"""regine list"""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO

import click

from regine.board import Board
from regine.cli import options
from regine.cli.console import results
from regine.cli.extensions import note_misleading_name
from regine.cli.progress import ProgressDisplay
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments
from regine.listing import LARGEST_LISTED, batches, solutions
from regine.ranking import batches_from, sample
from regine.rules.backtracking import LARGEST_PLAIN
from regine.rules.symmetry import Symmetry
from regine.solution import Solution
from regine.writing.formats import Format, header, solution_text

if TYPE_CHECKING:
    from regine.listing.parts import Batch

CLASHES = {
    "--sample": ("--skip", "--limit", "--unique", "--symmetry"),
    "--skip": ("--unique", "--symmetry"),
    "--symmetry": ("--unique",),
}
NEEDS = {"--seed": (["--sample"], "nothing else is random")}


@click.command("list")
@options.unique
@options.symmetry
@click.option("--limit", type=click.IntRange(0), metavar="K", help="Stop after K solutions.")
@click.option("--skip", type=click.IntRange(0), metavar="K", help="Start after K solutions.")
@click.option(
    "--sample", "picks", type=click.IntRange(0), metavar="K", help="Pick K solutions at random."
)
@click.option("--seed", type=int, metavar="S", help="Make --sample repeatable.")
@options.form
@options.base
@options.threads
@options.output
@puzzle_arguments
def command(
    unique: bool,
    symmetry: Symmetry | None,
    limit: int | None,
    skip: int | None,
    picks: int | None,
    seed: int | None,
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
      regine list 18 --skip 100000000 --limit 5
      regine list 16 --sample 10 --seed 1
      regine list 12 --symmetry quarter-turn
      regine list 8 --queens "b4 d5"
    """
    given = {"--unique": unique, "--symmetry": symmetry, "--limit": limit, "--skip": skip}
    options.refuse_clashes(given | {"--sample": picks, "--seed": seed}, CLASHES, NEEDS)
    board, form = puzzle.board(LARGEST_LISTED, "listing"), form or "grid"
    limit = None if limit is None else min(limit, sys.maxsize)
    with results(output) as stream:
        if picks is None and limit != 0 and (skip or board.n > LARGEST_PLAIN):
            found = (
                _after_skipping(board, skip, threads)
                if skip
                else batches(board, unique=unique, threads=threads, symmetry=symmetry)
            )
            _write_batches(found, stream, board.n, form, base, (skip or 0) + 1, limit)
        elif picks is None:
            few = islice(solutions(board, unique=unique, symmetry=symmetry), limit)
            _write_solutions(few, stream, board.n, form, base)
        else:
            with closing(ProgressDisplay("sampling", "steps")) as display:
                picked = sample(board, picks, seed=seed, threads=threads, progress=display)
            _write_solutions(picked, stream, board.n, form, base)
    note_misleading_name(output, form)


def _after_skipping(board: Board, skip: int, threads: int | None) -> Generator["Batch", None, None]:
    """The skipping is over, and its bar gone, before anything is written."""
    with closing(ProgressDisplay("skipping", "solutions")) as display:
        found = batches_from(board, skip, threads, display)
        first = next(found)
    return (batch for part in ([first], found) for batch in part)


def _write_solutions(
    found: Iterable[Solution], stream: BinaryIO, n: int, form: Format, base: int
) -> None:
    stream.write(header(form, n).encode())
    for number, solution in enumerate(found, start=1):
        stream.write(solution_text(tuple(solution), form, base, number).encode())


def _write_batches(
    found: Generator["Batch", None, None],
    stream: BinaryIO,
    n: int,
    form: Format,
    base: int,
    first_number: int,
    limit: int | None,
) -> None:
    """The same text, by a kernel."""
    from regine.listing.formatting import Formatter

    stream.write(header(form, n).encode())
    formatter = Formatter(n, form, base, first_number)
    with closing(found):
        for batch in found:
            stream.writelines(formatter.text(batch[:limit]))
            stream.flush()
            if limit is not None and (limit := limit - len(batch)) <= 0:
                break
