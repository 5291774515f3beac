"""Completion puzzles with exactly one solution, and no given queen to spare."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import SupportsIndex, TypeAlias

from regine.board import LARGEST_GRID, Board, Square
from regine.rules.backtracking import plain_solutions
from regine.solving.small import search_small
from regine.solving.strategies import Status
from regine.support.arguments import as_integer, as_size

PATIENCE = 10  # So many draws in a row that bring nothing new mean that few puzzles are left.

Queens: TypeAlias = frozenset[Square]


def puzzles(n: SupportsIndex, *, seed: SupportsIndex | None = None) -> Iterator[Board]:
    """Yield boards that have exactly one solution, and would have more without any one queen.

    They are all different, and the same for the same `seed`. They end only when every such
    puzzle has been given, which in practice happens to small sizes alone.

    >>> import regine
    >>> regine.count(next(regine.puzzles(8, seed=1)))
    1
    >>> [len(list(regine.puzzles(n))) for n in (3, 4, 6)]
    [0, 8, 24]
    """
    size = as_size(n, LARGEST_GRID, "making puzzles")
    rng = Random(None if seed is None else hex(as_integer(seed, "the seed")))
    return (Board(size, givens) for givens in _different_givens(size, rng))


def _different_givens(n: int, rng: Random) -> Iterator[Queens]:
    """Draw puzzles at random while that pays, and then search for all that are left."""
    seen: set[Queens] = set()
    misses = 0
    while misses < PATIENCE and (solution := _completion(Board(n), rng)) is not None:
        givens = _thinned(solution, rng)
        misses = misses + 1 if givens in seen else 0
        if not misses:
            seen.add(givens)
            yield givens
    rest = [givens for givens in _all_givens(n) if givens not in seen]
    yield from rng.sample(rest, len(rest))


def _thinned(solution: Sequence[int], rng: Random) -> Queens:
    """Lift each queen that can be spared. One that is needed stays needed, so one pass will do."""
    n, queens = len(solution), list(enumerate(solution))
    givens = frozenset(queens)
    for queen in rng.sample(queens, n):
        # The givens have one solution, so any other that the rest allow avoids this square.
        if _completion(Board(n, givens - {queen}, blocked=[queen])) is None:
            givens -= {queen}
    return givens


def _all_givens(n: int) -> Iterator[Queens]:
    """Every puzzle: the least parts of a solution that it shares with no other."""
    solutions = [frozenset(enumerate(columns)) for columns in plain_solutions(Board(n))]
    for solution in solutions:
        shared = {solution & other for other in solutions if other != solution}
        least: list[Queens] = []
        for size in range(n + 1):
            for givens in map(frozenset, combinations(sorted(solution), size)):
                if not any(map(givens.issuperset, least)) and not any(map(givens.issubset, shared)):
                    least.append(givens)
        yield from least


def _completion(board: Board, rng: Random | None = None) -> Sequence[int] | None:
    """In plain Python at every size: these boards take less time than loading Numba."""
    outcome = next(report for report in search_small(board, rng) if report is not Status.UNDECIDED)
    return None if isinstance(outcome, Status) else outcome
