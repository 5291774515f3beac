"""`regine solve`: one solution of a size, or of each board in a file."""

from collections.abc import Callable
from typing import BinaryIO

import click

from regine.board import LARGEST_BOARD, Board
from regine.cli import options
from regine.cli.console import note, results
from regine.cli.extensions import note_misleading_name
from regine.cli.puzzle import PuzzleArgument, puzzle_arguments
from regine.errors import AnswerIsNo, AttackingQueensError, SizeError
from regine.rows import NO_QUEEN
from regine.solution import Solution
from regine.solving import solve
from regine.writing.formats import Format, header, solution_text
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

    PUZZLE is a size, a file of boards, or - for standard input. The solution is written as a
    grid up to size 64, and as columns above. The exit status is 1 if there is none, and 3 if the
    timeout came first.

    Several boards are solved in turn, each with the whole timeout. An empty board
    takes the place of one that is not solved.

    \b
    Examples:
      regine solve 8
      regine solve 1000000 --random --seed 7 -o million.txt
      regine solve 8 --queens "b4 d5" --blocked a1
      regine solve board.txt --timeout 10
    """
    boards = puzzle.boards(LARGEST_BOARD, "solving", as_a_set=True)
    largest = max(board.n for board in boards)
    form = form or ("grid" if largest <= LARGEST_DEFAULT_GRID else "columns")
    check_writable(largest, form)
    if form == "csv" and any(board.n != largest for board in boards):
        raise SizeError("a CSV has one header, so its boards must have one size")

    def solved(board: Board) -> Solution:
        try:
            solution = solve(board, random=random, seed=seed, timeout=timeout)
        except AttackingQueensError as error:
            raise AnswerIsNo(error) from None
        if solution is None:
            raise AnswerIsNo(_why_none(board))
        return solution

    failure = None
    with results(output) as stream:  # Opened first: a bad path must not cost a long search.
        if len(boards) == 1:
            stream.writelines(solution_pieces(solved(boards[0]), form, base))
        else:
            failure = _answer_each(boards, solved, stream, form, base)
    note_misleading_name(output, form)
    if failure:
        raise failure


def _answer_each(
    boards: list[Board],
    solved: Callable[[Board], Solution],
    stream: BinaryIO,
    form: Format,
    base: int,
) -> Exception | None:
    """Returns what the command must end with, since raising it would discard the answers."""
    impossible = undecided = 0
    for number, board in enumerate(boards, 1):
        try:
            text = solution_text(solved(board), form, base, number)
        except (AnswerIsNo, TimeoutError) as reason:
            note(f"board {number}: {reason}")
            impossible += isinstance(reason, AnswerIsNo)
            undecided += isinstance(reason, TimeoutError)
            text = _placeholder(board.n, form, number)
        stream.write(((header(form, board.n) if number == 1 else "") + text).encode())
        stream.flush()
    summary = f"solved {len(boards) - impossible - undecided:,} of {len(boards):,} boards"
    if undecided:
        return TimeoutError(f"{summary}, and left {undecided:,} undecided")
    return AnswerIsNo(summary) if impossible else None


def _placeholder(n: int, form: Format, number: int) -> str:
    """An empty board, which keeps the later answers in step with their puzzles."""
    match form:
        case "grid":
            return f"Unsolved {number}\n" + (" ".join("-" * n) + "\n") * n + "\n"
        case "fen":
            return "/".join([str(n)] * n) + "\n"
        case "squares":  # A list of no squares would not tell the size.
            return solution_text([NO_QUEEN] * n, "columns")
        case _:
            return solution_text([NO_QUEEN] * n, form)


def _why_none(board: Board) -> str:
    if board.is_plain:
        return f"none: size {board.n} has no solution"
    for square in sorted(set(board.queens).intersection(board.blocked)):
        return f"none: the given queen on {square} stands on a blocked square"
    return "none: it is proved impossible to complete this board"
