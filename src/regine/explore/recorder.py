"""The textbook search, written down step by step."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from regine.rules.attacks import Direction, Square

Action: TypeAlias = Literal[
    "start", "reject", "place", "call", "solution", "return", "lift", "finish"
]


class Step(NamedTuple):
    """One thing that the call for `row` does. A rejection names its cause."""

    action: Action
    row: int
    column: int | None = None
    attacker: Square | None = None
    line: Direction | None = None


def steps(n: int) -> Iterator[Step]:
    """Every step of the search for all solutions of size n."""
    yield Step("start", 0)
    yield from _place(n, ())
    yield Step("finish", 0)


def _place(n: int, queens: tuple[int, ...]) -> Iterator[Step]:
    row = len(queens)
    if row == n:
        yield Step("solution", row)
        return
    for column in range(n):
        if rejection := _rejection(queens, row, column):
            yield rejection
            continue
        yield Step("place", row, column)
        yield Step("call", row + 1)
        yield from _place(n, (*queens, column))
        yield Step("lift", row, column)
    yield Step("return", row)


def _rejection(queens: tuple[int, ...], row: int, column: int) -> Step | None:
    """The step that blames the topmost queen to attack this square, if any does."""
    for her_row, her_column in enumerate(queens):
        if line := _line(row - her_row, column - her_column):
            return Step("reject", row, column, (her_row, her_column), line)
    return None


def _line(down: int, right: int) -> Direction | None:
    if right == 0:
        return "column"
    if right == down:
        return "diagonal"
    if right == -down:
        return "antidiagonal"
    return None
