"""Every solution of a puzzle, lazily and in lexicographic order."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO

from regine.board import Board, Puzzle, as_board, require_symmetric
from regine.rules.backtracking import LARGEST_PLAIN, plain_solutions
from regine.rules.symmetry import Columns
from regine.solution import Solution
from regine.support.arguments import as_thread_count
from regine.writing.formats import Format, header, solution_text

if TYPE_CHECKING:
    from regine.listing.search import Batch

LARGEST_LISTED = 64


def solutions(puzzle: Puzzle, *, unique: bool = False) -> Iterator[Solution]:
    """Yield every solution of a size or a board, in lexicographic order.

    With `unique`, yield only the least solution of each class under rotation and reflection.
    """
    board = _listable(puzzle, unique)
    found: Iterable[Columns]
    if board.n <= LARGEST_PLAIN:
        found = plain_solutions(board, unique)
    else:
        found = (tuple(row) for batch in _batches(board, unique) for row in batch.tolist())
    return (Solution._trusted(columns) for columns in found)


def batches(puzzle: Puzzle, *, unique: bool = False) -> Iterator[Batch]:
    """Yield the same solutions as int8 arrays of shape (k, n). Each is new, and none is empty."""
    return _batches(_listable(puzzle, unique), unique)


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
    _listable(board, unique)
    stream.write(header(form, board.n).encode())
    if board.n <= LARGEST_PLAIN or limit == 0:
        for number, columns in enumerate(islice(plain_solutions(board, unique), limit), start=1):
            stream.write(solution_text(columns, form, base, number).encode())
        return

    from regine.listing.parallel import Workers
    from regine.listing.text import Formatter

    with closing(Workers(as_thread_count(threads))) as workers:
        found = workers.find(board, unique)
        for text in workers.format(found, Formatter.of(board.n, form, base), limit):
            stream.write(text)
            stream.flush()


def _listable(puzzle: Puzzle, unique: bool) -> Board:
    board = as_board(puzzle, LARGEST_LISTED, "listing")
    if unique:
        require_symmetric(board)
    return board


def _batches(board: Board, unique: bool) -> Generator[Batch]:
    if board.n <= LARGEST_PLAIN:
        import numpy as np

        if found := list(plain_solutions(board, unique)):
            yield np.array(found, np.int8)
        return

    from regine.listing.parallel import Workers

    with closing(Workers(as_thread_count(None))) as workers:
        yield from filter(len, workers.find(board, unique))
