"""The PUZZLE argument of list, count and solve."""

import os
import re
import reprlib
from collections.abc import Iterator
from typing import Any

import click

from regine.board import Board, Square, as_board
from regine.cli.console import note
from regine.cli.reading import Command, read_file, reader_options
from regine.errors import BoardError, InputError, SizeError

_queens = click.option(
    "--queens", multiple=True, metavar="SQUARES", help='Add queens: "b4 d5" or "4,1 3,3".'
)
_blocked = click.option("--blocked", multiple=True, metavar="SQUARES", help="Block these squares.")


def puzzle_arguments(command: Command) -> Command:
    """Add PUZZLE and the options that describe it. Hand them all to `read_puzzle`."""
    return click.argument("puzzle")(_queens(_blocked(reader_options(command))))


def read_puzzle(
    largest: int,
    purpose: str,
    puzzle: str,
    queens: tuple[str, ...] = (),
    blocked: tuple[str, ...] = (),
    **options: Any,
) -> Board:
    """The board that the command line describes, refused if it is larger than `largest`."""
    given, choices = _read_argument(puzzle, options)
    board = as_board(given, largest, purpose)
    if options.get("size") not in (None, board.n):
        raise SizeError(f"the size is given twice, as {board.n} and as {options['size']}")
    if queens or blocked:
        board = Board(
            board.n,
            [*board.queens, *_read_squares("--queens", queens, board.n, options, choices)],
            [*board.blocked, *_read_squares("--blocked", blocked, board.n, options, choices)],
        )
    for choice in choices:
        note(choice)
    return board


def _read_argument(puzzle: str, options: dict[str, Any]) -> tuple[int | Board, list[str]]:
    if size := re.fullmatch(r"\s*([+-]?)0*([0-9]+)\s*", puzzle):
        return int(size[1] + size[2][:20]), []  # Twenty digits are already past every limit.
    if puzzle != "-" and not os.path.lexists(puzzle):
        shown = repr(puzzle) if len(puzzle) < 200 else reprlib.repr(puzzle)
        raise SizeError(f"the size must be a whole number, not {shown}, and there is no such file")
    boards, choices = read_file(puzzle, is_puzzle=True, **options)
    if len(boards) > 1:
        source = "the input" if puzzle == "-" else puzzle
        raise BoardError(f"{source} holds {len(boards):,} boards, but a puzzle is one board")
    return boards[0], choices


def _read_squares(
    flag: str, texts: tuple[str, ...], n: int, options: dict[str, Any], choices: list[str]
) -> Iterator[Square]:
    """The squares in a flag's values. The reader's choices are added to `choices`."""
    from regine.reading.reader import Hints, read

    hints = Hints(n, options.get("first_number") or 0, axes=options.get("axes") or "row-column")
    for text in filter(str.strip, texts):
        try:
            boards, made = read(text, hints)
        except InputError as error:
            raise BoardError(f"{flag}: {str(error).removeprefix('line 1: ')}") from None
        choices += (f"{flag}: {choice.removeprefix('line 1: ')}" for choice in made)
        yield from (square for board in boards for square in board.queens)
