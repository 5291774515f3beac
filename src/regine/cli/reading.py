"""The FILE argument of check and draw, and the flags that override the reader's choices."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

import click

from regine.board import Board
from regine.cli.console import note
from regine.errors import InputError

Command = TypeVar("Command", bound=Callable[..., Any])

_READER_OPTIONS = [
    click.option("--size", type=int, metavar="N", help="The size, where the input does not say."),
    click.option(
        "--input-base",
        "first_number",
        type=click.Choice([0, 1]),
        help="The number of the first row and column in the input.",
    ),
    click.option(
        "--axes",
        type=click.Choice(["row-column", "column-row", "x-y"]),
        help="The order in the input's pairs and lists; y counts up from the bottom.",
    ),
    click.option("--star", type=click.Choice(["queen", "blocked"]), help="What * is in a grid."),
    click.option("--queen-mark", metavar="MARK", help="What a queen looks like in a grid."),
]


def reader_options(command: Command) -> Command:
    for option in reversed(_READER_OPTIONS):
        command = option(command)
    return command


def board_arguments(command: Command) -> Command:
    """Add FILE and the options that describe it. Hand them all to `read_boards`."""
    return click.argument("file", required=False)(reader_options(command))


def read_boards(file: str | None, *, allow_none: bool = False, **options: Any) -> list[Board]:
    """Every board in the file or on standard input. The reader's choices become notes."""
    if file is None and sys.stdin and sys.stdin.isatty():
        note("reading boards from the keyboard; end with Ctrl-D")
    boards, choices = read_file(file or "-", allow_none=allow_none, **options)
    for choice in choices:
        note(choice)
    return boards


def read_file(
    file: str, *, first_number: Any, allow_none: bool = False, **options: Any
) -> tuple[list[Board], list[str]]:
    """The boards in a file, and the choices that the reader made."""
    from regine.reading.reader import MOST_BYTES, Hints, read

    hints = Hints(base=first_number, **options)
    if file == "-" and sys.stdin is None:
        raise InputError("standard input is closed")
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    try:
        return read(data, hints, allow_none=allow_none)
    except InputError as error:
        raise error if file == "-" else type(error)(f"{file}: {error}") from None
