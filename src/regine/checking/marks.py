"""Compare boards with all the solutions: which are invalid, repeated or missing."""

from bisect import bisect_right
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, filterfalse, islice, repeat
from typing import NamedTuple, TypeAlias

from regine.board import Board
from regine.checking.expected import has_solution, how_many
from regine.checking.verdict import Placement, Verdict, check
from regine.errors import BoardError
from regine.listing import solutions
from regine.reading import Fault
from regine.rules.symmetry import Columns, images

MOST_MISSING = 100


class Solved(tuple[int, ...]):
    """The columns of a board that is already known to solve the puzzle."""

    __slots__ = ()


Answer: TypeAlias = tuple[int | None, Placement | Fault]  # With its line in a text.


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


def common_size(puzzles: Sequence[Board]) -> int | None:
    sizes = {puzzle.n for puzzle in puzzles}
    return sizes.pop() if len(sizes) == 1 else None


def marks_of(answers: Iterable[Answer], puzzles: Sequence[Board], unique: bool) -> Marks:
    shares = [how_many(puzzle, unique) for puzzle in puzzles]
    # For each puzzle, the solutions that were found, each with the number of its first board.
    found: list[dict[Columns, int]] = [{} for _ in puzzles]
    invalid, repeated = [], []
    number = 0
    for number, ((line, answer), turn) in enumerate(_with_turns(answers, puzzles, shares), 1):
        if isinstance(answer, Solved):
            columns: Columns = answer
        elif isinstance(outcome := _judge(answer, puzzles[turn]), Verdict) and outcome:
            columns = outcome.columns
        else:
            invalid.append(Invalid(number, line, outcome))
            continue
        columns = min(images(columns)) if unique else columns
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


def marks_of_the_last(answers: Iterable[Answer], puzzle: Board) -> Marks:
    """Any one solution is expected, so no particular one is missing."""
    invalid, boards, expected = [], 0, int(has_solution(puzzle))
    for boards, (line, answer) in deque(enumerate(answers, 1), maxlen=1):
        if not (isinstance(outcome := _judge(answer, puzzle), Verdict) and outcome):
            invalid.append(Invalid(boards, line, outcome))
    found = int(bool(boards) and not invalid)
    return Marks(puzzle.n, boards, expected, found, invalid, [], [], [], [puzzle], unique=False)


def _with_turns(
    answers: Iterable[Answer], puzzles: Sequence[Board], shares: Sequence[int]
) -> Iterator[tuple[Answer, int]]:
    """Each answer with the puzzle that it is for. Any surplus goes to the last."""
    if len(puzzles) == 1:
        return zip(answers, repeat(0))
    return _in_turn(list(answers), puzzles, shares)


def _in_turn(
    answers: list[Answer], puzzles: Sequence[Board], shares: Sequence[int]
) -> Iterator[tuple[Answer, int]]:
    """If there are too few, one that solves a later puzzle shows which were left out."""
    starts = [0, *accumulate(shares[:-1])]
    place, left_out = 0, sum(shares) - len(answers)
    for answer in answers:
        turn = bisect_right(starts, place) - 1
        in_reach = range(turn, bisect_right(starts, place + left_out))
        turn = next((later for later in in_reach if _solves(answer[1], puzzles[later])), turn)
        skipped = max(starts[turn] - place, 0)
        place, left_out = place + skipped + 1, left_out - skipped
        yield answer, turn


def _solves(answer: Placement | Fault, puzzle: Board) -> bool:
    outcome = _judge(answer, puzzle)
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
            absent = filterfalse(present.__contains__, map(tuple, solutions(puzzle, unique=unique)))
            yield from zip(repeat(number, how_many_absent), absent, strict=False)
