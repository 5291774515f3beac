"""`regine solve`: one solution of a size or a board."""

import click

from regine.board import LARGEST_BOARD, Board
from regine.cli import options
from regine.cli.console import results
from regine.cli.extensions import note_misleading_name
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments
from regine.errors import AnswerIsNo, AttackingQueensError
from regine.solving import solve
from regine.writing.formats import Format
from regine.writing.streaming import check_writable, solution_pieces

LARGEST_DEFAULT_GRID = 64


@click.command("solve")
@puzzle_arguments
@click.option("--random", is_flag=True, help="A varied solution, though not a uniformly drawn one.")
@click.option("--seed", type=int, metavar="S", help="Like --random, but the same for the same S.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long.")
@options.form
@options.base
@options.output
def command(
    random: bool,
    seed: int | None,
    timeout: float | None,
    form: Format | None,
    base: int,
    output: str | None,
    puzzle: PuzzleArgument,
) -> None:
    """Find one solution, or prove that there is none.

    PUZZLE is a size, a file with a board, or - for standard input. The solution is written as a
    grid up to size 64, and as columns above. The exit status is 1 if there is none, and 3 if the
    timeout came first.

    \b
    Examples:
      regine solve 8
      regine solve 1000000 --random --seed 7 -o million.txt
      regine solve 8 --queens "b4 d5" --blocked a1
      regine solve board.txt --timeout 10
    """
    board = puzzle.board(LARGEST_BOARD, "solving")
    form = form or ("grid" if board.n <= LARGEST_DEFAULT_GRID else "columns")
    check_writable(board.n, form)
    with results(output) as stream:  # Opened first: a bad path must not cost a long search.
        try:
            solution = solve(board, random=random, seed=seed, timeout=timeout)
        except AttackingQueensError as error:
            raise AnswerIsNo(error) from None
        if solution is None:
            raise AnswerIsNo(_why_none(board))
        stream.writelines(solution_pieces(solution, form, base))
    note_misleading_name(output, form)


def _why_none(board: Board) -> str:
    if board.is_plain:
        return f"none: size {board.n} has no solution"
    for square in sorted(set(board.queens).intersection(board.blocked)):
        return f"none: the given queen on {square} stands on a blocked square"
    return "none: it is proved impossible to complete this board"
