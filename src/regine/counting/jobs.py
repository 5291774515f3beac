"""From a puzzle to the jobs that count it."""

from functools import partial

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.counting.methods.choice import METHODS, Method, load_plan, subtotal
from regine.counting.methods.join.units import LARGEST_JOINED
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN
from regine.counting.runs.job import Job
from regine.errors import InputError, SizeError

LARGEST_COUNTED = 10_000
MOST_FREE_ROWS = 64


def countable(puzzle: Puzzle, unique: bool) -> Board:
    """The puzzle's board, if it is within the limits of counting."""
    if not isinstance(puzzle, Board) or puzzle.is_plain:
        return as_board(puzzle, LARGEST_JOINED, "counting")
    board = as_board(puzzle, LARGEST_COUNTED, "counting completions")
    if unique:
        require_symmetric(board)
    if board.n - len({row for row, _ in board.queens}) > MOST_FREE_ROWS:
        raise SizeError(f"too many rows without a queen: the most for counting is {MOST_FREE_ROWS}")
    return board


def check_method(method: Method | None) -> None:
    if method not in (None, *METHODS):
        raise InputError(f"the method must be one of {', '.join(METHODS)}, not {method!r}")


def job_of(plan: str, board: Board) -> Job:
    return Job(plan, len(load_plan(plan, board)), partial(subtotal, plan, board))


def jobs_of(plan: str, board: Board, unique: bool = True) -> list[Job]:
    """The job for the solutions and, if their classes need them, those for the two turns."""
    turns = (HALF_TURN, QUARTER_TURN) if unique and board.is_plain and board.n > 1 else ()
    return [job_of(name, board) for name in (plan, *turns)]
