"""A part of a listing: the solutions that begin with the same queens."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Batch: TypeAlias = NDArray[np.int8]


class Part(NamedTuple):
    rows: tuple[int, ...]
    """For each row, a mask of its open squares, or of its queen."""

    free: tuple[int, ...]
    """The rows without a queen. Each has two open squares or more."""

    @classmethod
    def of(cls, rows: Iterable[int], free: Iterable[int] | None = None) -> Part | None:
        """Give a queen to each row that has one square left. None if some row has none."""
        masks = list(rows)
        left = list(range(len(masks)) if free is None else free)
        while forced := [row for row in left if masks[row].bit_count() < 2]:
            for row in forced:
                if not (queen := masks[row]):
                    return None
                left.remove(row)
                for other in left:
                    distance = abs(other - row)
                    masks[other] &= ~(queen | queen << distance | queen >> distance)
        return cls(tuple(masks), tuple(left))

    def split(self, row: int) -> Iterator[Part]:
        """The parts that have this row's queen on each of its squares, from left to right."""
        for column in _columns_in(self.rows[row]):
            masks = [*self.rows[:row], 1 << column, *self.rows[row + 1 :]]
            if part := Part.of(masks, self.free):
                yield part

    def shared_out(self, shares: int) -> list[Part]:
        """About so many parts, in no order, made by splitting on the rows with fewest squares."""
        waiting = deque([self])
        solved: list[Part] = []
        while waiting and len(waiting) + len(solved) < shares:
            part = waiting.popleft()
            if part.free:
                waiting += part.split(min(part.free, key=lambda row: part.rows[row].bit_count()))
            else:
                solved.append(part)
        return [*waiting, *solved]

    def free_columns(self) -> list[int]:
        taken = sum(self.rows) - sum(self.rows[row] for row in self.free)
        return _columns_in((1 << len(self.rows)) - 1 - taken)

    def is_open(self) -> NDArray[np.bool_]:
        """Whether each square of the board is open."""
        return as_squares([mask * (row in self.free) for row, mask in enumerate(self.rows)])

    def blank_batch(self, solutions: int) -> Batch:
        """Room for solutions, with the queens that they share in place."""
        columns = np.array([mask.bit_length() - 1 for mask in self.rows], np.int8)
        columns[list(self.free)] = 0
        return np.tile(columns, (solutions, 1))


def as_squares(rows: list[int]) -> NDArray[np.bool_]:
    masks = np.array(rows, np.uint64)
    return (masks[:, None] >> np.arange(len(masks), dtype=np.uint64) & 1).astype(np.bool_)


def _columns_in(mask: int) -> list[int]:
    return [column for column in range(mask.bit_length()) if mask >> column & 1]
