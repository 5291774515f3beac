"""Marking a program's whole output: which solutions are invalid, repeated or missing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from regine.board import Board
from regine.checking.verdict import Verdict, judge
from regine.errors import SizeError
from regine.support.arguments import as_size

LARGEST_HOMEWORK = 15
MOST_MISSING = 100


@dataclass
class Marks:
    """Boards are numbered from 1, in the order of the input."""

    n: int
    boards: int
    expected: int
    found: dict[tuple[int, ...], int] = field(default_factory=dict)  # Each with its first board.
    invalid: dict[int, Verdict] = field(default_factory=dict)
    repeated: dict[int, int] = field(default_factory=dict)  # Each with the board that it repeats.
    first_missing: list[tuple[int, ...]] = field(default_factory=list)

    @property
    def missing(self) -> int:
        return self.expected - len(self.found)

    @property
    def is_right(self) -> bool:
        return not (self.invalid or self.repeated or self.missing)


def mark(boards: Sequence[Board], size: int | None) -> Marks:
    """Compare boards with all the solutions of `size`, by default that of most of the boards."""
    from regine.counting import count
    from regine.listing import solutions

    n = as_size(_usual_size(boards) if size is None else size, LARGEST_HOMEWORK, "check --all")
    marks = Marks(n, len(boards), expected=count(n))
    for number, board in enumerate(boards, 1):
        _enter(marks, number, judge(board))
    absent = (columns for columns in map(tuple, solutions(n)) if columns not in marks.found)
    marks.first_missing = list(islice(absent, min(marks.missing, MOST_MISSING)))
    return marks


def _usual_size(boards: Sequence[Board]) -> int:
    if not boards:
        raise SizeError("there is no board in the input: give the size with --size")
    return Counter(board.n for board in boards).most_common(1)[0][0]


def _enter(marks: Marks, number: int, verdict: Verdict) -> None:
    if verdict.status != "solution" or verdict.board.n != marks.n:
        marks.invalid[number] = verdict
        return
    columns = tuple(square % marks.n for square in verdict.board.queen_numbers)
    if (first := marks.found.setdefault(columns, number)) != number:
        marks.repeated[number] = first
