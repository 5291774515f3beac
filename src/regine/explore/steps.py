"""What the page needs to know of a program and of its run."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

Action: TypeAlias = Literal[
    "start",
    "call",  # A call begins.
    "next",  # A loop goes on to its next column.
    "consider",  # A queen is held over a square.
    "reject",
    "place",
    "keep",  # A row is passed, because its queen is given.
    "solution",
    "lift",
    "return",
    "finish",
    "other",  # Nothing happens on the board.
]


class Event(NamedTuple):
    """One thing that a line of code can do. sentences.js fills in the sentence's {names}."""

    line: str | None
    action: Action
    sentence: str


class Step(NamedTuple):
    """An event in the call for `row`. Rows and columns count from 0 in every program."""

    event: Event
    row: int
    column: int | None = None


class Program(NamedTuple):
    """A program's code and its steps. `call` and `variable` word a frame of its stack."""

    source: Sequence[str]
    call: str
    variable: str
    first_number: int
    steps: Iterable[Step]


# What every program says in the same words.
OPENING = "The search starts in row {row} and tries each column from the left."
REJECTED = "Row {row}, column {column} is {cause}."
LIFTED = "Backtrack: lift the queen from row {row}, column {column}."
EXHAUSTED = "Row {row} has no column left to try. Return{to_row_above}."
SOLVED = "Solution {found}: {columns}. Every row has a queen, and none attacks another."
ENDING = "The search is over. It tried {squares} and found {solutions}."
