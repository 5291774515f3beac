"""Add up a board's units, through a runner and with an optional checkpoint."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from math import gcd
from typing import TYPE_CHECKING, TypeAlias

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.counting.methods.choice import best_plan, load_plan, subtotal
from regine.counting.methods.join.units import LARGEST_JOINED
from regine.counting.methods.rotation import HALF_TURN, QUARTER_TURN
from regine.counting.runs.runner import Runner
from regine.errors import SizeError

if TYPE_CHECKING:
    from regine.counting.runs.checkpoint import Checkpoint

Progress: TypeAlias = Callable[[int, int], object]

LARGEST_COUNTED = 10_000
MOST_FREE_ROWS = 64


@dataclass(frozen=True)
class Census:
    solutions: int
    classes: dict[int, int] | None  # How many classes there are of each size, if that was asked.

    @property
    def count(self) -> int:
        return self.solutions if self.classes is None else sum(self.classes.values())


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


def take_census(
    board: Board,
    runner: Runner,
    *,
    unique: bool,
    progress: Progress | None,
    path: str | os.PathLike[str] | None,
) -> Census:
    """Count the solutions and, with `unique`, their classes."""
    with _opened(path, board) as checkpoint:
        plan = best_plan(board) if checkpoint is None else checkpoint.plan
        solutions = _add_up(plan, board, runner, checkpoint, progress)
        if not unique:
            return Census(solutions, None)
        if board.n <= 1:
            return Census(solutions, {1: solutions})
        half, quarter = (
            _add_up(turn, board, runner, checkpoint) for turn in (HALF_TURN, QUARTER_TURN)
        )
    # No larger solution is its own reflection, so rotations alone make a class smaller than 8.
    return Census(
        solutions, {2: quarter // 2, 4: (half - quarter) // 4, 8: (solutions - half) // 8}
    )


def _opened(
    path: str | os.PathLike[str] | None, board: Board
) -> AbstractContextManager[Checkpoint | None]:
    if path is None:
        return nullcontext()
    from regine.counting.runs.checkpoint import Checkpoint

    return closing(Checkpoint(path, board, best_plan(board)))


class _Sum:
    """A sum over units that takes each unit once."""

    def __init__(self, units: int) -> None:
        self.units, self.done, self.total = units, 0, 0
        self._seen = bytearray(units // 8 + 1)

    def __contains__(self, unit: int) -> bool:
        return bool(self._seen[unit >> 3] >> (unit & 7) & 1)

    def add(self, unit: int, value: int) -> None:
        if unit not in self:
            self._seen[unit >> 3] |= 1 << (unit & 7)
            self.done += 1
            self.total += value

    def missing(self) -> Iterator[int]:
        """The units still to do, spread evenly so that their pace predicts the time left."""
        stride = round(self.units * 0.618)
        while gcd(stride, self.units) != 1:
            stride += 1
        spread = (i * stride % self.units for i in range(1, self.units + 1))
        return (unit for unit in spread if unit not in self)


def _add_up(
    plan: str,
    board: Board,
    runner: Runner,
    checkpoint: Checkpoint | None,
    progress: Progress | None = None,
) -> int:
    tally = _Sum(len(load_plan(plan, board)))
    if checkpoint is not None:
        for unit, value in checkpoint.subtotals(plan):
            tally.add(unit, value)

    def record(subtotals: dict[int, int]) -> None:
        if checkpoint is not None and subtotals:
            checkpoint.store(plan, subtotals)
        for unit, value in subtotals.items():
            tally.add(unit, value)
        if progress is not None:
            progress(tally.done, tally.units)

    record({})
    if tally.done < tally.units:
        runner.run(partial(subtotal, plan, board), tally.missing(), record)
    return tally.total
