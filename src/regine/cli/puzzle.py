"""The PUZZLE argument of list, count and solve."""

import os
import re
import reprlib
from collections.abc import Iterator
from typing import Any

import click

from regine.board import Board, Square, as_board
from regine.cli.console import note
from regine.cli.reading import Command, boards_of, read_file, reader_options
from regine.errors import BoardError, InputError, SizeError

_SIZE = re.compile(r"\s*([+-]?)0*([0-9]+)\s*")
_queens = click.option(
    "--queens", multiple=True, metavar="SQUARES", help='Add queens: "b4 d5" or "4,1 3,3".'
)
_blocked = click.option("--blocked", multiple=True, metavar="SQUARES", help="Block these squares.")


def square_options(command: Command) -> Command:
    """Add --queens and --blocked. Hand them to `with_squares`."""
    return _queens(_blocked(command))


def puzzle_arguments(command: Command) -> Command:
    """Add PUZZLE and the options that describe it. Hand them all to `read_puzzle`."""
    return click.argument("puzzle")(square_options(reader_options(command)))


def read_puzzle(largest: int, purpose: str, puzzle: str, **options: Any) -> Board:
    """The one board that the command line describes."""
    boards = read_puzzles(largest, purpose, puzzle, **options)
    if len(boards) > 1:
        source = "the input" if puzzle == "-" else puzzle
        raise BoardError(f"{source} holds {len(boards):,} boards, but a puzzle is one board")
    return boards[0]


def read_puzzles(
    largest: int,
    purpose: str,
    puzzle: str,
    queens: tuple[str, ...] = (),
    blocked: tuple[str, ...] = (),
    **options: Any,
) -> list[Board]:
    """The boards that a size or a file stands for, refused if one is larger than `largest`."""
    boards = _read_argument(puzzle, largest, purpose, options)
    if options.get("size") not in (None, boards[0].n):
        raise SizeError(f"the size is given twice, as {boards[0].n} and as {options['size']}")
    return [with_squares(board, queens, blocked, **options) for board in boards]


def is_size(argument: str) -> bool:
    return bool(_SIZE.fullmatch(argument))


def with_squares(
    board: Board, queens: tuple[str, ...], blocked: tuple[str, ...], **options: Any
) -> Board:
    """The board with the squares of --queens and --blocked added."""
    if not queens and not blocked:
        return board
    return Board(
        board.n,
        [*board.queens, *_read_squares("--queens", queens, board.n, options)],
        [*board.blocked, *_read_squares("--blocked", blocked, board.n, options)],
    )


def _read_argument(puzzle: str, largest: int, purpose: str, options: dict[str, Any]) -> list[Board]:
    if size := _SIZE.fullmatch(puzzle):
        n = int(size[1] + size[2][:20])  # Twenty digits are already past every limit.
        return [as_board(n, largest, purpose)]
    if puzzle != "-" and not os.path.lexists(puzzle):
        shown = repr(puzzle) if len(puzzle) < 200 else reprlib.repr(puzzle)
        raise SizeError(f"the size must be a whole number, not {shown}, and there is no such file")
    reading = read_file(puzzle, is_puzzle=True, **options)
    for board in boards_of(reading._replace(notes=[]), puzzle):  # A refusal comes without notes.
        as_board(board, largest, purpose)
    return boards_of(reading, puzzle)


def _read_squares(
    flag: str, texts: tuple[str, ...], n: int, options: dict[str, Any]
) -> Iterator[Square]:
    from regine.reading import Hints, read_all

    hints = Hints(n, options.get("first_number") or 0, axes=options.get("axes") or "row-column")
    for text in (text for text in texts if text.strip(" []")):
        try:
            reading = read_all(text, hints)
            boards = reading.boards()
        except InputError as error:
            raise BoardError(f"{flag}: {str(error).removeprefix('line 1: ')}") from None
        for remark in reading.notes:
            note(f"{flag}: {remark.removeprefix('line 1: ')}")
        yield from (square for board in boards for square in board.queens)
