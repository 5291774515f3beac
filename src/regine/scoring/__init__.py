"""Scoring answers to puzzles.

`final_answer` finds the part of a text to judge, and `claims` what that says. `sets` and `tables`
read the two files, and `summary` adds up.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from regine.board import LARGEST_GRID, Board, Puzzle, as_board
from regine.checking.expected import has_solution
from regine.checking.reports import VerdictsReport
from regine.checking.verdict import check
from regine.errors import NotationError
from regine.reading import Fault
from regine.rows import is_gap
from regine.scoring.claims import claim_in
from regine.solving.puzzle_records import board_of_record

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


def score(answer: str | bytes | None, puzzle: Puzzle | Mapping[str, Any]) -> Score:
    """Judge free text. The puzzle may be a record, as `regine puzzle --format json` writes it.

    Reasoning in `<think>` is never judged. The last `<answer>`, `\\boxed` or `Answer:` decides, or
    else the last board. `impossible` is right for a puzzle with no solution. None, NaN, `pandas.NA`
    or a blank text is missing.

    >>> import regine
    >>> puzzle = regine.Board(4, queens=[(0, 1)])
    >>> regine.score("I tried 1 2 0 3 first. Answer: 1 3 0 2", puzzle).is_correct
    True
    >>> regine.score("I give up.", puzzle).verdict
    'unreadable'
    """
    is_record = hasattr(puzzle, "keys")  # So is a row of a DataFrame.
    puzzle = as_board(board_of_record(puzzle) if is_record else puzzle, LARGEST_GRID, "scoring")  # type: ignore[arg-type]
    if answer is None or _is_missing(answer):
        return Score("missing", "there is no answer")
    try:
        claim = claim_in(answer, puzzle.n)
    except NotationError as error:
        return Score("unreadable", str(error))
    if isinstance(claim, Fault):
        return Score("unreadable" if claim.kind == "unreadable" else "wrong", claim.cause)
    if isinstance(claim, Board):
        verdict = check(claim, puzzle=puzzle)
        return Score("right") if verdict else Score("wrong", VerdictsReport([verdict]).brief())
    return Score("wrong", "the puzzle has a solution") if has_solution(puzzle) else Score("right")


def _is_missing(answer: object) -> bool:
    if isinstance(answer, str | bytes):
        return not answer or answer.isspace()
    return is_gap(answer)
