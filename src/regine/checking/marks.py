"""Marking a program's whole output: which solutions are invalid, repeated or missing."""

import logging
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, filterfalse, islice, repeat
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from regine.board import Board, Puzzle
from regine.checking.expected import each_solution, how_many, markable
from regine.checking.outputs import answers_in, error_report
from regine.checking.verdict import Placement, Verdict, check
from regine.errors import BoardError
from regine.hints import Axes, Base, Hints, Star
from regine.reading import Fault, Reading, read_all
from regine.rows import Frame, board_of_columns, each_row, is_row, is_table
from regine.rules.symmetry import Columns, images

if TYPE_CHECKING:
    from regine.reading.bulk import Table

MOST_MISSING = 100
FEWEST_BULK_BYTES = 100_000


class Solved(NamedTuple):
    """A board that is already known to solve the puzzle."""

    columns: Columns


Answer: TypeAlias = tuple[int | None, Placement | Solved | Fault]  # With its line in a text.


class Broken(NamedTuple):
    """Why something is not even a board. The `kind` is the `cause` without its particulars."""

    cause: str
    kind: str


class Invalid(NamedTuple):
    board: int
    line: int | None
    why: Verdict | Broken


class Repeated(NamedTuple):
    board: int
    line: int | None
    same_as: int


@dataclass(frozen=True)
class Marks:
    """What `mark` found. Like `is_correct`, it is true only if there is no fault at all.

    There were `boards` in all, numbered from 1. Of the `expected` solutions, `found` were among
    them and `missing_count` were not; `missing` has the first 100 of those.

    >>> import regine
    >>> marks = regine.mark([[1, 3, 0, 2], [1, 3, 0, 2], [0, 1, 2, 3]], 4)
    >>> marks.is_correct, marks.found, marks.missing
    (False, 1, [(2, 0, 3, 1)])
    >>> marks.repeated
    [Repeated(board=2, line=None, same_as=1)]
    >>> [(entry.board, entry.why.attacking_pairs) for entry in marks.invalid]
    [(3, 6)]
    """

    n: int | None  # None if the puzzles differ in size.
    boards: int
    expected: int
    found: int
    invalid: list[Invalid] = field(repr=False)
    repeated: list[Repeated] = field(repr=False)
    missing: list[Columns] = field(repr=False)
    missing_from: list[int] = field(repr=False)  # The number of each one's puzzle, from 1.
    puzzles: Sequence[Board] = field(repr=False)
    unique: bool = field(repr=False)

    @property
    def missing_count(self) -> int:
        return self.expected - self.found

    @property
    def is_correct(self) -> bool:
        return not (self.invalid or self.repeated or self.missing_count)

    def __bool__(self) -> bool:
        return self.is_correct


def mark(
    text: str | bytes | Frame | Iterable[Placement | Frame],
    puzzle: Puzzle | Frame | Iterable[Puzzle | Placement],
    *,
    unique: bool = False,
    form: str | None = None,
    base: Base | None = None,
    star: Star | None = None,
    axes: Axes | None = None,
    queen_mark: str | None = None,
    pattern: str | None = None,
) -> Marks:
    """Compare a program's whole output, or its boards, with all the solutions of a puzzle.

    Each solution must come once, in any order; with `unique`, any one of each class under
    rotation and reflection. A broken board is marked invalid, and raises nothing. With a list of
    puzzles, the solutions of each must come before those of the next.

    Boards, and puzzles too, may be the rows of a 2-D array, of a DataFrame or of `batches`.

    The other keywords are those of `read`. A text that may hold boards which cannot be read is
    never marked: it raises a NotationError.

    >>> import regine
    >>> regine.mark("Solution 1: [1, 3, 0, 2]\\nSolution 2: [2, 0, 3, 1]", 4).is_correct
    True
    >>> regine.mark([[2, 0, 3, 1]], 4, unique=True)
    Marks(n=4, boards=1, expected=1, found=1)
    """
    puzzles = [markable(each, unique) for each in _as_several(puzzle)]
    if not isinstance(text, str | bytes):
        return _mark(((None, board) for board in each_row(text)), puzzles, unique)
    hints = Hints(common_size(puzzles), base, star, axes, queen_mark, form, pattern)
    table = table_in(text, hints)
    in_bulk = mark_table(table, puzzles, unique) if table else None
    marks, notes = in_bulk or mark_reading(read_all(text, hints), puzzles, unique)
    for note in notes:
        logging.getLogger("regine").info("%s", note)
    return marks


def mark_reading(
    reading: Reading, puzzles: Sequence[Board], unique: bool
) -> tuple[Marks, list[str]]:
    """The marks, and the notes that go with them. The puzzles must be `markable`."""
    answers = answers_in(reading, min(puzzle.n for puzzle in puzzles))
    entries = ((x.line, x if isinstance(x, Fault) else x.board) for x in answers.entries)
    marks = _mark(entries, puzzles, unique)
    if answers.doubt and (marks.missing_count or not marks.boards):
        raise answers.unreadable()
    doubts = [f"skipped {answers.doubt}"] if answers.doubt else []
    return marks, [*([] if marks else reading.tacit_notes), *reading.notes, *doubts]


