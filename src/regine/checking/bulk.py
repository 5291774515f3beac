"""Find the solutions among many boards at once."""

from collections.abc import Iterator
from struct import Struct

import numpy as np

from regine.board import Board
from regine.checking.marks import Answer, Solved
from regine.reading.bulk import CHUNK_BOARDS, Table
from regine.rules.open_squares import open_columns


def answers_of(table: Table, puzzle: Board) -> Iterator[Answer]:
    """The boards, which must have the puzzle's size. Those that solve it need no further look."""
    rows = np.arange(puzzle.n, dtype=np.int8)
    is_open = np.array([[mask >> c & 1 for c in range(puzzle.n)] for mask in open_columns(puzzle)])
    for start in range(0, len(table.lines), CHUNK_BOARDS):
        columns = table.columns[start : start + CHUNK_BOARDS]
        solves = np.asarray(is_open[rows, columns].all(axis=1))
        for diagonals in columns + rows, columns - rows:
            # Above n = 32 two diagonals may share a bit, and that board is then judged alone.
            bits = np.uint64(1) << (diagonals & 63).astype(np.uint64)
            solves &= np.bitwise_count(np.bitwise_or.reduce(bits, axis=1)) == puzzle.n
        boards = Struct(f"{puzzle.n}b").iter_unpack(columns.data)
        for line, board, is_right in zip(
            table.lines[start:], boards, solves.tolist(), strict=False
        ):
            yield line, Solved(board) if is_right else board
