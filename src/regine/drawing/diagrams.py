"""What there is to show of each board."""

from collections.abc import Sequence
from typing import NamedTuple

from regine.board import Board
from regine.drawing.arguments import Drawable, Given, as_boards, puzzles_of
from regine.errors import BoardError
from regine.rules.attacks import LINE_NUMBERS, Square

MOST_ATTACK_LINES = 500  # More than a chequered board has. Past that, a dot plot is one blot.


class Diagram(NamedTuple):
    """One board. An attack runs from the first queen on a line to the last, joining every pair."""

    n: int
    queens: Sequence[Square] = ()
    given: Sequence[Square] = ()
    blocked: Sequence[Square] = ()
    attacks: Sequence[tuple[Square, Square]] = ()
    attacks_left_out: int = 0
    remark: str = ""

    @property
    def found(self) -> list[Square]:
        """The queens that are not known to be given."""
        given = set(self.given)
        return [queen for queen in self.queens if queen not in given]


def of(drawable: Drawable, given: Given) -> list[Diagram]:
    boards = as_boards(drawable)
    return list(map(diagram, boards, puzzles_of(boards, given)))


def diagram(board: Board, puzzle: Board) -> Diagram:
    if puzzle.n != board.n:
        raise BoardError(f"the given board has size {puzzle.n}, but the one to draw has {board.n}")
    if puzzle.queens and (missing := set(puzzle.queens) - set(board.queens)):
        raise BoardError(f"the board to draw lacks the given queen on {min(missing)}")
    blocked = sorted({*board.blocked, *puzzle.blocked})
    attacks = _attacks(board.queens) if board.conflicts(limit=1) else []
    shown = attacks[:MOST_ATTACK_LINES]
    return Diagram(board.n, board.queens, puzzle.queens, blocked, shown, len(attacks) - len(shown))


def _attacks(queens: Sequence[Square]) -> list[tuple[Square, Square]]:
    attacks = []
    for line_of in LINE_NUMBERS.values():
        first = {line_of(*queen): queen for queen in reversed(queens)}
        last = {line_of(*queen): queen for queen in queens}
        attacks += [(first[line], last[line]) for line in first if first[line] != last[line]]
    return sorted(attacks)
