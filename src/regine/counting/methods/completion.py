"""Count a heavily constrained board: place a few more queens, then search the rest."""

from itertools import product
from math import prod

from regine.board import Board
from regine.counting.plan import Stop
from regine.rules.attacks import Square
from regine.rules.open_squares import open_squares

FEWEST_UNITS = 100


def completion_units(board: Board) -> list[tuple[Square, ...]]:
    """A unit is one choice of an open square in each of the rows that have the fewest."""
    choices: list[list[Square]] = []
    for row, columns in sorted(open_squares(board).items(), key=lambda item: len(item[1])):
        if prod(map(len, choices)) < FEWEST_UNITS:
            choices.append([(row, column) for column in columns])
    return list(product(*choices))


def count_unit(board: Board, unit: tuple[Square, ...], stop: Stop) -> int:
    from regine.solving.completions import count_completions, is_impossible

    if is_impossible(board):  # The answer is cached, so a process asks once for all its units.
        return 0
    return sum(stop.ending(count_completions(Board(board.n, board.queens + unit, board.blocked))))
