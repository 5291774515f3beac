"""Puzzles with exactly one solution, or with none, and no given queen to spare."""

import sys
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import SupportsIndex, TypeAlias

from regine.board import LARGEST_GRID, Board
from regine.errors import InputError
from regine.rules.attacks import Square
from regine.rules.backtracking import plain_solutions
from regine.rules.open_squares import open_squares
from regine.solving import guesses
from regine.solving.small import search_small
from regine.solving.strategies import Status
from regine.support.arguments import as_integer, as_size

PATIENCE = 10  # So many draws in a row that bring nothing new mean that few puzzles are left.
LARGEST_SEARCHED = 9  # Up to here, every puzzle of a size can be rated in a few seconds.
EFFORT = 6_000_000  # Over n cubed, the draws in a row that may miss the difficulty.

Queens: TypeAlias = frozenset[Square]
Difficulty: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex] | range


def puzzles(
    n: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    difficulty: Difficulty | None = None,
    unsolvable: bool = False,
) -> Iterator[Board]:
    """Yield boards that have exactly one solution, and would have more without any one queen.

    They are all different, and the same for the same `seed`. They end only when every such
    puzzle has been given, which in practice happens to small sizes alone.

    `unsolvable` boards have no solution, though forced moves do not show it, and would have one
    without any one queen. `difficulty` is a number, a range, or a pair (low, high) that includes
    both ends. Above size 9, a difficulty that many draws in a row miss raises a TimeoutError.

    >>> import regine
    >>> regine.count(next(regine.puzzles(8, seed=1)))
    1
    >>> [len(list(regine.puzzles(n))) for n in (3, 4, 6)]
    [0, 8, 24]
    >>> board = next(regine.puzzles(8, difficulty=(2, 2), unsolvable=True))
    >>> regine.count(board), regine.difficulty(board)
    (0, 2)
    """
    size = as_size(n, LARGEST_GRID, "making puzzles")
    rng = Random(None if seed is None else hex(as_integer(seed, "the seed")))
    wanted = None if difficulty is None else _as_range(difficulty)
    if unsolvable:
        wanted = wanted or range(sys.maxsize)
        if not (wanted := wanted[1:] if wanted[0] == 0 else wanted):
            return iter(())
    return (Board(size, givens) for givens in _different_givens(size, rng, wanted, unsolvable))


def _as_range(difficulty: Difficulty) -> range:
    if isinstance(difficulty, range):
        wanted = difficulty if difficulty.step > 0 else difficulty[::-1]
    else:
        ends = difficulty if isinstance(difficulty, tuple | list) else (difficulty, difficulty)
        if len(ends) != 2:
            raise InputError("a range of difficulties is a pair: (low, high)")
        low, high = (as_integer(end, "a difficulty") for end in ends)
        wanted = range(low, high + 1)
    if not wanted:
        raise InputError("the range of difficulties is empty: the lowest comes first")
    if wanted[0] < 0:
        raise InputError("a difficulty cannot be negative")
    return wanted


def _different_givens(
    n: int, rng: Random, wanted: range | None, unsolvable: bool
) -> Iterator[Queens]:
    """Draw puzzles at random while that pays, and then search for all that are left."""

    def is_wanted(givens: Queens) -> bool:
        return wanted is None or guesses.difficulty(Board(n, givens)) in wanted

    seen: set[Queens] = set()
    repeats = misses = 0
    most_misses = 200 if n <= LARGEST_SEARCHED else max(EFFORT // n**3, 50)
    for givens in _unsolvable_draws(n, rng) if unsolvable else _draws(n, rng):
        repeats = repeats + 1 if givens in seen else 0
        seen.add(givens)
        misses = 0 if not repeats and is_wanted(givens) else misses + 1
        if not misses:
            yield givens
        if misses == most_misses and n > LARGEST_SEARCHED:
            raise TimeoutError(
                f"gave up: {misses:,} puzzles of size {n} in a row had another difficulty"
            )
        if repeats == PATIENCE or misses == most_misses:
            break
    every = _all_unsolvable_givens(n) if unsolvable else _all_givens(n)
    rest = [givens for givens in every if givens not in seen]
    yield from filter(is_wanted, rng.sample(rest, len(rest)))


def _draws(n: int, rng: Random) -> Iterator[Queens]:
    while (solution := completion(Board(n), rng)) is not None:
        yield _thinned(solution, rng)


def _unsolvable_draws(n: int, rng: Random) -> Iterator[Queens]:
    """Place safe queens until there is no room, and lift each one that is not to blame."""
    while n > 1:
        queens: list[Square] = []
        while room := _room(n, queens):
            queens.append(rng.choice(room))
        if len(queens) < n:
            givens = frozenset(queens)
            for queen in rng.sample(queens, len(queens)):
                if completion(Board(n, givens - {queen})) is None:
                    givens -= {queen}
            yield givens


def _room(n: int, queens: Sequence[Square]) -> list[Square]:
    rows = open_squares(Board(n, queens))
    return [(row, column) for row, columns in rows.items() for column in columns]


def _all_unsolvable_givens(n: int) -> Iterator[Queens]:
    """The least sets of safe queens that are part of no solution."""
    holders: dict[Square, int] = {}  # For each square, a bit for each solution that uses it.
    solutions = list(plain_solutions(Board(n)))
    for number, columns in enumerate(solutions):
        for square in enumerate(columns):
            holders[square] = holders.get(square, 0) | 1 << number

    def holding(queens: Sequence[Square]) -> int:
        held = (1 << len(solutions)) - 1
        for queen in queens:
            held &= holders.get(queen, 0)
        return held

    def extend(queens: tuple[Square, ...]) -> Iterator[Queens]:
        held = holding(queens)
        if queens and any(holding(rest) == held for rest in combinations(queens, len(queens) - 1)):
            return  # One of these queens can be spared, whatever is added.
        if not held:
            yield frozenset(queens)
            return
        for square in _room(n, queens):
            if not queens or square > queens[-1]:
                yield from extend((*queens, square))

    return extend(())


def _thinned(solution: Sequence[int], rng: Random) -> Queens:
    """Lift each queen that can be spared. One that is needed stays needed, so one pass will do."""
    n, queens = len(solution), list(enumerate(solution))
    givens = frozenset(queens)
    for queen in rng.sample(queens, n):
        # The givens have one solution, so any other that the rest allow avoids this square.
        if completion(Board(n, givens - {queen}, blocked=[queen])) is None:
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


def completion(board: Board, rng: Random | None = None) -> Sequence[int] | None:
    """In plain Python at every size: these boards take less time than loading Numba."""
    outcome = next(report for report in search_small(board, rng) if report is not Status.UNDECIDED)
    return None if isinstance(outcome, Status) else outcome
