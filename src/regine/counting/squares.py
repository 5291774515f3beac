"""How many solutions have a queen on each square."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from typing import Literal

from regine.board import Board, Puzzle, as_board
from regine.counting import count
from regine.errors import KernelError
from regine.listing import LARGEST_LISTED, batches, before_the_mirror
from regine.rules.attacks import Square
from regine.rules.open_squares import open_squares

LISTED_PER_COUNT = 3_000_000  # To list so many solutions costs about as much as one more count.
STEPS_PER_COUNT = 100


def square_counts(
    puzzle: Puzzle,
    *,
    device: Literal["cpu", "gpu"] = "cpu",
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[list[int]]:
    """For each row and column, the number of solutions with a queen there.

    `progress(done, total)` is called with numbers of steps.

    >>> import regine
    >>> regine.square_counts(8)[0]
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    from regine.counting.request import countable

    board = as_board(countable(puzzle), LARGEST_LISTED, "counting by square")
    table, groups = [[0] * board.n for _ in range(board.n)], _alike_squares(board)
    steps, report = STEPS_PER_COUNT * (len(groups) + 1), progress or (lambda done, total: None)

    def counted(part: Board, step: int) -> int:
        def advance(done: int, units: int) -> None:
            report(STEPS_PER_COUNT * step + STEPS_PER_COUNT * done // max(units, 1), steps)

        return count(part, device=device, threads=threads, progress=advance)

    if not (total := counted(board, 0)):
        return table
    if device == "cpu" and total <= LISTED_PER_COUNT * len(groups):
        table = _by_listing(board, total, threads, lambda share: report(int(share * steps), steps))
    else:
        for row, column in board.queens:
            table[row][column] = total
        for step, squares in enumerate(groups, start=1):
            found = counted(Board(board.n, [*board.queens, squares[0]], board.blocked), step)
            for row, column in squares:
                table[row][column] = found
    if any(sum(line) != total for line in [*table, *zip(*table, strict=True)]):
        raise KernelError(f"the squares of a line do not add up to {total}: please report this")
    return table


def _alike_squares(board: Board) -> list[list[Square]]:
    """The open squares, in groups with one count: on a plain board, a square and its images."""
    groups, last = defaultdict(list), board.n - 1
    for row, columns in open_squares(board).items():
        for column in columns:
            near, far = sorted([min(row, last - row), min(column, last - column)])
            groups[(near, far) if board.is_plain else (row, column)].append((row, column))
    return list(groups.values())


def _by_listing(
    board: Board, total: int, threads: int | None, report: Callable[[float], object]
) -> list[list[int]]:
    import numpy as np

    table = np.zeros((board.n, board.n), np.int64)
    left = needed = before_the_mirror(board, total)
    with closing(batches(board, threads=threads)) as found:
        while left:
            batch = next(found)[:left]
            for row, columns in enumerate(batch.T):
                table[row] += np.bincount(columns, minlength=board.n)
            left -= len(batch)
            report(1 - left / needed)
    return list((table + table[:, ::-1] if needed < total else table).tolist())
