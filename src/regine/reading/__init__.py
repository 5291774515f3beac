"""Boards from text."""

import logging
import re
from typing import Literal, NamedTuple

from regine.board import Board
from regine.errors import NotationError
from regine.reading import reader
from regine.reading.context import Axes, Hints

__all__ = ["Fault", "Found", "Hints", "Reading", "read", "read_all"]


class Found(NamedTuple):
    line: int
    board: Board
    restates: bool = False


class Fault(NamedTuple):
    line: int
    cause: str
    kind: str = "unreadable"

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class Reading(NamedTuple):
    entries: list[Found | Fault]
    notes: list[str]

    def boards(self) -> list[Board]:
        for entry in self.entries:
            if isinstance(entry, Fault):
                raise NotationError(str(entry))
        if not self.entries:
            raise NotationError("there is no board in the input")
        return [entry.board for entry in self.entries if isinstance(entry, Found)]


def read_all(text: str | bytes, hints: Hints | None = None) -> Reading:
    try:
        boards, notes = reader.read(text, hints or Hints(), allow_none=True)
    except NotationError as error:
        if not (fault := re.fullmatch(r"line ([0-9]+): (.*)", str(error))):
            raise
        return Reading([Fault(int(fault[1]), fault[2])], [])
    return Reading([Found(1, board) for board in boards], notes)


def read(
    text: str | bytes,
    *,
    form: str | None = None,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: Literal["queen", "blocked"] | None = None,
    axes: Axes | None = None,
    queen_mark: str | None = None,
) -> list[Board]:
    """Every board in a text.

    >>> [board.n for board in read("1 3 0 2")]
    [4]
    """
    reading = read_all(text, Hints(size, base, star, axes, queen_mark, form))
    for note in reading.notes:
        logging.getLogger("regine").info("%s", note)
    return reading.boards()
