"""What the reader hands on: boards and faults in the order of the input, and notes."""

from typing import Literal, NamedTuple, TypeAlias

from regine.board import Board
from regine.errors import NotationError

FaultKind: TypeAlias = Literal[
    "cut short", "not square", "off the board", "wrong size", "unreadable"
]


class Found(NamedTuple):
    line: int
    board: Board
    restates: bool = False  # Whether it is the board before, in another form under one heading.
    form: str = ""


class Fault(NamedTuple):
    """One board, or what looks like part of one, that cannot be read."""

    line: int
    cause: str
    kind: FaultKind = "unreadable"

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class Reading(NamedTuple):
    entries: list[Found | Fault]
    notes: list[str]

    def boards(self) -> list[Board]:
        """The boards, for a caller that stops at the first fault and needs at least one."""
        boards = []
        for entry in self.entries:
            if isinstance(entry, Fault):
                raise NotationError(str(entry))
            boards.append(entry.board)
        if not boards:
            raise NotationError("there is no board in the input")
        return boards
