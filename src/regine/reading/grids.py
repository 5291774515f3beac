"""Boards drawn as grids: as many rows as a row has cells, then the next board."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from regine.board import Board, Square
from regine.reading.cells import (
    are_consecutive,
    choose_splitter,
    may_be_rule,
    without_row_labels,
    words,
)
from regine.reading.context import Context, Line
from regine.reading.marks import EMPTY_MARKS, Meaning, meanings

# Where two spaced grids would meet: a bar or a wide gap, between marks that are a space apart.
_SEAM = re.compile(r"[^\s|] [^\s|] (?:\s{2}|\s*+\|)[\s|]*+[^\s|] [^\s|]")


class _Row(NamedTuple):
    line: Line
    cells: list[str]


def read_grids(lines: Sequence[Line], context: Context) -> Iterator[Board]:
    lines, labels = without_row_labels(lines)
    rows = _rows(lines)
    _refuse_equally_short_grids(rows)
    start = 0
    while start < len(rows):
        n = len(rows[start].cells)
        grid = rows[start : start + n]
        _check_shape(rows[start], grid, is_alone=len(rows) == 1)
        if not are_consecutive(labels[start : start + n]):
            raise grid[0].line.error("the labels of this grid's rows are not consecutive")
        yield _board(grid, context)
        start += n


def _rows(lines: Sequence[Line]) -> list[_Row]:
    """The lines that are rows of squares. One that may be a rule must look like the others."""
    certain = [line for line in lines if not may_be_rule(line)]
    if not certain:
        return _rows_of_empty_grid(lines)
    split = cache(choose_splitter(certain))
    widths = {len(split(line.text)) for line in certain}
    in_use = set(" .#*").union(*{line.text for line in certain})
    return [
        _Row(line, split(line.text))
        for line in lines
        if not may_be_rule(line) or (set(line.text) <= in_use and len(split(line.text)) in widths)
    ]


def _rows_of_empty_grid(lines: Sequence[Line]) -> list[_Row]:
    lines = [line for line in lines if not re.search("[+=~:]", line.text)]
    lines = [line for line in lines if "|" in line.text] or lines
    if len(lines) < 2:
        return []
    split = choose_splitter(lines)
    rows = [_Row(line, split(line.text)) for line in lines]
    return rows if all(len(row.cells) == len(rows) for row in rows) else []


def _refuse_equally_short_grids(rows: list[_Row]) -> None:
    """Blank lines mean nothing, but four grids of three rows must not become three of four."""
    starts = [index for index, row in enumerate(rows) if row.line.after_gap or index == 0]
    heights = {end - start for start, end in pairwise([*starts, len(rows)])}
    if len(heights) == 1 and len(starts) > 1:
        height, width = heights.pop(), len(rows[0].cells)
        if width and height % width and width % height and len(rows) > width:
            raise rows[0].line.error(_not_square(height, width))


def _not_square(height: int, width: int) -> str:
    rows = "row" if height == 1 else "rows"
    return f"this is not a square grid: it has {height} {rows} of {width} squares"


def _check_shape(first: _Row, grid: list[_Row], is_alone: bool) -> None:
    n = len(first.cells)
    if len(grid) > 1 and all(map(_has_seam, grid)):
        raise first.line.error("grids side by side cannot be read: put one below the other")
    if n < 2 and not (n and is_alone):
        raise first.line.error("cannot find the squares of this row: give the empty ones a mark")
    for line, cells in grid:
        if len(cells) != n:
            raise line.error(
                f"this row has {len(cells)} squares, but that on line {first.line.number} has {n}"
            )
    if len(grid) < n:
        raise first.line.error(_not_square(len(grid), n))


def _has_seam(row: _Row) -> bool:
    parts = words(row.line.text)
    is_packed_in_parts = (
        len(parts) > 1 and "".join(parts) == "".join(row.cells) and parts != row.cells
    )
    return (is_packed_in_parts and "" not in row.cells) or bool(_SEAM.search(row.line.text))


def _board(grid: list[_Row], context: Context) -> Board:
    line = grid[0].line
    n = context.checked_size(line, len(grid))
    if n == 1 and (mark := grid[0].cells[0]) not in EMPTY_MARKS and mark not in "qx1#*!♛♕👑":
        raise line.error(f"cannot read {mark!r} as a board")
    meaning = meanings([row.cells for row in grid], line, context)

    def squares(wanted: Meaning) -> list[Square]:
        marks = {mark for mark in meaning if wanted in meaning[mark]}
        return [
            (row, column)
            for row, (_, cells) in enumerate(grid if marks else ())
            for column, mark in enumerate(cells)
            if mark in marks
        ]

    return Board(n, squares(Meaning.QUEEN), squares(Meaning.BLOCKED))