def table_in(text: str | bytes, hints: Hints) -> "Table | None":
    if len(text) < FEWEST_BULK_BYTES or (isinstance(text, str) and not text.isascii()):
        return None
    from regine.reading.bulk import read_table

    return read_table(text.encode() if isinstance(text, str) else text, hints)


def mark_table(
    table: "Table", puzzles: Sequence[Board], unique: bool
) -> tuple[Marks, list[str]] | None:
    """What `mark_reading` gives, if the table answers one puzzle of its own size."""
    from regine.checking.bulk import answers_of

    if [puzzle.n for puzzle in puzzles] != [table.columns.shape[1]] or error_report(
        table.sample.text
    ):
        return None
    marks = _mark(answers_of(table, puzzles[0]), puzzles, unique)
    return marks, [*([] if marks else table.sample.tacit_notes), *table.sample.notes]


def common_size(puzzles: Sequence[Board]) -> int | None:
    sizes = {puzzle.n for puzzle in puzzles}
    return sizes.pop() if len(sizes) == 1 else None


def _as_several(puzzle: Any) -> Sequence[Puzzle]:
    if not isinstance(puzzle, list | tuple | Iterator) and not is_table(puzzle):
        return [puzzle]
    puzzles = [board_of_columns(each) if is_row(each) else each for each in each_row(puzzle)]
    if not puzzles:
        raise BoardError("there is no puzzle to mark against")
    return puzzles


def _mark(answers: Iterable[Answer], puzzles: Sequence[Board], unique: bool) -> Marks:
    shares = [how_many(puzzle, unique) for puzzle in puzzles]
    # For each puzzle, the solutions that were found, each with the number of its first board.
    found: list[dict[Columns, int]] = [{} for _ in puzzles]
    invalid, repeated = [], []
    number = 0
    for number, ((line, answer), turn) in enumerate(_with_turns(answers, puzzles, shares), 1):
        outcome = answer if isinstance(answer, Solved) else _judge(answer, puzzles[turn])
        if not isinstance(outcome, Solved) and (
            isinstance(outcome, Broken) or not outcome.is_solution
        ):
            invalid.append(Invalid(number, line, outcome))
            continue
        columns = min(images(outcome.columns)) if unique else outcome.columns
        if (first := found[turn].setdefault(columns, number)) != number:
            repeated.append(Repeated(number, line, first))
    missing = list(islice(_missing(puzzles, unique, found), MOST_MISSING))
    return Marks(
        n=common_size(puzzles),
        boards=number,
        expected=sum(shares),
        found=sum(map(len, found)),
        invalid=invalid,
        repeated=repeated,
        missing=[columns for _, columns in missing],
        missing_from=[number for number, _ in missing],
        puzzles=puzzles,
        unique=unique,
    )


def _with_turns(
    answers: Iterable[Answer], puzzles: Sequence[Board], shares: Sequence[int]
) -> Iterator[tuple[Answer, int]]:
    """Each answer with the puzzle that it is for. Any surplus goes to the last.

    If there are too few, one that solves a later puzzle shows which were left out.
    """
    if len(puzzles) == 1:
        yield from zip(answers, repeat(0))
        return
    answers, starts = list(answers), [0, *accumulate(shares[:-1])]
    place, left_out = 0, sum(shares) - len(answers)
    for answer in answers:
        turn = bisect_right(starts, place) - 1
        in_reach = range(turn, bisect_right(starts, place + left_out))
        turn = next((later for later in in_reach if _solves(answer[1], puzzles[later])), turn)
        skipped = max(starts[turn] - place, 0)
        place, left_out = place + skipped + 1, left_out - skipped
        yield answer, turn


def _solves(answer: Placement | Fault | Solved, puzzle: Board) -> bool:
    outcome = _judge(answer.columns if isinstance(answer, Solved) else answer, puzzle)
    return isinstance(outcome, Verdict) and outcome.is_solution


def _judge(answer: Placement | Fault, puzzle: Board) -> Verdict | Broken:
    if isinstance(answer, Fault):
        return Broken(answer.cause, answer.kind)
    try:
        return check(answer, puzzle=puzzle)
    except BoardError as error:
        return Broken(str(error), "off the board")


def _missing(
    puzzles: Sequence[Board], unique: bool, found: Sequence[Collection[Columns]]
) -> Iterator[tuple[int, Columns]]:
    """Searches no further than a puzzle's last missing solution, and not at all if it has none."""
    for number, (puzzle, present) in enumerate(zip(puzzles, found, strict=True), 1):
        if how_many_absent := how_many(puzzle, unique) - len(present):
            absent = filterfalse(present.__contains__, each_solution(puzzle, unique))
            yield from zip(repeat(number, how_many_absent), absent, strict=False)
