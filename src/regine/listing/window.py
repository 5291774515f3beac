"""List a part that has few free rows by meeting in the middle.

Backtracking visits 77 partial boards for each solution at n = 16, most of them in the last rows,
and it solves those rows again under every beginning. Here they are listed once. A part's window is
where its free rows and columns cross. Its last six rows are the lower half, and the others the
upper.

- Each half is listed by its set of columns. A placement is a word with a bit for each diagonal that
  it takes. The list for a set of columns comes from the lists for that set less one column: keep
  the words that miss the new queen's two diagonals, and add hers.
- An upper half fits only lower halves on exactly the other columns, and of those the ones that
  share no bit with it. The diagonals that both halves use most get the low 32 bits, so one upper
  half is tested against 32 lower ones at once. A hit is checked on all 64 bits.
- Each placement carries a key with four bits for each row's column. A solution's key is the union
  of its halves', so sorting the keys sorts the solutions.

A diagonal with only one open square needs no bit. A window that still needs more than 63 is
searched or split like any other part.
"""

from __future__ import annotations

from threading import local
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regine.board import Board
from regine.compiled.lanes import TAGS, Words
from regine.compiled.trials import trial
from regine.listing import window_kernels
from regine.listing.parts import Batch, Part
from regine.listing.window_kernels import DIGIT_BITS, NO_ROOM, ROW_BYTES, Half, meet, unpack
from regine.rules.backtracking import plain_solutions
from regine.rules.open_squares import open_columns

WINDOW_ROWS = 16
LOWER_ROWS = 6  # Earlier queens attack these least, so they have the most placements.
MOST_DIAGONALS = 63
FIRST_ROOM = 1 << 16  # Placements.


class _Scratch(local):
    """A thread's buffers. Fresh ones would cost more in page faults than the work on them."""

    def __init__(self) -> None:
        self.resize(FIRST_ROOM)

    def resize(self, room: int) -> None:
        self.lists = np.empty((2, 2, room), np.int64)
        self.spans = np.empty((2, 1 << WINDOW_ROWS, 2), np.int64)
        self.tags = np.empty(room + TAGS, np.int32)
        self.found = np.empty(room, np.int64)


_scratch = _Scratch()


class Window(NamedTuple):
    """The squares where a part's free rows and columns cross."""

    part: Part
    rows: Words
    columns: Words
    open_columns: Words
    diagonals: Words  # [row, column]: a bit for each diagonal that it shares with an open square.

    @classmethod
    def of(cls, part: Part) -> Window | None:
        """The part's window, unless it has too few rows to halve or too much to fit a word."""
        if not 2 <= len(part.free) <= WINDOW_ROWS:
            return None
        rows, columns = np.array(part.free), np.array(part.free_columns())
        is_open = part.is_open()[np.ix_(rows, columns)]
        diagonals = _diagonal_bits(rows, columns, is_open)
        masks = is_open @ (1 << np.arange(len(rows)))
        return None if diagonals is None else cls(part, rows, columns, masks, diagonals)

    def solutions(self) -> Batch:
        _prepare_kernels()
        space = _scratch
        while (count := meet(self._half(0), self._half(1), space.tags, space.found)) == NO_ROOM:
            space.resize(4 * len(space.found))
        keys, n = space.found[:count], len(self.part.rows)
        keys.view(np.uint64).sort()
        columns = np.empty(count * n + ROW_BYTES, np.uint8)
        unpack(keys, self._digit_meanings(), n, columns)
        return columns[: count * n].view(np.int8).reshape(count, n)

    def _digit_meanings(self) -> Words:
        """[place, digit]: a solution's bytes, but zero in the window's other rows."""
        size = len(self.rows)
        meanings = np.zeros((size, 1 << DIGIT_BITS, ROW_BYTES), np.int8)
        meanings[0, :, : len(self.part.rows)] = self.part.blank_batch(1)
        meanings[np.arange(size), :size, self.rows[::-1]] = self.columns
        return meanings.view(np.int64).ravel()

    def _half(self, which: int) -> Half:
        digits = np.arange(len(self.rows))
        keys = digits << DIGIT_BITS * digits[::-1, None]
        spans, lists = _scratch.spans[which, : 1 << len(digits)], _scratch.lists[which]
        rows = _halves(len(digits))[which]
        return Half(self.open_columns[rows], self.diagonals[rows], keys[rows], spans, *lists)


def _diagonal_bits(rows: Words, columns: Words, is_open: NDArray[np.bool_]) -> Words | None:
    """Number the diagonals that open squares share, first those on which the halves clash most."""
    reach = 2 * max(rows[-1], columns[-1]) + 1
    lines = np.array([rows[:, None] + columns, rows[:, None] - columns + 2 * reach])
    upper, lower = (
        np.bincount(lines[:, half][:, is_open[half]].ravel(), minlength=3 * reach)
        for half in _halves(len(rows))
    )
    shared = np.flatnonzero(upper + lower > 1)
    if len(shared) > MOST_DIAGONALS:
        return None
    bits = np.zeros(3 * reach, np.int64)
    bits[shared[(-upper * lower)[shared].argsort()]] = 1 << np.arange(len(shared))
    both: Words = bits[lines[0]] | bits[lines[1]]
    return both


def _halves(rows: int) -> list[slice]:
    middle = rows - min(rows // 2, LOWER_ROWS)
    return [slice(middle), slice(middle, rows)]


@trial(window_kernels.__name__)
def _prepare_kernels() -> bool:
    def agrees(board: Board) -> bool:
        part = Part.of(open_columns(board))
        window = Window.of(part) if part else None
        assert window
        return np.array_equal(window.solutions(), list(plain_solutions(board)))

    return agrees(Board(11)) and agrees(Board(12, [(1, 4)], [(7, 7)]))
