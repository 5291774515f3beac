"""The part of a board that the exhaustive search takes on: its scarcest rows and columns.

Up to size 255, or 64 free rows, that is the whole board. Of a larger board it is the likeliest
place for a contradiction: if these lines cannot all have a queen, the board has no solution.
"""

from collections.abc import Generator

import numpy as np

from regine.solving.cover import Cover
from regine.solving.fewest import MOST_WANTED_LINES, PLANE_BITS
from regine.solving.remainder import Integers, Remainder
from regine.solving.strategies import Status

ALWAYS_WHOLE = 64  # Free rows.
LONGEST_LINE = 255  # Open squares.
LARGEST_TABLE = 1 << 25  # Words of 16 bits.
SQUARES_PER_TURN = 1 << 20
SURVEY_SQUARES = 1 << 25  # On a huge board, fewer squares make a line long.


def scarce_cover(remainder: Remainder) -> Generator[Status, None, Cover | None]:
    """Return the covering problem of the scarcest lines, or None if no line is scarce."""
    if remainder.n - len(remainder.given) <= ALWAYS_WHOLE:
        return Cover.of_whole(remainder)
    rows, row_sizes = yield from _scarce_rows(remainder)
    columns, column_sizes = yield from _scarce_rows(remainder.transposed())
    lines = np.concatenate([rows, columns + remainder.n])
    if not len(lines):
        return None
    wanted = _as_many_as_fit(lines, np.concatenate([row_sizes, column_sizes]), remainder.n)
    return (yield from _cover_of(remainder, wanted))


def _scarce_rows(remainder: Remainder) -> Generator[Status, None, tuple[Integers, Integers]]:
    """The free rows that are not too long, and their sizes. Long ones drop out early."""
    rows, columns = remainder.free_rows(), remainder.free_columns()
    blocked_rows, blocked_columns = np.divmod(remainder.blocked, remainder.n)
    lost = blocked_rows[remainder.is_safe(blocked_rows, blocked_columns)]
    sizes = -np.bincount(lost, minlength=remainder.n)[rows]
    longest = min(LONGEST_LINE, SURVEY_SQUARES // len(rows))
    # The middle of a row is attacked most, so a random order shows sooner that it is long.
    columns = np.random.default_rng(0).permutation(columns)
    while len(rows) and len(columns):
        batch, columns = np.split(columns, [SQUARES_PER_TURN // len(rows) + 1])
        sizes += remainder.is_safe(rows, batch[:, None]).sum(axis=0)
        is_short = sizes <= longest
        rows, sizes = rows[is_short], sizes[is_short]
        yield Status.UNDECIDED
    return rows, sizes


def _as_many_as_fit(lines: Integers, sizes: Integers, n: int) -> Integers:
    scarcest = sizes.argsort(kind="stable")[:MOST_WANTED_LINES]
    lines, sizes = lines[scarcest], sizes[scarcest]
    counts = np.arange(1, len(lines) + 1)
    crossing_lines = np.minimum(counts + 3 * sizes.cumsum(), 6 * n)
    table_sizes = crossing_lines * (sizes // PLANE_BITS + 1) * counts
    return lines[: np.count_nonzero(table_sizes <= LARGEST_TABLE)]


def _cover_of(remainder: Remainder, wanted: Integers) -> Generator[Status, None, Cover]:
    n, rows, columns = remainder.n, remainder.free_rows(), remainder.free_columns()
    squares = []
    for batch in np.array_split(wanted, len(wanted) * len(rows) // SQUARES_PER_TURN + 1):
        squares.append(remainder.open_squares(batch[batch < n], columns))
        squares.append(remainder.open_squares(rows, batch[batch >= n] - n))
        yield Status.UNDECIDED
    return Cover.of(np.unique(np.concatenate(squares)), wanted, n)
