"""The fewest-options search in plain Python, for boards that take less time than loading Numba."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from regine.board import Board
from regine.rules.attacks import Square
from regine.rules.open_squares import open_squares
from regine.solving.strategies import WRONG_ANSWER, Status, Strategy


def search_small(board: Board, rng: Random | None) -> Strategy:
    if set(board.queens) & set(board.blocked):
        yield Status.IMPOSSIBLE
    squares = [(row, column) for row, columns in open_squares(board).items() for column in columns]
    if rng:
        rng.shuffle(squares)
    for queens in _placements(list(board.queens), squares, board.n):
        if len(queens) == board.n:
            yield _verified(queens, board)
        yield Status.UNDECIDED
    yield Status.IMPOSSIBLE


def _verified(queens: list[Square], board: Board) -> tuple[int, ...]:
    placed = Board(board.n, queens)
    if placed.conflicts() or len(placed.queens) != board.n or set(queens) & set(board.blocked):
        raise RuntimeError(WRONG_ANSWER)
    return tuple(column for _, column in placed.queens)


def _placements(queens: list[Square], squares: list[Square], n: int) -> Iterator[list[Square]]:
    """Every placement that the search visits, the complete ones among them."""
    yield queens
    for queen in _scarcest_line(squares, n - len(queens)):
        yield from _placements([*queens, queen], _safe_from(queen, squares), n)


def _scarcest_line(squares: list[Square], free_rows: int) -> list[Square]:
    lines = defaultdict(list)
    for row, column in squares:
        lines["row", row].append((row, column))
        lines["column", column].append((row, column))
    if len(lines) < 2 * free_rows:
        return []
    return min(lines.values(), key=len, default=[])


def _safe_from(queen: Square, squares: list[Square]) -> list[Square]:
    row, column = queen
    return [
        (r, c) for r, c in squares if r != row and c != column and abs(r - row) != abs(c - column)
    ]
