"""From a program's output to its marks. `mark`, `check --all` and `grade` all come this way."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from regine.advice import KEYWORDS, Options
from regine.board import Board, Puzzle
from regine.checking.expected import Expect, how_many, markable
from regine.checking.marks import Marks, common_size, marks_of, marks_of_the_last
from regine.checking.outputs import Habits, Output, read_output
from regine.checking.verdict import Placement
from regine.errors import BoardError, NotationError
from regine.hints import Axes, Base, Hints, Star
from regine.reading import Fault
from regine.rows import Frame, board_of_columns, each_row, is_row, is_table

_NO_HABITS = Habits()


class Marking(NamedTuple):
    marks: Marks
    output: Output

    @property
    def unreadable(self) -> Fault | None:
        """A doubtful line voids the marks only if it may hold a solution that they lack."""
        return self.output.doubt if self.marks.missing_count or not self.marks.boards else None

    def checked(self, options: Options) -> Marks:
        if doubt := self.unreadable:
            raise NotationError(doubt.worded(options))
        return self.marks

    def notes(self, options: Options) -> list[str]:
        tacit = () if self.marks else self.output.reading.tacit_notes
        notes = [note.worded(options) for note in (*tacit, *self.output.notes())]
        doubt = self.output.doubt
        return [*notes, f"skipped {doubt.worded()}"] if doubt else notes


def mark_output(
    text: str | bytes,
    puzzles: Sequence[Board] | Callable[[int | None], Board],
    hints: Hints,
    unique: bool = False,
    habits: Habits = _NO_HABITS,
    expect: Expect = "all",
) -> Marking:
    """Unless `expect` is "all", only the last board is marked.

    The puzzles must be within the limits for that. A function makes one from the boards' size.
    """
    n = None if callable(puzzles) else min(puzzle.n for puzzle in puzzles)
    has_several = expect == "all" and (callable(puzzles) or how_many(puzzles[0], unique) != 1)
    output = read_output(text, hints, n, habits._replace(fewest_boards=2 if has_several else 1))
    puzzles = [puzzles(output.n)] if callable(puzzles) else puzzles
    answers = output.answers(puzzles[0] if len(puzzles) == 1 else None)
    if expect != "all":
        return Marking(marks_of_the_last(answers, puzzles[0]), output)
    return Marking(marks_of(answers, puzzles, unique), output)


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
    puzzles = [markable(each, unique, "marking") for each in _as_several(puzzle)]
    if not isinstance(text, str | bytes):
        return marks_of(((None, board) for board in each_row(text)), puzzles, unique)
    hints = Hints(common_size(puzzles), base, star, axes, queen_mark, form, pattern)
    marking = mark_output(text, puzzles, hints, unique)
    marks = marking.checked(KEYWORDS)
    for note in marking.notes(KEYWORDS):
        logging.getLogger("regine").info("%s", note)
    return marks


def _as_several(puzzle: Any) -> Sequence[Puzzle]:
    if not isinstance(puzzle, list | tuple | Iterator) and not is_table(puzzle):
        return [puzzle]
    puzzles = [board_of_columns(each) if is_row(each) else each for each in each_row(puzzle)]
    if not puzzles:
        raise BoardError("there is no puzzle to mark against")
    return puzzles
