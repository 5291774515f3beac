"""What there is to show of each board that the caller passed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from regine.board import Board, Square
from regine.errors import BoardError, PictureError, SizeError
from regine.rules.attacks import LINE_NUMBERS
from regine.solution import Solution

MOST_BOARDS = 1_000
MOST_ROWS = 1_000_000  # Of all the boards together.
MOST_ATTACK_LINES = 500  # More than a chequered board has. Past that, a dot plot is one blot.

Placement: TypeAlias = Board | Sequence[SupportsIndex]
Drawable: TypeAlias = Board | Iterable[SupportsIndex] | Iterable[Board | Iterable[SupportsIndex]]


class Diagram(NamedTuple):
    """One board. An attack runs from the first queen on a line to the last, joining every pair."""

    n: int
    queens: Sequence[Square] = ()
    given: Sequence[Square] = ()
    blocked: Sequence[Square] = ()
    attacks: Sequence[tuple[Square, Square]] = ()
    attacks_left_out: int = 0

    @property
    def found(self) -> list[Square]:
        """The queens that are not known to be given."""
        given = set(self.given)
        return [queen for queen in self.queens if queen not in given]


def of(boards: Drawable, given: Board | None) -> list[Diagram]:
    if not isinstance(given, Board | None):
        raise TypeError(f"given must be a Board, not {type(given).__name__}")
    return [_diagram(_as_board(placement), given) for placement in _within_limits(_each(boards))]


def size_of(placement: Placement) -> int:
    return placement.n if isinstance(placement, Board) else len(placement)


def _each(boards: Any) -> Iterator[Placement]:
    """Tell one board from many by the first item, which is all that an iterator allows."""
    if isinstance(boards, Board | Solution):
        return iter([boards])
    rest = _iterate(boards)
    first = list(islice(rest, 1))
    if not first:
        raise PictureError("there is no board to draw")
    if isinstance(first[0], Board | Iterable):
        return map(_placement, chain(first, rest))
    return iter([_placement(boards if isinstance(boards, Set) else chain(first, rest))])


def _placement(board: Any) -> Placement:
    if isinstance(board, Board | Solution):
        return board
    if isinstance(board, Set):
        raise TypeError("the columns of a board must be in order, not in a set")
    return list(islice(_iterate(board), MOST_ROWS + 1))


def _iterate(items: Any) -> Iterator[Any]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise TypeError(f"expected a Board or a sequence of columns, not {type(items).__name__}")
    return iter(items)


def _within_limits(placements: Iterator[Placement]) -> list[Placement]:
    accepted: list[Placement] = []
    rows = 0
    for placement in placements:
        accepted.append(placement)
        rows += size_of(placement)
        if len(accepted) > MOST_BOARDS:
            raise PictureError(f"too many boards: a picture holds at most {MOST_BOARDS:,}")
        if rows > MOST_ROWS:
            raise SizeError(f"too large to draw: a picture holds at most {MOST_ROWS:,} rows in all")
    return accepted


def _as_board(placement: Placement) -> Board:
    if isinstance(placement, Board):
        return placement
    return Board(len(placement), enumerate(placement))


def _diagram(board: Board, given: Board | None) -> Diagram:
    puzzle = given or Board(board.n)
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
