"""Solutions by their place in the listing: count the parts before them, and list the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from regine.board import Board, Puzzle, as_board
from regine.counting import count
from regine.errors import InputError, PastTheEndError
from regine.listing import LARGEST_LISTED, batches, before_the_mirror
from regine.rules.open_squares import open_columns, open_squares
from regine.solution import Solution
from regine.support.arguments import as_integer

if TYPE_CHECKING:
    from regine.listing.parts import Batch

LISTED_PER_PICK = 100_000  # To list so many solutions costs about as much as to count some parts.
LARGEST_SAMPLE = 1_000_000


def nth(
    puzzle: Puzzle,
    index: SupportsIndex,
    *,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Solution:
    """The solution with this index, from 0, in the order of `solutions`.

    Past the end it raises an IndexError. `progress` is told how many have been skipped.

    >>> import regine
    >>> regine.nth(8, 91)
    Solution([7, 3, 0, 2, 5, 1, 6, 4])
    """
    board, index = as_board(puzzle, LARGEST_LISTED, "listing"), as_integer(index, "the index")
    if index < 0:
        raise PastTheEndError("the index of a solution cannot be negative")
    with closing(batches_from(board, index, threads, progress)) as found:
        return Solution(next(found)[0].tolist())


def sample(
    puzzle: Puzzle,
    k: SupportsIndex,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Solution]:
    """k different solutions, in lexicographic order. Every set of k is equally likely.

    If there are fewer, it raises a ValueError. `progress` follows the count, and then the
    solutions that have been found.

    >>> import regine
    >>> len(set(regine.sample(8, 5))), regine.sample(8, 5, seed=1) == regine.sample(8, 5, seed=1)
    (5, True)
    """
    board, k = as_board(puzzle, LARGEST_LISTED, "listing"), as_integer(k, "k")
    if not 0 <= k <= LARGEST_SAMPLE:
        raise InputError(f"a sample holds from 0 to {LARGEST_SAMPLE:,} solutions, not {k:,}")
    generator = Random(None if seed is None else hex(as_integer(seed, "the seed")))
    if k == 0:
        return []
    total = count(board, threads=threads, progress=progress)
    if k > total:
        raise InputError(f"a sample of {k:,} is too large: the puzzle has {_solutions(total)}")
    indices, half = sorted(generator.sample(range(total), k)), before_the_mirror(board, total)
    places = [index if index < half else total - 1 - index for index in indices]
    wanted, at = sorted(set(places)), dict[int, Solution]()
    work = _Work(threads, lambda: progress and progress(len(at), k))
    at.update(zip(wanted, _pick(board, total, wanted, work), strict=True))
    return [
        at[place] if place == index else Solution(board.n - 1 - column for column in at[place])
        for index, place in zip(indices, places, strict=True)
    ]


def batches_from(
    board: Board,
    index: int,
    threads: int | None,
    progress: Callable[[int, int], object] | None,
) -> Generator[Batch, None, None]:
    """The listing from this index on. It yields at least one solution, or raises."""
    from regine.listing.estimates import Estimator
    from regine.listing.parts import Part

    parts, left, estimator = deque([board]), index, Estimator()
    work = _Work(threads, lambda: progress and progress(index - left, index))
    while parts and left > LISTED_PER_PICK:
        part = parts.popleft()
        if not (shape := Part.of(open_columns(part))):
            continue
        # A part that surely holds the index is not counted: that could take for ever.
        is_surely_larger = shape.free and estimator.solutions(shape) > 2 * left
        if is_surely_larger or (size := work.count(part)) > left:
            parts.extendleft(reversed(_split(part)))
        else:
            left -= size
            if shape.free:
                estimator.learn(shape, size)
    for part in parts:
        with closing(batches(part, threads=threads)) as found:
            for batch in found:
                if len(batch) > left:
                    yield batch[max(left, 0) :]
                else:
                    work.report()
                left -= len(batch)
    if left >= 0:
        have = f"the puzzle has {_solutions(index - left)}"
        raise PastTheEndError(f"there is no solution after the first {index:,}: {have}")


class _Work(NamedTuple):
    threads: int | None
    report: Callable[[], object]

    def count(self, part: Board) -> int:
        return count(part, threads=self.threads, progress=lambda *_: self.report())


def _pick(part: Board, size: int, indices: Sequence[int], work: _Work) -> Iterator[Solution]:
    """The solutions with these ascending indices, of a part that has `size` of them."""
    start = done = 0
    if size <= LISTED_PER_PICK * len(indices):
        with closing(batches(part, threads=work.threads)) as found:
            while done < len(indices):
                batch = next(found)
                end = bisect_left(indices, start + len(batch))
                yield from (Solution(batch[i - start].tolist()) for i in indices[done:end])
                start, done = start + len(batch), end
                work.report()
        return
    pieces = iter(_split(part))
    while done < len(indices):
        piece = next(pieces)
        size = work.count(piece)
        end = bisect_left(indices, start + size)
        if end > done:
            yield from _pick(piece, size, [i - start for i in indices[done:end]], work)
        start, done = start + size, end


def _split(part: Board) -> list[Board]:
    """A board for each open square of the first free row, in the listing's order."""
    row, columns = min(open_squares(part).items())
    return [Board(part.n, [*part.queens, (row, column)], part.blocked) for column in columns]


def _solutions(total: int) -> str:
    return f"{total:,} solution{'s' * (total != 1)}"
