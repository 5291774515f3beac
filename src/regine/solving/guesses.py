"""How many guesses a puzzle takes. The definition in docs/puzzles.md must never change."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TypeAlias

from regine.board import LARGEST_GRID, Board, Puzzle, as_board
from regine.errors import AttackingQueensError, BoardError

MOST_SOLUTIONS = 100  # The search visits them all.

# For each free row and column, the set of its open squares: bit row * n + column is a square.
Lines: TypeAlias = tuple[int, ...]


def difficulty(board: Puzzle) -> int:
    """How many guesses a careful person needs: 0 where forced moves are enough.

    The person takes a free row or column with the fewest open squares, and follows up each of
    them in the same way. Each square but the last is a guess. Of lines that tie, the one that
    leads to the fewest guesses counts, so rotation and reflection change nothing.

    >>> import regine
    >>> regine.difficulty(regine.Board(4, queens=[(0, 1)]))
    0
    >>> regine.difficulty(regine.Board(4, queens=[(0, 0)]))
    1
    """
    board = as_board(board, LARGEST_GRID, "a difficulty")
    if board.count_conflicts():
        raise AttackingQueensError("the given queens attack each other, so there is no difficulty")
    if set(board.queens) & set(board.blocked):
        return 0
    lines = _free_lines(board)
    if len(list(islice(_solved(lines, board.n), MOST_SOLUTIONS + 1))) > MOST_SOLUTIONS:
        raise BoardError(f"a board with more than {MOST_SOLUTIONS} solutions has no difficulty")
    return _fewest_guesses(lines, board.n)


def _fewest_guesses(start: Lines, n: int) -> int:
    known: dict[Lines, int] = {}

    def guesses(lines: Lines) -> int:
        while (fewest := min(map(int.bit_count, lines), default=0)) == 1:
            lines = _with_queen(lines, min(lines, key=int.bit_count), n)
        if not fewest:
            return 0
        if lines not in known:
            best = None
            for line in (line for line in lines if line.bit_count() == fewest):
                total = fewest - 1
                for square in _squares(line):
                    if best is not None and total >= best:
                        break
                    total += guesses(_with_queen(lines, square, n))
                best = total if best is None else min(best, total)
            known[lines] = best or 0
        return known[lines]

    return guesses(start)


def _solved(lines: Lines, n: int) -> Iterator[None]:
    """One item for each solution."""
    if not lines:
        yield None
    for square in _squares(min(lines, key=int.bit_count, default=0)):
        yield from _solved(_with_queen(lines, square, n), n)


def _free_lines(board: Board) -> Lines:
    n = board.n
    rows = [((1 << n) - 1) << row * n for row in range(n)]
    first_column = sum(1 << row * n for row in range(n))
    lines = (*rows, *(first_column << column for column in range(n)))
    for queen in board.queen_numbers:
        lines = _with_queen(lines, 1 << queen, n)
    blocked = sum(1 << square for square in board.blocked_numbers)
    return tuple(line & ~blocked for line in lines)


def _with_queen(lines: Lines, square: int, n: int) -> Lines:
    safe = _safe_from(square.bit_length() - 1, n)
    return tuple([line & safe for line in lines if not line & square])


@cache
def _safe_from(queen: int, n: int) -> int:
    row, column = divmod(queen, n)
    safe = (1 << n * n) - 1
    for r in range(n):
        columns = range(n) if r == row else (column, column + r - row, column - r + row)
        safe -= sum(1 << c for c in columns if 0 <= c < n) << r * n
    return safe


def _squares(line: int) -> Iterator[int]:
    while line:
        yield (square := line & -line)
        line ^= square
