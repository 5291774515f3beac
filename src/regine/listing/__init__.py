"""Every solution of a puzzle, lazily and in lexicographic order."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from struct import Struct
from typing import TYPE_CHECKING, Any, BinaryIO

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.open_squares import open_columns
from regine.rules.symmetry import Columns
from regine.solution import Solution
from regine.support.arguments import as_thread_count
from regine.writing.formats import Format, header, solution_text

if TYPE_CHECKING:
    from regine.listing.parts import Batch
else:
    Batch = Any  # Annotations can be looked up without loading NumPy.

LARGEST_LISTED = 64
LARGEST_ON_ONE_THREAD = 13  # To ask how many CPUs there are would take longer than the listing.


def solutions(
    puzzle: Puzzle, *, unique: bool = False, threads: int | None = None
) -> Iterator[Solution]:
    """Yield every solution of a size or a board, lazily and in lexicographic order.

    With `unique`, yield only the least solution of each class under rotation and reflection.
    `threads` search a little way ahead: by default, one for each CPU.

    >>> import regine
    >>> [tuple(solution) for solution in regine.solutions(4)]
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    board = _listable(puzzle, unique, threads)
    found: Iterable[Columns]
    if board.n <= LARGEST_PLAIN:
        found = plain_solutions(board, unique)
    else:
        found = chain.from_iterable(map(_tuples, _batches(board, unique, threads)))
    return (Solution._trusted(columns) for columns in found)


def batches(puzzle: Puzzle, *, unique: bool = False, threads: int | None = None) -> Iterator[Batch]:
    """Yield the same solutions as int8 arrays of shape (k, n). Each is new, and none is empty.

    >>> import regine
    >>> sum(len(batch) for batch in regine.batches(8, unique=True))
    12
    """
    return _batches(_listable(puzzle, unique, threads), unique, threads)


def write_solutions(
    board: Board,
    stream: BinaryIO,
    *,
    unique: bool,
    form: Format,
    base: int,
    limit: int | None,
    threads: int | None,
) -> None:
    """Write the first `limit` solutions as text."""
    _listable(board, unique, threads)
    stream.write(header(form, board.n).encode())
    if board.n <= LARGEST_PLAIN or limit == 0:
        for number, columns in enumerate(islice(plain_solutions(board, unique), limit), start=1):
            stream.write(solution_text(columns, form, base, number).encode())
        return

    from regine.listing.text import Formatter

    formatter = Formatter(board.n, form, base)
    with closing(_batches(board, unique, threads)) as found:
        for batch in found:
            stream.writelines(formatter.text(batch[:limit]))
            stream.flush()
            if limit is not None and (limit := limit - len(batch)) <= 0:
                break


def _listable(puzzle: Puzzle, unique: bool, threads: int | None) -> Board:
    board = as_board(puzzle, LARGEST_LISTED, "listing")
    if unique:
        require_symmetric(board)
    if threads is not None:
        as_thread_count(threads)
    return board


def _batches(board: Board, unique: bool, threads: int | None) -> Generator[Batch]:
    if board.n <= LARGEST_PLAIN:
        import numpy as np

        if found := list(plain_solutions(board, unique)):
            yield np.array(found, np.int8)
        return

    from regine.listing.canonical import only_canonical
    from regine.listing.parts import Part
    from regine.listing.walk import Walk

    rows = open_columns(board)
    if unique:  # Otherwise the mirror image would come first.
        rows[0] &= (1 << (board.n + 1) // 2) - 1
    if whole := Part.of(rows):
        is_brief = threads is None and board.n <= LARGEST_ON_ONE_THREAD
        with closing(Walk(1 if is_brief else as_thread_count(threads))) as walk:
            listed = walk.through(whole)
            yield from filter(len, map(only_canonical, listed) if unique else listed)


def _tuples(batch: Batch) -> Iterator[Columns]:
    return Struct(f"{batch.shape[1]}b").iter_unpack(batch.data)
