"""The plan for heavily constrained boards: place a few more queens, then search the rest."""

from itertools import product
from math import prod

from regine.board import Board
from regine.rules.attacks import Square
from regine.rules.open_squares import open_squares

FEWEST_UNITS = 100


class CompletionPlan:
    """A unit is one choice of an open square in each of the rows that have the fewest."""

    name = "completion-1"

    def __init__(self, board: Board) -> None:
        choices: list[list[Square]] = []
        for row, columns in sorted(open_squares(board).items(), key=lambda item: len(item[1])):
            if prod(map(len, choices)) < FEWEST_UNITS:
                choices.append([(row, column) for column in columns])
        self._units = list(product(*choices))

    def __len__(self) -> int:
        return len(self._units)

    def __getitem__(self, unit: int) -> tuple[Square, ...]:
        return self._units[unit]
