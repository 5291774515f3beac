"""What `draw` accepts, and the limits of a picture."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeAlias

from regine.board import Board
from regine.errors import BoardError, PictureError, SizeError
from regine.rows import Array, Frame, board_of_columns, each_row, is_row
from regine.solution import Solution

MOST_BOARDS = 1_000
MOST_ROWS = 1_000_000  # Of all the boards together.

Placement: TypeAlias = Board | Sequence[SupportsIndex]
Several: TypeAlias = Frame | Iterable[Board | Iterable[SupportsIndex | None] | Array | Frame]
Drawable: TypeAlias = Board | Iterable[SupportsIndex | None] | Several
Given: TypeAlias = Board | Several | None
Labels: TypeAlias = Literal[0, 1, "chess"]
LABELS: dict[str, Labels] = {"0": 0, "1": 1, "chess": "chess"}


def picture_extension(path: str | os.PathLike[str]) -> str:
    extension = Path(path).suffix.lower()
    if extension not in (".svg", ".png"):
        raise PictureError(f"a picture's name must end in .svg or .png, not {os.fspath(path)!r}")
    return extension


def as_labels(labels: object) -> Labels:
    """Compares by text, so that "1" is accepted and True is not."""
    if str(labels) not in LABELS:
        raise PictureError(f"labels must be 0, 1 or 'chess', not {labels!r}")
    return LABELS[str(labels)]


def as_boards(boards: Drawable) -> list[Board]:
    return [_as_board(placement) for placement in _within_limits(_each(boards))]


def is_puzzle(board: Board) -> bool:
    """Whether a board's queens are givens, if nobody says. With an attack, it is an attempt."""
    return len(board.queen_numbers) < board.n and not board.conflicts(limit=1)


def puzzles_of(boards: Sequence[Board], given: Given) -> list[Board]:
    """The puzzle that each board completes."""
    if given is None:
        return [board if is_puzzle(board) else Board(board.n) for board in boards]
    if isinstance(given, Board):
        return [given] * len(boards)
    items: Iterable[Any]
    items = islice(each_row(given), len(boards) + 1) if isinstance(given, Iterable) else [given]
    puzzles = [board_of_columns(item) if is_row(item) else item for item in items]
    for puzzle in puzzles:
        if not isinstance(puzzle, Board):
            kind = type(puzzle).__name__
            raise TypeError(f"given must be a Board, or one for each board, not {kind}")
    if len(puzzles) != len(boards):
        too = "many" if len(puzzles) > len(boards) else "few"
        raise BoardError(f"given has too {too} puzzles: it needs {len(boards):,}, one a board")
    return puzzles


def size_of(placement: Placement) -> int:
    return placement.n if isinstance(placement, Board) else len(placement)


def _each(boards: Any) -> Iterator[Placement]:
    """Tell one board from many by the first item, which is all that an iterator allows."""
    if isinstance(boards, Board | Solution):
        return iter([boards])
    rest = each_row(_iterable(boards))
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
    return list(islice(_iterable(board), MOST_ROWS + 1))


def _iterable(items: object) -> Iterable[Any]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise TypeError(f"expected a Board or a sequence of columns, not {type(items).__name__}")
    return items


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
    return placement if isinstance(placement, Board) else board_of_columns(placement)
