"""Boards drawn as grids: as many rows as a row has cells, then the next board.

    grids = {axis | rule | row}
    axis  = "0" "1" ... | "1" "2" ... | "a" "b" ...
    row   = [label] cell {cell} [label]

A whole grid may also stand on one line, as n words of n marks or as n * n cells. Rows of
numbers are left for lists unless they are square and have a background, or are 0s and 1s.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise
from math import isqrt
from statistics import median_high

from regine.board import Board
from regine.reading.context import Context, Item, attempt
from regine.reading.forms.cells import Cells, Row, are_consecutive, has_seam, is_axis, rows_of
from regine.reading.forms.marks import EMPTY_MARKS, QUEEN_MARK, Meaning, legend_of
from regine.reading.lines import Kind, Line, paragraphs
from regine.reading.words import CONSTANTS, HOLES, are_squares, is_integer, words_of

_KINDS = (Kind.DATA, Kind.RULE)


def takes(line: Line) -> bool:
    return line.kind in _KINDS


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    is_named = context.hints.form == "grid"
    for may_be_grid, run in groupby(lines, lambda line: is_named or _may_be_row(line.text)):
        block = list(run)
        yield from _read_block(block, context) if may_be_grid else block


@lru_cache(4096)
def _may_be_row(text: str) -> bool:
    """Leave out lists, pairs, counts and squares, so that they may touch a grid."""
    if is_axis(words := words_of(text)) or (
        set(words) == {"1"} and text.strip() != " ".join(words)
    ):
        return True
    if 0 < len(words) < 3 and all(word.isdecimal() and len(word) < 3 for word in words):
        return False
    inner = words[1:-1] if len(words) > 4 and words[0] == words[-1] else words[1:]
    cells = words[0] if len(words) == 1 and words[0].isdecimal() else inner
    return len(set(filter(is_integer, cells))) < 3 and not are_squares(words)


def _read_block(lines: list[Line], context: Context) -> Iterator[Item]:
    first = lines[0]
    if len(lines) == 1 and _is_one_square(first, context):
        yield attempt(first, _board, [Row(first, first.words[-1:])], context)
    elif all(_grid_on_one_line(line, len(lines)) for line in lines):
        for line in lines:
            yield attempt(line, _board, _grid_on_one_line(line, len(lines)), context)
    elif (rows := rows_of(lines, context)) and _are_grids(rows, context):
        for grid in _grids(rows):
            yield attempt(grid[0].line, _drawn_board, grid, context)
    else:
        yield from lines


def _is_one_square(line: Line, context: Context) -> bool:
    if not line.words or line.words[:-1] not in ((), ("1",)):
        return False
    mark = line.words[-1]
    lone_marks = ".-#*01" if context.hints.form == "grid" else ".-#*"
    is_queen = bool(QUEEN_MARK.fullmatch(mark)) or mark in ("x", "!")
    return is_queen or (mark in set(lone_marks) and context.is_one_line)


def _grid_on_one_line(line: Line, height: int) -> list[Row]:
    words = line.words
    cells = tuple(words[0]) if len(words) == 1 else words
    if len(cells) == height or line.kind is Kind.RULE:
        return []
    if len(words) > 2 and all(len(word) == len(words) for word in words):
        return [] if CONSTANTS & set(words) else [Row(line, tuple(word)) for word in words]
    n = isqrt(len(cells))
    if n < 3 or n * n != len(cells) or len(set(cells)) != 2:
        return []
    is_full = cells.count("q") == n or (cells.count("1"), cells.count("0")) == (n, n * n - n)
    return [Row(line, cells[start : start + n]) for start in range(0, n * n, n) if is_full]


def _are_grids(rows: list[Row], context: Context) -> bool:
    line, cells, _ = rows[0]
    if all(row.line.kind is Kind.RULE for row in rows):
        return len(cells) > 1 and (
            len(rows) % len(cells) == 0 or (line.words == cells and len(rows) > 1)
        )
    if context.hints.form == "grid":
        return True
    if all(_may_be_list(row.cells) for row in rows):
        return _are_grids_of_numbers(rows, context)
    return len(rows) > 1 or (any(map(str.isalpha, cells)) and not any(map(str.isdecimal, cells)))


@lru_cache(4096)
def _may_be_list(cells: Cells) -> bool:
    return all(not cell or cell in HOLES or is_integer(cell) for cell in cells)


def _are_grids_of_numbers(rows: list[Row], context: Context) -> bool:
    used = set(chain.from_iterable(row.cells for row in rows))
    marks, width = used - EMPTY_MARKS, max(len(row.cells) for row in rows)
    has_numbers = any(map(str.isdecimal, used))
    if used <= {"", ".", "-", "_", "1"} and used != {"1"}:
        return len(rows) > 1 or (width > 2 and not has_numbers)
    if width < 3 or len(used) - len(marks) != 1 or (not marks and rows[0].label is not None):
        return False
    if len(rows) % width or any(len(row.cells) != width for row in rows):
        return len(rows) > 1 and width > 3 and marks == {"1"}  # A grid with a fault.
    if len(marks) > 1 and any(sum(cell in marks for cell in row.cells) > 1 for row in rows):
        return False
    if context.hints.queen_mark is None and has_numbers:
        context.note(rows[0].line, "read numbers as a grid (--input-format columns overrides this)")
    return True


def _grids(rows: list[Row]) -> Iterator[list[Row]]:
    """A grid ends when it is square, or at a gap if the rows after that would overfill it."""
    unfinished: list[Row] = []
    sizes = map(len, paragraphs([row.line for row in rows]))
    for start, stop in pairwise(accumulate(sizes, initial=0)):
        if unfinished and len(unfinished) + stop - start > _width(unfinished):
            yield unfinished
            unfinished = []
        start -= len(unfinished)
        while (
            start < stop
            and start + (n := max(2, _width(rows[start : min(stop, start + 3)]))) <= stop
        ):
            yield rows[start : start + n]
            start += n
        unfinished = rows[start:stop]
    if unfinished:
        yield unfinished


def _width(rows: list[Row]) -> int:
    """That of most of the first rows, so that one faulty row spoils only its own grid."""
    return median_high([len(row.cells) for row in rows[:3]])


def _drawn_board(rows: list[Row], context: Context) -> Board:
    first, n = rows[0].line, _width(rows)
    if len(rows) > 1 and all(map(has_seam, rows)):
        raise first.error("grids side by side cannot be read: put one below the other")
    if n < 2:
        raise first.error("cannot find the squares of this row: give the empty ones a mark")
    for line, cells, _ in rows:
        if len(cells) != n:
            raise line.error(f"this row has {len(cells)} squares, not {n}", "not square")
    if len(rows) != n:
        shape = f"{len(rows)} {'row' if len(rows) == 1 else 'rows'} of {n} squares"
        cause = f"this is not a square grid: it has {shape}"
        raise first.error(cause, "cut short" if context.size in (None, n) else "not square")
    if not are_consecutive([row.label for row in rows if row.label is not None]):
        raise first.error("the labels of this grid's rows are not consecutive")
    return _board(rows, context)


def _board(rows: list[Row], context: Context) -> Board:
    line, cells = rows[0].line, [row.cells for row in rows]
    n = context.checked_size(line, len(rows))
    key = tuple(sorted(cells))  # The solutions of one size all have the same rows.
    if (columns := context.memo.get(key)) is None:
        columns = context.memo[key] = _marked_columns(cells, line, context)
    queens, blocked = (
        [row * n + column for row in range(n) for column in marked[cells[row]]] if marked else ()
        for marked in columns
    )
    return Board.from_numbers(n, queens, blocked)


def _marked_columns(
    rows: Sequence[Cells], line: Line, context: Context
) -> list[dict[Cells, list[int]]]:
    """For the queens and then for the blocked squares, their columns in each row."""
    legend = legend_of(rows, line, context)
    wanted = (Meaning.QUEEN, Meaning.BLOCKED)
    return [
        {row: [column for column, mark in enumerate(row) if mark in marks] for row in rows if marks}
        for marks in ({mark for mark in legend if meaning in legend[mark]} for meaning in wanted)
    ]
