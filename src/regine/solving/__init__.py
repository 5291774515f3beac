"""One solution of a size or a board. This is where the method is chosen.

A size is solved by `formula`, and a board with few free rows by `small`. Up to 64 free rows, the
strategies below take turns. A larger board, or a random solution above size 12, starts with
`local`, and the others join in if that does not succeed at once. Turns are measured in work and not
in time, so the answer does not depend on the machine's load.

- `local` is quick where solutions are plentiful. It never moves a given queen.
- `fewest` branches on the line with the fewest open squares. Ties go to the line that has caused
  the most dead ends. Of a large board it takes at most 1,024 lines with at most 255 open squares
  each: if those cannot all have a queen, the board is impossible.
- `exhaustive` adds short searches in fresh random orders, against the rare start that leads into a
  huge barren subtree. One long search runs beside them and never restarts, so a proof loses no
  work.
- `matching` ignores the diagonals and asks whether rooks would fit. It refutes boards on which some
  rows have too few columns between them.
- `relaxation` lets a square hold a fraction of a queen. Its prices tell the short searches which
  squares to try first, and refute boards with too few diagonals.
"""

import math
import time
from collections.abc import Sequence
from numbers import Real
from random import Random
from typing import SupportsIndex

from regine.board import LARGEST_BOARD, Board, Puzzle, as_board
from regine.errors import AttackingQueensError, InputError
from regine.solution import Solution
from regine.solving.formula import by_formula
from regine.solving.small import search_small
from regine.solving.strategies import Status, Strategy
from regine.support.arguments import as_integer, as_size

LARGEST_SEARCH = 10_000_000
LONGEST_TIMEOUT = 1e12  # Seconds. A larger integer might not fit a float.

# Plain Python decides a board within both of these limits before Numba has loaded.
SMALL_SIZE = 100
FEW_FREE_ROWS = 12


def solve(
    puzzle: Puzzle,
    *,
    random: bool = False,
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
) -> Solution | None:
    """One solution of a size or a board, or None if it is proved that there is none.

    With `random`, or a `seed`, the solution varies: it is the same for the same seed, but not
    drawn uniformly. Raises TimeoutError if the board is undecided after `timeout` seconds, and
    AttackingQueensError if the given queens attack each other.

    >>> import regine
    >>> tuple(regine.solve(regine.Board(4, queens=[(0, 1)])))
    (1, 3, 0, 2)
    """
    deadline = time.monotonic() + _as_seconds(timeout)
    board = as_board(puzzle, LARGEST_BOARD, "solving")
    rng = _as_generator(random, seed)
    if board.is_plain and rng is None:
        return None if board.n in (2, 3) else Solution._trusted(by_formula(board.n))
    as_size(board.n, LARGEST_SEARCH, "a random solution" if board.is_plain else "completing")
    for first, second, line in board.conflicts(limit=1):
        raise AttackingQueensError(
            f"the given queens attack each other: {first} and {second} are on the same {line}"
        )
    columns = _decide(_strategy(board, rng), deadline)
    return None if columns is None else Solution._trusted(columns)


def _strategy(board: Board, rng: Random | None) -> Strategy:
    if board.n <= SMALL_SIZE and board.n - len(board.queens) <= FEW_FREE_ROWS:
        return search_small(board, rng)
    from regine.solving.large import search_large

    return search_large(board, rng or Random(0))


def _decide(strategy: Strategy, deadline: float) -> Sequence[int] | None:
    while (report := next(strategy)) is Status.UNDECIDED:
        if time.monotonic() >= deadline:
            raise TimeoutError("undecided within the timeout: the board may still have a solution")
    return None if report is Status.IMPOSSIBLE else report


def _as_generator(random: bool, seed: SupportsIndex | None) -> Random | None:
    if seed is None:
        return Random() if random else None
    return Random(hex(as_integer(seed, "the seed")))  # As a number, -1 would be the same as 1.


def _as_seconds(timeout: float | None) -> float:
    if timeout is None:
        return math.inf
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"the timeout must be a number of seconds, not {type(timeout).__name__}")
    if not timeout >= 0:
        raise InputError(f"the timeout must be 0 seconds or more, not {timeout}")
    return float(min(timeout, LONGEST_TIMEOUT))
