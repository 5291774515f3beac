"""Backtracking over solutions that a rotation leaves unchanged: each queen brings her images."""

from collections.abc import Generator
from itertools import product
from typing import Any

import numpy as np

from regine.board import Board
from regine.compiled.bits import lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel, record_type
from regine.compiled.lanes import Words
from regine.compiled.trials import trial
from regine.listing.parts import Batch
from regine.rules.backtracking import plain_solutions
from regine.rules.open_squares import open_columns
from regine.rules.symmetry import is_unchanged

# The lines that hold a queen, and what is left to try in the first empty row.
LEVEL = record_type("rows", "columns", "diagonals", "antidiagonals", "untried")
STEPS = 1 << 20  # Then Python has a turn, and can be interrupted.
BATCH_SIZE = 1 << 14


@trial(__name__)
def _prepare_kernels() -> bool:
    def agrees(board: Board, quarters: int) -> bool:
        found = [tuple(row) for batch in symmetric_batches(board, quarters) for row in batch]
        return found == [one for one in plain_solutions(board) if is_unchanged(one, quarters)]

    boards = [*map(Board, (4, 5, 9)), Board(10, blocked=[(2, 3)])]
    return all(agrees(board, quarters) for board in boards for quarters in (1, 2))


def symmetric_batches(board: Board, quarters: int, first_row: int = -1) -> Generator[Batch]:
    """For n from 2, in order, with the first queen in the mask. Some batches are empty."""
    _prepare_kernels()
    n, is_open = board.n, _open_with_images(board, quarters)
    if not is_open.all() or (n % 2 and not is_open[n // 2] >> n // 2 & 1):
        return
    stack, placed, depth = np.zeros(n, LEVEL), np.full(n, n // 2, np.int8), 0
    stack[0]["untried"] = is_open[0] & first_row
    while depth >= 0:
        found = np.empty((BATCH_SIZE, n), np.int8)
        total, depth = search(quarters, is_open, stack, depth, placed, found)
        yield found[:total].copy()


def _open_with_images(board: Board, quarters: int) -> Words:
    """For each row, a mask of the squares that are open, and whose images are too."""
    masks, last = open_columns(board), board.n - 1
    kept = list(masks)
    for row, column in product(range(board.n), repeat=2):
        turned = [(column, last - row), (last - column, row)] if quarters == 1 else []
        if not all(masks[r] >> c & 1 for r, c in [(last - row, last - column), *turned]):
            kept[row] &= ~(1 << column)
    return np.array(kept, np.int64)


@kernel
def search(
    quarters: int, is_open: Words, stack: Any, depth: int, placed: Batch, found: Batch
) -> tuple[int, int]:
    """Go on from `depth`. Return how many were found, and the new depth: -1 at the end."""
    n = len(is_open)
    if n % 2:  # The centre is the only square that is its own image.
        place(stack[0], n // 2, n // 2, n)
    total = 0
    for _ in range(STEPS):
        if depth < 0 or total == len(found):
            break
        level, below = stack[unsigned(depth)], stack[unsigned(depth + 1)]
        if level.untried == 0:
            depth -= 1
            continue
        row, column = lowest_bit(~level.rows), lowest_bit(level.untried)
        level.untried &= level.untried - 1
        below.rows, below.columns = level.rows, level.columns
        below.diagonals, below.antidiagonals = level.diagonals, level.antidiagonals
        if not place_with_images(below, row, column, n, quarters):
            continue
        note_with_images(placed, row, column, quarters)
        if below.rows == (1 << n) - 1:
            for row in range(n):
                found[total, row] = placed[row]
            total += 1
            continue
        row = lowest_bit(~below.rows)
        attacked = below.columns | below.diagonals >> n - 1 - row | below.antidiagonals >> row
        below.untried = is_open[unsigned(row)] & ~attacked
        depth += 1
    return total, depth


@inlined
def note_with_images(columns: Batch, row: int, column: int, quarters: int) -> None:
    last = len(columns) - 1
    columns[unsigned(row)], columns[unsigned(last - row)] = column, last - column
    if quarters == 1:
        columns[unsigned(column)], columns[unsigned(last - column)] = last - row, row


@inlined
def place_with_images(level: Any, row: int, column: int, n: int, quarters: int) -> bool:
    last = n - 1
    is_safe: bool = place(level, row, column, n) & place(level, last - row, last - column, n)
    if quarters == 1:
        is_safe &= place(level, column, last - row, n) & place(level, last - column, row, n)
    return is_safe


@inlined
def place(level: Any, row: int, column: int, n: int) -> bool:
    """Add a queen, and tell whether all four of her lines were free."""
    diagonal, antidiagonal = 1 << column - row + n - 1, 1 << row + column
    clashes = level.rows & 1 << row | level.columns & 1 << column
    clashes |= level.diagonals & diagonal | level.antidiagonals & antidiagonal
    level.rows |= 1 << row
    level.columns |= 1 << column
    level.diagonals |= diagonal
    level.antidiagonals |= antidiagonal
    return not clashes
