"""Every solution of a puzzle, lazily and in lexicographic order.

A listing is cut into parts: the solutions that begin with the same queens. A row with one open
square gets its queen at once. `walk` takes the parts in order, and `estimates` says which method
suits each.

- A part with at most 16 free rows and a hundred solutions or more goes to `window`.
- A part with few solutions goes to `few_solutions`. If that finds far more than was estimated, it
  gives up and the part is split, so a bad estimate costs only time.
- Any other part is split on its first free row. Above 16 free rows, the solver first shows that it
  has a solution.

A blocked board therefore costs about what counting it does. Backtracking in row order would meet a
blocked last row only after filling all the others, in every way.

Each thread takes a part, and at most two parts for each thread run ahead of the one that is due.
Until the first solution is out, none runs ahead. A search that one thread cannot finish quickly is
shared among all of them. The calling thread formats the text, which is quicker than a pipe or a
disk can take it.

With `unique`, the first queen stays in the left half, and a solution is kept if none of its images
comes before it.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from struct import Struct
from typing import TYPE_CHECKING, Any

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.open_squares import open_columns
from regine.rules.symmetry import QUARTERS, Columns, Symmetry, is_unchanged, require_symmetry
from regine.solution import Solution
from regine.support.arguments import as_thread_count

if TYPE_CHECKING:
    from regine.listing.parts import Batch
else:
    Batch = Any  # Annotations can be looked up without loading NumPy.

LARGEST_LISTED = 64
LARGEST_BRIEF = 16  # Such a board is listed in about a second, or less.


def solutions(
    puzzle: Puzzle,
    *,
    unique: bool = False,
    threads: int | None = None,
    symmetry: Symmetry | None = None,
) -> Iterator[Solution]:
    """Yield every solution of a size or a board, lazily and in lexicographic order.

    With `unique`, yield only the least solution of each class under rotation and reflection. With
    `symmetry`, yield only those that a "half-turn" or a "quarter-turn" leaves unchanged.
    `threads` search a little way ahead: by default, one for each CPU.

    >>> import regine
    >>> [tuple(solution) for solution in regine.solutions(4)]
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    board = _listable(puzzle, unique, threads, symmetry)
    found: Iterable[Columns]
    if board.n <= LARGEST_PLAIN:
        found = _plain(board, unique, symmetry)
    else:
        found = chain.from_iterable(map(as_tuples, _batches(board, unique, threads, symmetry)))
    return (Solution._trusted(columns) for columns in found)


def batches(
    puzzle: Puzzle,
    *,
    unique: bool = False,
    threads: int | None = None,
    symmetry: Symmetry | None = None,
) -> Generator[Batch, None, None]:
    """Yield the same solutions as int8 arrays of shape (k, n). Each is new, and none is empty.

    >>> import regine
    >>> sum(len(batch) for batch in regine.batches(8, unique=True))
    12
    """
    return _batches(_listable(puzzle, unique, threads, symmetry), unique, threads, symmetry)


def before_the_mirror(board: Board, total: int) -> int:
    """How many solutions need listing. The rest are their mirror images, in reverse order."""
    return total // 2 if board.is_plain and board.n > 1 else total


def _listable(
    puzzle: Puzzle, unique: bool, threads: int | None, symmetry: Symmetry | None
) -> Board:
    board = as_board(puzzle, LARGEST_LISTED, "listing")
    if symmetry is not None:
        require_symmetry(symmetry, board.n, unique)
    if unique:
        require_symmetric(board)
    if threads is not None:
        as_thread_count(threads)
    return board


def _plain(board: Board, unique: bool, symmetry: Symmetry | None) -> Iterator[Columns]:
    found = plain_solutions(board, unique)
    return (one for one in found if is_unchanged(one, QUARTERS[symmetry])) if symmetry else found


def _batches(
    board: Board, unique: bool, threads: int | None, symmetry: Symmetry | None
) -> Generator[Batch]:
    if board.n <= LARGEST_PLAIN:
        import numpy as np

        if found := list(_plain(board, unique, symmetry)):
            yield np.array(found, np.int8)
        return
    if symmetry:
        from regine.listing.symmetric import symmetric_batches

        yield from filter(len, symmetric_batches(board, QUARTERS[symmetry]))
        return

    from regine.listing.canonical import only_canonical
    from regine.listing.parts import Part
    from regine.listing.walk import Walk

    rows = open_columns(board)
    if unique:  # Otherwise the mirror image would come first.
        rows[0] &= (1 << (board.n + 1) // 2) - 1
    if whole := Part.of(rows):
        with closing(Walk(as_thread_count(threads, board.n <= LARGEST_BRIEF))) as walk:
            listed = walk.through(whole)
            yield from filter(len, map(only_canonical, listed) if unique else listed)


def as_tuples(batch: Batch) -> Iterator[Columns]:
    return Struct(f"{batch.shape[1]}b").iter_unpack(batch.data)
