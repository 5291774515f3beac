"""Lay a board out as four quadrants, each turned so that its corner is at the top left."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regine.board import Board
from regine.compiled.lanes import Words
from regine.counting.methods.join.quadrants import Placements, Quadrant, list_placements
from regine.counting.methods.join.units import Family
from regine.rules.open_squares import open_columns


class Corner(NamedTuple):
    family: Family
    is_south: bool
    is_east: bool

    @property
    def height(self) -> int:
        return self.family.narrow if self.is_south else self.family.wide

    @property
    def width(self) -> int:
        return self.family.narrow if self.is_east else self.family.wide

    @property
    def has_middle_pair(self) -> bool:
        """Whether the middle column and the middle row can join this quadrant, together."""
        return self.family.has_middle_pair and not self.is_east

    def placements(self, west_rows: list[int], north_columns: list[int], stop: Words) -> Placements:
        """A list for each set of rows that the west takes, grouped by the north's columns.

        An eastern quadrant gets the other rows, and a southern one the other columns.
        """
        every_row = (1 << self.height) - 1
        every_column = (1 << self.width + self.has_middle_pair) - 1
        row_sets = [rows ^ every_row * self.is_east for rows in west_rows]
        column_sets = [columns ^ every_column * self.is_south for columns in north_columns]
        group_of = np.zeros(every_column + 1, np.int64)
        group_of[column_sets] = range(len(column_sets))
        quadrant = Quadrant(_open_columns(self), _square_words(self), group_of)
        shape = len(row_sets), len(column_sets)
        return list_placements(quadrant, self._searches(row_sets), shape, stop)

    def _searches(self, row_sets: list[int]) -> Words:
        """Case 0 has no middle pair. In case r + 1, row r holds the middle column's queen."""
        searches = [(i, 0, rows) for i, rows in enumerate(row_sets)]
        if self.has_middle_pair:
            middle_row = 1 << self.height
            for i, rows in enumerate(row_sets):
                searches += [
                    (i, r + 1, rows | middle_row) for r in range(self.height) if rows >> r & 1
                ]
        return np.array(searches, np.int64)

    def board_lines(self) -> tuple[list[int], list[int]]:
        """The board's numbers for the rows and the columns, from this corner to the middle."""
        n = self.family.board.n
        forwards = list(range((n + 1) // 2))
        backwards = [n - 1 - line for line in forwards]
        return backwards if self.is_south else forwards, backwards if self.is_east else forwards


@lru_cache(maxsize=8)
def _open_columns(corner: Corner) -> Words:
    board, (rows, columns) = corner.family.board, corner.board_lines()
    masks = open_columns(board)
    cases = [[sum((masks[r] >> columns[i] & 1) << i for i in range(corner.width)) for r in rows]]
    if corner.has_middle_pair:
        cases += [_beside_middle_queen(row, board.n) for row in range(corner.height)]
    return np.array(cases, np.int64)


def _beside_middle_queen(row: int, n: int) -> list[int]:
    middle = n // 2
    masks = open_columns(Board(n, [(row, middle)]))[: middle + 1]
    masks[middle] &= (1 << row) - 1  # The middle row's queen is further from the centre.
    return [mask & (2 << middle) - 1 for mask in masks]


@lru_cache(maxsize=8)
def _square_words(corner: Corner) -> Words:
    n, (rows, columns) = corner.family.board.n, corner.board_lines()
    return np.array([[_word(row, column, n) for column in columns] for row in rows], np.int64)


def _word(row: int, column: int, n: int) -> int:
    """A bit for each of the square's two diagonals that is long enough to leave its quadrant."""
    reach = (n - 1) // 2
    offsets = enumerate([row - column, row + column - (n - 1)])
    return sum(1 << 2 * (offset + reach) + kind for kind, offset in offsets if abs(offset) <= reach)
