"""The FILE argument of check and draw, and the flags that override the reader's choices."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import reduce, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from regine.advice import FLAGS
from regine.board import Board
from regine.cli.console import note
from regine.errors import InputError
from regine.hints import Hints

if TYPE_CHECKING:
    from regine.reading import Reading

_READER_OPTIONS: list[Callable[[Any], Any]] = [
    click.option("--size", type=int, metavar="N", help="The size, where the input does not say."),
    click.option(
        "--input-format",
        metavar="FORM",
        help="The input's form: grid, columns, pairs, squares, fen or record.",
    ),
    click.option(
        "--input-base",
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
    click.option(
        "--pattern",
        metavar="TEXT",
        help='How a queen or a board is written, as "at ({row}, {column})" or "#{any}: {columns}".',
    ),
]


def reader_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that describe a text. The command gets them as `hints`."""

    @wraps(command)
    def with_hints(**options: Any) -> Any:
        names = "size", "input_base", "star", "axes", "queen_mark", "input_format", "pattern"
        return command(hints=Hints(*map(options.pop, names)), **options)

    return reduce(lambda inner, option: option(inner), reversed(_READER_OPTIONS), with_hints)


def read_file(file: str | None, hints: Hints) -> Reading:
    """The boards and the faults in a file, or on standard input."""
    return read_text(bytes_of(file), file, hints)


def bytes_of(file: str | None, most: int | None = None) -> bytes:
    """It is refused if it has more than the reader takes, or than `most` bytes."""
    from regine.reading.decoding import MOST_BYTES, too_long

    most, pieces = most or MOST_BYTES, list[bytes]()
    with naming(file), _opened(file) as stream:
        while not pieces or len(pieces[-1]) > MOST_BYTES:
            pieces.append(stream.read(MOST_BYTES + 1))
            if sum(map(len, pieces)) > most:
                raise too_long(most)
    return b"".join(pieces)


def read_text(text: bytes, file: str | None, hints: Hints) -> Reading:
    from regine.reading import read_all

    with naming(file):
        return read_all(text, hints)


def boards_of(reading: Reading, file: str | None, label: str = "") -> list[Board]:
    """Stop at the first fault, or else tell the reader's choices."""
    with naming(file):
        boards = reading.boards(FLAGS)
    for choice in reading.notes:
        note(label + choice.worded(FLAGS))
    return boards


def _opened(file: str | None) -> AbstractContextManager[BinaryIO]:
    if file not in (None, "-"):
        if Path(str(file)).is_dir():  # Windows would only say that permission is denied.
            raise InputError("this is a directory, not a file")
        return Path(str(file)).open("rb")
    if sys.stdin is None:
        raise InputError("standard input is closed")
    if file is None and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        note(f"reading boards from the keyboard; end with {keys}")
    return nullcontext(sys.stdin.buffer)


@contextmanager
def naming(file: str | None) -> Iterator[None]:
    """Put the file's name into an error about it, whose `__cause__` is then the bare error."""
    name = "" if file in (None, "-") else f"{file}: "
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}{error}") from error
    except OSError as error:
        raise InputError(f"{name}{error.strerror}") from InputError(error.strerror)
