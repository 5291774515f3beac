"""Searching through all the solutions of a heavily constrained board."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from regine.board import Board
from regine.solving.cover import Cover
from regine.solving.exhaustive import is_refuted, refutations
from regine.solving.fewest import Search
from regine.solving.remainder import Remainder
from regine.solving.strategies import Status

SLICES_PER_REFUTATION = 8


@lru_cache(maxsize=4)
def is_impossible(board: Board) -> bool:
    """Whether a short search proves that a board with at most 64 free rows has no solution."""
    remainder = Remainder.of(board)
    if not remainder.is_sound:
        return True
    return len(remainder.given) < board.n and is_refuted(Cover.of_whole(remainder))


def count_completions(board: Board) -> Iterator[int]:
    """Yield partial counts, many a second, whose sum is the board's number of solutions.

    The board has at most 64 rows without a queen.
    """
    remainder = Remainder.of(board)
    if not remainder.is_sound:
        return
    if len(remainder.given) == board.n:
        yield 1
        return
    for search in in_slices(Cover.of_whole(remainder)):
        yield search.count_some()


def in_slices(cover: Cover) -> Iterator[Search]:
    """The same search, for the caller to run a slice of, until it can find nothing more."""
    search, refuting = Search(cover), refutations(cover)
    for slices in count(1):
        yield search
        is_due = slices % SLICES_PER_REFUTATION == 0 and not search.found
        if search.is_exhausted or (is_due and next(refuting, None) is Status.IMPOSSIBLE):
            return
