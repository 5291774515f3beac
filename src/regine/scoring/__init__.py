"""Scoring answers to puzzles.

`claims` finds what a free text answers, `sets` reads the two files, and `summary` adds up.
"""

from dataclasses import dataclass
from typing import Literal

from regine.board import LARGEST_GRID, Board, Puzzle, as_board
from regine.checking.reports import VerdictsReport
from regine.checking.verdict import check
from regine.errors import NotationError
from regine.reading import Fault
from regine.scoring.claims import claim_in
from regine.solving import solve

__all__ = ["Score", "score"]


@dataclass(frozen=True)
class Score:
    """What `score` found, and the `cause` unless it is right. It is true only of a right answer.

    >>> import regine
    >>> regine.score("impossible", regine.Board(4, queens=[(0, 1)]))
    Score(verdict='wrong', cause='the puzzle has a solution')
    """

    verdict: Literal["right", "wrong", "unreadable", "missing"]
    cause: str | None = None

    @property
    def is_correct(self) -> bool:
        return self.verdict == "right"

    def __bool__(self) -> bool:
        return self.is_correct


def score(answer: str | bytes | None, puzzle: Puzzle) -> Score:
    """Judge free text: what follows its last `Answer:`, or else its last board.

    The word `impossible` is right for a puzzle with no solution. None or a blank text is missing.

    >>> import regine
    >>> puzzle = regine.Board(4, queens=[(0, 1)])
    >>> regine.score("I tried 1 2 0 3 first. Answer: 1 3 0 2", puzzle).is_correct
    True
    >>> regine.score("I give up.", puzzle).verdict
    'unreadable'
    """
    puzzle = as_board(puzzle, LARGEST_GRID, "scoring")
    is_blank = isinstance(answer, str | bytes) and not answer.strip()
    if is_blank or answer is None or answer != answer:  # pandas gives NaN for an empty cell.
        return Score("missing", "there is no answer")
    try:
        claim = claim_in(answer, puzzle)
    except NotationError as error:
        return Score("unreadable", str(error))
    if isinstance(claim, Fault):
        return Score("unreadable" if claim.kind == "unreadable" else "wrong", claim.cause)
    if isinstance(claim, Board):
        verdict = check(claim, puzzle=puzzle)
        return Score("right") if verdict else Score("wrong", VerdictsReport([verdict]).brief())
    if puzzle.count_conflicts() or solve(puzzle) is None:
        return Score("right")
    return Score("wrong", "the puzzle has a solution")
