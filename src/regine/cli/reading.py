"""The FILE argument of check and draw, and the flags that override the reader's choices."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from regine.board import Board
from regine.cli.console import note
from regine.errors import InputError

if TYPE_CHECKING:
    from regine.reading import Reading

Command = TypeVar("Command", bound=Callable[..., Any])

_READER_OPTIONS = [
    click.option("--size", type=int, metavar="N", help="The size, where the input does not say."),
    click.option(
        "--input-format",
        "form",
        metavar="FORM",
        help="The input's form: grid, columns, pairs, squares, fen or record.",
    ),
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
    """Every board in the file or on standard input."""
    reading = read_file(file, **options)
    return [] if allow_none and not reading.entries else boards_of(reading, file)


def read_file(file: str | None, **options: Any) -> Reading:
    """The boards and the faults in a file, or on standard input."""
    from regine.reading import Hints, read_all
    from regine.reading.decoding import MOST_BYTES

    hints = Hints(base=options.pop("first_number", None), **options)
    with _naming(file), _opened(file) as stream:
        return read_all(stream.read(MOST_BYTES + 1), hints)


def boards_of(reading: Reading, file: str | None) -> list[Board]:
    """Stop at the first fault, or else tell the reader's choices."""
    with _naming(file):
        boards = reading.boards()
    for text in reading.notes:
        note(text)
    return boards


def _opened(file: str | None) -> AbstractContextManager[BinaryIO]:
    if file not in (None, "-"):
        return Path(str(file)).open("rb")
    if sys.stdin is None:
        raise InputError("standard input is closed")
    if file is None and sys.stdin.isatty():
        note("reading boards from the keyboard; end with Ctrl-D")
    return nullcontext(sys.stdin.buffer)


@contextmanager
def _naming(file: str | None) -> Iterator[None]:
    """Put the file's name into an error about it."""
    name = "" if file in (None, "-") else f"{file}: "
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}{error}") from None
    except OSError as error:
        raise InputError(f"{name}{error.strerror}") from None
