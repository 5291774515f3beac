"""Backtracking over solutions that a rotation leaves unchanged: each queen brings her images."""

from typing import Any

import numpy as np

from regine.compiled.bits import is_raised, lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel, record_type
from regine.compiled.lanes import Words
from regine.compiled.trials import trial
from regine.counting.methods.rotation import Unchanged, plain_count_unchanged
from regine.counting.plan import Stop

# The lines that hold a queen, and what is left to try in the first empty row.
LEVEL = record_type("rows", "columns", "diagonals", "antidiagonals", "untried")


@trial(__name__)
def _prepare_kernels() -> bool:
    sizes, turns = (4, 5, 9, 10), (1, 2)
    units = [Unchanged(n, turn, column) for n in sizes for turn in turns for column in range(n)]
    return all(count_unchanged(unit, Stop()) == plain_count_unchanged(unit) for unit in units)


def count_unchanged(unit: Unchanged, stop: Stop) -> int:
    _prepare_kernels()
    return search(*unit, np.zeros(unit.n, LEVEL), np.frombuffer(stop.flag, np.int64))


@kernel
def search(n: int, quarters: int, first_column: int, stack: Any, stop: Words) -> int:
    every_line = (1 << n) - 1
    if n % 2:  # The centre is the only square that is its own image.
        place(stack[0], n // 2, n // 2, n)
    stack[0].untried = 1 << first_column
    depth = total = 0
    while depth >= 0 and not is_raised(stop):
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
        if below.rows == every_line:
            total += 1
            continue
        row = lowest_bit(~below.rows)
        attacked = below.columns | below.diagonals >> n - 1 - row | below.antidiagonals >> row
        below.untried = every_line & ~attacked
        depth += 1
    return total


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
