"""The lines that forms read, and the boards and faults that they make of them."""

import csv
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, pairwise, zip_longest
from typing import Any, Literal, NamedTuple

from regine.advice import NO_OPTIONS, Advice, Options
from regine.board import Board
from regine.errors import NotationError
from regine.reading.words import is_integer, words_of
from regine.support.text import quoted

FaultKind = Literal["cut short", "not square", "off the board", "wrong size", "crash", "unreadable"]


class Role(Enum):
    """What the text says of a board's squares."""

    UNSTATED = auto()  # They are taken for queens.
    QUEENS = auto()  # By a key, by the mark Q, or by a flag.
    BLOCKED = auto()  # By a key, with no field of queens beside it.


class Found(NamedTuple):
    line: int
    board: Board
    form: str = ""
    role: Role = Role.UNSTATED


class Fault(NamedTuple):
    """One board, or what looks like part of one, that cannot be read."""

    line: int
    cause: str
    kind: FaultKind = "unreadable"
    is_sure: bool = False  # Whether it is surely no board in a form that the reader does not know.
    form: str = ""  # The form whose shape it has.
    advice: Advice | None = None
    may_be_blocked: bool = False  # Whether the doubt is only if these squares are queens.

    def explained(self, options: Options) -> str:
        return self.cause + (self.advice.worded(options) if self.advice else "")

    def worded(self, options: Options = NO_OPTIONS) -> str:
        return f"line {self.line}: {self.explained(options)}"


class Kind(Enum):
    PROSE = auto()
    RULE = auto()  # Part of a frame, a divider, or a row with no queen: only a grid can tell.
    DATA = auto()
    LONG_LIST = auto()  # So many numbers that they are not split into words.
    NESTED = auto()  # More than one row of words, each of which is an item.


@dataclass(slots=True, eq=False)
class Line:
    """A line of the input, a field on one, or a value in brackets."""

    number: int
    kind: Kind
    text: str  # Without its label or key.
    words: tuple[str, ...] = ()
    label: str = ""  # Free text before the data, such as `solution 3:` or `queen(`.
    key: str = ""  # The name of a field.
    is_bracketed: bool = False
    above: "Line | None" = field(default=None, repr=False)
    items: Sequence["Line"] = ()

    @property
    def is_number(self) -> bool:
        return len(self.words) == 1 and is_integer(self.words[0]) and not self.is_bracketed

    def fault(self, cause: str, *details: Any, **named: Any) -> Fault:
        return Fault(self.number, sys.intern(cause), *details, **named)  # A million may be alike.

    def error(self, cause: str, *details: Any, **named: Any) -> NotationError:
        return NotationError(self.fault(cause, *details, **named))

    def integer(self, word: str) -> int:
        if not is_integer(word):
            raise self.error(f"{quoted(word)} is not a whole number" if word else "a cell is empty")
        if len(word) > 18:
            raise self.error(f"the number {quoted(word)} is too large")
        return int(word)

    def cells_under(self, header: "Line", wanted: str) -> tuple[str, ...]:
        """The cells, even empty ones, under the names that match. Failing that, all the words."""
        title = header.text[: min(100 * len(self.text), csv.field_size_limit())]  # Linear time.
        names, cells = words_of(title), self.words[len(self.words) == len(words_of(title)) + 1 :]
        marks = (x for x in ",;\t|" if 0 < self.text.count(x) <= title.count(x))
        if mark := len(self.text) < csv.field_size_limit() and next(marks, ""):
            names, cells = map(tuple, csv.reader([title, self.text], delimiter=mark))
        table = zip_longest(names, (" ".join(words_of(cell)) for cell in cells), fillvalue="")
        found = tuple(cell for name, cell in table if re.fullmatch(wanted, name.strip()))
        return found if found and (mark or len(names) == len(cells)) else self.words


def paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """Part lines wherever something has come between them: a blank line, a rule or a comment."""
    gaps = (i for i, (a, b) in enumerate(pairwise(lines), 1) if b.number > a.number + 1)
    for start, stop in pairwise(chain([0], gaps, [len(lines)])):
        yield lines[start:stop] if stop - start < len(lines) else lines
