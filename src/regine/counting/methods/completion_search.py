"""Count a unit of the completion plan with the solver's search."""

from regine.board import Board
from regine.counting.plan import Stop
from regine.rules.attacks import Square
from regine.solving.completions import count_completions, is_impossible


def count_unit(board: Board, unit: tuple[Square, ...], stop: Stop) -> int:
    if is_impossible(board):
        return 0
    total = 0
    for part in count_completions(Board(board.n, board.queens + unit, board.blocked)):
        total += part
        if stop.is_requested:
            break
    return total
