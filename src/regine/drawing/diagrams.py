"""What there is to show of each board."""

from collections.abc import Sequence
from typing import NamedTuple

from regine.board import Board
from regine.drawing.arguments import Drawable, Given, as_boards, puzzles_of
from regine.errors import BoardError
from regine.rules.attacks import LINE_NUMBERS, Square

MOST_ATTACK_LINES = 500  # More than a chequered board has. Past that, a dot plot is one blot.
MOST_RINGED = 100  # Attacking pairs, and queens on blocked squares.


class Diagram(NamedTuple):
    """One board. An attack runs from the first queen on a line to the last, joining every pair."""

    n: int
    queens: Sequence[Square] = ()
    given: Sequence[Square] = ()
    blocked: Sequence[Square] = ()
    attacks: Sequence[tuple[Square, Square]] = ()
    attacks_left_out: int = 0
    pairs: Sequence[tuple[Square, Square]] = ()  # The first of `pair_count` attacking pairs.
    pair_count: int = 0
    on_blocked: Sequence[Square] = ()
    remark: str = ""

    @property
    def has_faults(self) -> bool:
        return bool(self.pairs or self.on_blocked)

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
    blocked = {*board.blocked, *puzzle.blocked}
    pairs = [(first, second) for first, second, _ in board.conflicts(limit=MOST_RINGED)]
    attacks = _attacks(board.queens) if pairs else []
    return Diagram(
        board.n,
        board.queens,
        puzzle.queens,
        sorted(blocked),
        attacks=attacks[:MOST_ATTACK_LINES],
        attacks_left_out=max(0, len(attacks) - MOST_ATTACK_LINES),
        pairs=pairs,
        pair_count=board.count_conflicts() if pairs else 0,
        on_blocked=sorted(blocked.intersection(board.queens)) if blocked else [],
    )


def _attacks(queens: Sequence[Square]) -> list[tuple[Square, Square]]:
    attacks = []
    for line_of in LINE_NUMBERS.values():
        first = {line_of(*queen): queen for queen in reversed(queens)}
        last = {line_of(*queen): queen for queen in queens}
        attacks += [(first[line], last[line]) for line in first if first[line] != last[line]]
    return sorted(attacks)
