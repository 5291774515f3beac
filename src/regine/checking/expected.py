"""The solutions that a program's output is marked against."""

from functools import lru_cache
from typing import Literal, TypeAlias

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.counting import count
from regine.errors import SizeError
from regine.listing import LARGEST_LISTED
from regine.rules.open_squares import open_squares
from regine.solving import solve

Expect: TypeAlias = Literal["all", "one", "count"]  # What a program should print.

LARGEST_COUNTED = 18
LARGEST_MARKED = 15  # A larger board passes if it has no more open squares than this one.


def markable(puzzle: Puzzle, unique: bool, purpose: str = "check --all") -> Board:
    """Refuse a puzzle that may have more solutions than an output can hold."""
    board = _no_more_open_than(LARGEST_MARKED, puzzle, purpose)
    if unique:
        require_symmetric(board)
    return board


def require_countable(puzzle: Puzzle) -> Board:
    return _no_more_open_than(LARGEST_COUNTED, puzzle, "grading a count")


def _no_more_open_than(size: int, puzzle: Puzzle, purpose: str) -> Board:
    is_plain = not isinstance(puzzle, Board) or puzzle.is_plain
    board = as_board(puzzle, size if is_plain else LARGEST_LISTED, purpose)
    if (room := sum(map(len, open_squares(board).values()))) > size**2:
        raise SizeError(
            f"the puzzle has {room:,} open squares: the most for {purpose} is {size**2}"
        )
    return board


@lru_cache(maxsize=1000)
def has_solution(puzzle: Board) -> bool:
    return not puzzle.count_conflicts() and solve(puzzle) is not None


@lru_cache(maxsize=1000)  # A whole class is marked against the same puzzles.
def how_many(puzzle: Board, unique: bool) -> int:
    return count(puzzle, unique=unique)


def room_for_output(puzzle: Board) -> int:
    """Bytes for every solution in a wide frame, and for plenty of tracing."""
    return 2_000_000 + 10 * puzzle.n**2 * how_many(puzzle, False)
