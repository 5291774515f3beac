"""The exhaustive search, which branches on the row or column with the fewest open squares.

Each wanted line keeps a bit for every square of its own that was open at the start, so its size
does not depend on the board's. Bit 0 says that the line still wants a queen. Bits come in planes
of 16, and a plane of all the lines lies in one piece: placing a queen and finding the next line
are a few short loops that the compiler turns into vector instructions.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from regine.board import Board
from regine.compiled.bits import count_bits, lowest_bit, unsigned
from regine.compiled.jit import inlined, kernel
from regine.compiled.trials import trial
from regine.rules.backtracking import plain_solutions
from regine.solving.cover import Cover
from regine.solving.remainder import Integers, Remainder

Bits: TypeAlias = NDArray[np.uint16]

PLANE_BITS = 16
LANES = 16  # Lines are padded to whole vectors.

# A line's key holds its number of open squares above its rank, so the least key wins.
RANK_BITS = 10
MOST_WANTED_LINES = 1 << RANK_BITS
SATISFIED = (1 << 16 - RANK_BITS) - 1  # The number that a line with a queen gets.

FIRST_SLICE = 1 << 10  # Steps. Early slices are short, so that the ranks soon mean something.
WORDS_PER_SLICE = 1 << 24  # Some milliseconds' work.

_word = cast(Callable[[int], int], np.uint16)


class _State(NamedTuple):
    lines: Integers  # [square]: its four lines
    square_at: Integers  # [wanted line, bit]
    crossings: Bits  # [line, plane, wanted line]: the bits that a queen on the line clears
    open: Bits  # [depth, plane, wanted line]
    sizes: Bits  # [wanted line]: scratch
    branch: Integers  # [depth]: the line whose squares are being tried
    chosen: Integers  # [depth]: the square being tried
    dead_ends: Integers  # [wanted line]: how often it was left without a square
    rank: Bits  # [wanted line]
    ranked: Integers  # [rank]: the line


class Search:
    """A depth-first search that runs a slice at a time. It tries squares in the cover's order."""

    def __init__(self, cover: Cover) -> None:
        _prepare_kernels()
        planes = cover.longest_wanted_line() // PLANE_BITS + 1
        width = cover.wanted_count + -cover.wanted_count % LANES
        depths = cover.wanted_count + 1
        self._squares = cover.squares
        self._state = _State(
            lines=cover.lines,
            square_at=np.empty((width, planes * PLANE_BITS), np.int64),
            crossings=np.zeros((cover.line_count, planes, width), np.uint16),
            open=np.zeros((depths, planes, width), np.uint16),
            sizes=np.zeros(width, np.uint16),
            branch=np.zeros(depths, np.int64),
            chosen=np.zeros(depths, np.int64),
            dead_ends=np.zeros(width, np.int64),
            rank=np.arange(width, dtype=np.uint16),
            ranked=np.arange(width, dtype=np.int64),
        )
        self._longest_slice = WORDS_PER_SLICE // (planes * width)
        self._depth = 0
        self.steps = self.found = 0
        _lay_out(self._state, cover.wanted_count)
        self._state.branch[0] = self._state.sizes[: cover.wanted_count].argmin()

    @property
    def is_exhausted(self) -> bool:
        return self._depth < 0

    def count_some(self) -> int:
        """Run one slice, and return how many solutions it met."""
        return self._run(np.empty((0, 0), np.int64))

    def find_some(self) -> Integers | None:
        """Run one slice, and return the squares of a solution if it met one."""
        found = np.empty((1, len(self._state.chosen)), np.int64)
        return self._squares[found[0, : self._depth + 1]] if self._run(found) else None

    def list_some(self, most: int) -> Integers:
        """Run one slice, and return the squares of each solution of a whole board that it met."""
        found = np.empty((most, len(self._state.chosen) // 2), np.int64)
        return self._squares[found[: self._run(found)]]

    def _run(self, found: Integers) -> int:
        steps = min(max(FIRST_SLICE, self.steps), self._longest_slice)
        self._depth, count = _advance(self._state, self._depth, steps, found)
        self.steps += steps
        self.found += count
        self._rerank()
        return count

    def _rerank(self) -> None:
        """Break future ties in favour of the lines that have caused the most dead ends."""
        state = self._state
        state.ranked[:] = (-state.dead_ends).argsort(kind="stable")
        state.rank[:] = state.ranked.argsort()


@trial(__name__)
def _prepare_kernels() -> bool:
    def agrees(board: Board) -> bool:
        cover = Cover.of_whole(Remainder.of(board))
        listed: list[tuple[int, ...]] = []
        counting, listing = Search(cover), Search(cover)
        while not counting.is_exhausted:
            counting.count_some()
        while not listing.is_exhausted:
            listed += map(tuple, np.sort(listing.list_some(100)) % board.n)
        return counting.found == len(listed) and sorted(listed) == list(plain_solutions(board))

    # Row 0 of the second board is left whole, so that its bits take two planes.
    blocked = {(row, column) for row in range(1, 17) for column in range(17) if (row + column) % 3}
    planted = {(row, 2 * row % 17) for row in range(17)}
    return agrees(Board(9)) and agrees(Board(17, [], blocked - planted))


@kernel
def _lay_out(state: _State, wanted_count: int) -> None:
    """Give each square a bit in its row and in its column."""
    for line in range(wanted_count):
        state.open[0, 0, line] = state.crossings[line, 0, line] = 1
    for square in range(len(state.lines)):
        for line in (state.lines[square, 0], state.lines[square, 1]):
            if line < wanted_count:
                state.sizes[line] += 1
                state.square_at[line, state.sizes[line]] = square
                plane, bit = divmod(state.sizes[line], PLANE_BITS)
                state.open[0, plane, line] |= 1 << bit
                for kind in range(4):
                    state.crossings[state.lines[square, kind], plane, line] |= 1 << bit


@kernel
def _advance(state: _State, depth: int, steps: int, found: Integers) -> tuple[int, int]:
    """Search on from `depth`. Return the depth reached, -1 at the end, and the solutions met.

    If `found` has room for any, they go there, and the search stops when it is full.
    """
    count = 0
    while steps and depth >= 0:
        level = unsigned(depth)
        line = unsigned(state.branch[level])
        bit = _take_bit(state.open[level], line)
        if not bit:
            depth -= 1
            continue
        steps -= 1
        square = state.chosen[level] = state.square_at[line, unsigned(bit)]
        _place(state, state.lines[unsigned(square)], depth)
        key = _least_key(state.sizes, state.rank)
        size, scarcest = key >> RANK_BITS, state.ranked[key & MOST_WANTED_LINES - 1]
        if size == 0:
            state.dead_ends[unsigned(scarcest)] += 1
        elif size == SATISFIED:
            if len(found):
                for queen in range(depth + 1):
                    found[unsigned(count), queen] = state.chosen[queen]
            count += 1
            if count == len(found):
                break
        else:
            depth += 1
            state.branch[unsigned(depth)] = scarcest
    return depth, count


@inlined
def _take_bit(open: Bits, line: int) -> int:
    """Close the line's first open square and return its bit, or 0 if there is none."""
    for plane in range(len(open)):
        squares = int(open[plane, line]) & (-1 if plane else -2)
        if squares:
            open[plane, line] ^= squares & -squares
            return plane * PLANE_BITS + lowest_bit(squares)
    return 0


@inlined
def _place(state: _State, lines: Integers, depth: int) -> None:
    """Clear what a queen on these four lines attacks, and count each line's remaining bits."""
    crossings, sizes = state.crossings, state.sizes
    before, after = state.open[unsigned(depth)], state.open[unsigned(depth + 1)]
    row, column = crossings[unsigned(lines[0])], crossings[unsigned(lines[1])]
    diagonal, antidiagonal = crossings[unsigned(lines[2])], crossings[unsigned(lines[3])]
    for plane in range(len(before)):
        for line in range(len(sizes)):
            at = plane, line
            left = _word(before[at] & ~(row[at] | column[at] | diagonal[at] | antidiagonal[at]))
            after[at] = left
            sizes[line] = count_bits(left) + (sizes[line] if plane else 0)


@inlined
def _least_key(sizes: Bits, rank: Bits) -> int:
    least = _word(-1)
    for line in range(len(sizes)):
        squares = min(sizes[line], _word(SATISFIED)) - 1  # A line without bits wraps round.
        least = min(least, _word(squares << RANK_BITS | rank[line]))
    return int(least)
