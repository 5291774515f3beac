"""Backtracking without branches: extend a whole chunk of partial boards by one row at a time.

Plain backtracking spends most of its time on mispredicted branches. Here each row keeps a chunk of
partial boards in lexicographic order, and one tight loop makes the next row's chunk from it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regine.board import Board
from regine.compiled.bits import count_bits, lowest_bit, shift_down, unsigned
from regine.compiled.jit import inlined, kernel, record_type, subroutine
from regine.compiled.lanes import Words
from regine.compiled.trials import trial
from regine.rules.backtracking import plain_solutions

Batch: TypeAlias = NDArray[np.int8]

CHUNK = 256
CHUNK_ROOM = CHUNK + 64  # A board's children all go into one chunk.
BATCH_ROOM = 8192
EFFORT = 4_000_000  # How many queens to place before returning to Python: about 10 ms.

# The masks describe the board's first empty row. The parent is a place in the chunk above.
PARTIAL_BOARD = record_type("options", "columns", "rising", "falling", "parent")


class Frontier(NamedTuple):
    """For each row, a chunk of the boards that reach it. Those from `cursor` to `size` wait."""

    open_columns: Words
    chunks: Any
    cursor: Words
    size: Words
    litters: Words  # Scratch space for `expand`; zero between calls.


@trial(__name__)
def _prepare_kernels() -> bool:
    found = extensions(np.full(9, 511), np.empty((1, 0), np.int8), 9)
    return np.array_equal(np.concatenate(list(found)), list(plain_solutions(Board(9))))


def extensions(open_columns: Words, starts: Batch, length: int) -> Iterator[Batch]:
    """Extend at most CHUNK safe partial boards to `length` queens, in every way and in order.

    Boards whose next row has no room are left out. A batch comes every few milliseconds, so it
    can be empty.
    """
    _prepare_kernels()
    n, row = len(open_columns), starts.shape[1]
    chunks = np.empty((n, CHUNK_ROOM), PARTIAL_BOARD)
    cursor, size, litters = (np.zeros(count, np.int64) for count in (n, n, CHUNK_ROOM))
    frontier = Frontier(open_columns, chunks, cursor, size, litters)
    enter(frontier, starts)
    found = np.empty((BATCH_ROOM, length), np.int8)
    while row >= starts.shape[1]:
        row, count = advance(frontier, row, starts, found)
        yield found[:count].copy()


@kernel
def enter(frontier: Frontier, starts: Batch) -> None:
    """Put the starting boards into the chunk of their first empty row."""
    first_row = starts.shape[1]
    for start in range(len(starts)):
        board = frontier.chunks[first_row, frontier.size[first_row]]
        board.columns = board.rising = board.falling = 0
        board.options, board.parent = frontier.open_columns[0], start
        for row in range(first_row):
            add_queen(board, 1 << starts[start, row], frontier.open_columns[row + 1], board)
        frontier.size[first_row] += board.options != 0


@kernel
def advance(frontier: Frontier, row: int, starts: Batch, found: Batch) -> tuple[int, int]:
    """Search on from `row` for a while. Return the row reached, and how many boards were found."""
    last_row = min(found.shape[1], len(frontier.open_columns) - 1)
    count = effort = 0
    while row >= starts.shape[1] and count + CHUNK_ROOM <= len(found) and effort < EFFORT:
        if frontier.cursor[row] == frontier.size[row]:
            row -= 1
        elif row == last_row:
            for place in range(frontier.size[row]):
                trace(frontier.chunks, row, place, starts, found[count])
                count += 1
            row -= 1
        else:
            effort += expand(frontier, row)
            row += 1
    return row, count


@subroutine
def expand(frontier: Frontier, row: int) -> int:
    """Refill the next row's chunk from this row's. Return how many queens were placed."""
    parents, children, litters = frontier.chunks[row], frontier.chunks[row + 1], frontier.litters
    first = last = frontier.cursor[row]
    waiting_end, open_below = frontier.size[row], frontier.open_columns[row + 1]
    # Leave each parent's options at the turn of its first child, so that one loop of known
    # length can serve all the parents.
    turns = 0
    while last < waiting_end and turns < CHUNK:
        litters[unsigned(turns)] = options = parents[unsigned(last)].options
        turns += count_bits(options)
        last += 1
    parent, untried, size = first - 1, 0, 0
    for turn in range(turns):
        parent += litters[turn] != 0
        untried |= litters[turn]
        litters[turn] = 0
        child = children[unsigned(size)]
        child.parent = parent
        add_queen(parents[unsigned(parent)], untried & -untried, open_below, child)
        size += child.options != 0  # Otherwise the next child overwrites it.
        untried &= untried - 1
    frontier.cursor[row] = last
    frontier.cursor[row + 1], frontier.size[row + 1] = 0, size
    return turns


@inlined
def add_queen(board: Any, queen: int, open_below: int, child: Any) -> None:
    columns = board.columns | queen
    rising = (board.rising | queen) << 1
    falling = shift_down(board.falling | queen, 1)
    child.columns, child.rising, child.falling = columns, rising, falling
    child.options = open_below & ~(columns | rising | falling)


@inlined
def trace(chunks: Any, row: int, place: int, starts: Batch, columns: Batch) -> None:
    """Read a board's queens off the chain of its ancestors."""
    board = chunks[row, place]
    if row < len(columns):  # The last row of a solution has just one square left.
        columns[row] = lowest_bit(board.options)
    for above in range(row - 1, starts.shape[1] - 1, -1):
        parent = chunks[unsigned(above), unsigned(board.parent)]
        columns[unsigned(above)] = lowest_bit(board.columns ^ parent.columns)
        board = parent
    for above in range(starts.shape[1]):
        columns[above] = starts[board.parent, above]
