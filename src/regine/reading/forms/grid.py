"""Boards drawn as grids: as many rows as a row has cells, then the next board.

    grids = [n n] {axis | rule | row}
    axis  = "0" "1" ... | "1" "2" ... | "a" "b" ...
    row   = [label] cell {cell} [label]

A whole grid may also stand on one line, as n words of n marks or as n * n cells. Rows of
numbers are left for lists unless they are square and have a background, or are 0s and 1s.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, groupby
from math import isqrt

from regine.advice import override
from regine.board import Board
from regine.reading.context import Context, Item, attempt
from regine.reading.forms.cells import EMPTY_MARKS, QUEEN_MARK, are_consecutive, legend_of, rows_of
from regine.reading.lines import Fault, FaultKind, Found, Kind, Line, Role, paragraphs
from regine.reading.words import CONSTANTS, HOLES, are_squares, is_axis, is_integer, words_of
from regine.writing.formats import GRID_TITLE, queen_text

_ONE_SQUARE = re.compile(r"(?:[01] (?![01]))?((?P<queen>[qx!♛♕👑])|[-.#*01a-z@])")
_FEW_NUMBERS = re.compile(r"\d\d?|\d+ (?![01]{3,}$)\d+|q\d+ \d+ [1-9]\d*")
# Where two spaced grids would meet: a bar or a wide gap, between marks that are a space apart.
_SEAM = re.compile(r"[^\s|] [^\s|] (?:\s{2}|\s?\|)[\s|]*[^\s|] [^\s|]")


def takes(line: Line) -> bool:
    return line.kind is Kind.DATA or line.kind is Kind.RULE


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    _drop_dimensions(lines, context)
    is_named = context.hints.form == "grid"
    in_digits = 2 * sum(len(line.words) == 1 and line.is_number for line in lines) > len(lines)
    for may_be_grid, run in groupby(lines, lambda x: is_named or _may_be_row(x.text, in_digits)):
        block = list(run)
        yield from _read_block(block, context) if may_be_grid else block


def _drop_dimensions(lines: list[Line], context: Context) -> None:
    """A judge's input may give the height and the width above the rows."""
    for place, line in enumerate(lines[:2]):
        rows = lines[place + 1 :]
        if len(rows) > 2 and len(rows[0].words) != 2 and line.words == (str(len(rows)),) * 2:
            context.headings.add(lines.pop(place).number)


def _read_block(block: list[Line], context: Context) -> Iterator[Item]:
    if all(_grid_on_one_line(line, len(block), context) for line in block):
        for line in block:
            yield _attempt(_board, _grid_on_one_line(line, len(block), context), context)
    elif (rows := rows_of(block, context)) and _are_grids(rows, context):
        yield from (_attempt(_drawn, grid, context) for grid in _grids(rows, context))
    else:
        yield from block


def _attempt(read_board: Callable[..., Board], rows: list[Line], context: Context) -> Item:
    is_named = context.hints.queen_mark is not None
    marks = {mark for row in rows for mark in row.words}
    is_named |= context.hints.star == "queen" and "*" in marks
    are_drawn = "!" in marks or any(map(QUEEN_MARK.fullmatch, marks))
    role = Role.QUEENS if is_named or are_drawn else Role.UNSTATED
    return attempt(rows[0], read_board, rows, context, role=role)


def read_listing(text: str, size: int | None) -> list[Found | Fault]:
    """A short cut through regine's own listings. It finds no boards in any other text."""
    n = text.count("\n", 0, max(text.find("\n\n"), 0))
    if n < 4 or 2 * n * n > len(text) or size not in (None, n):
        return []
    columns = {queen_text("grid", 0, column, n, 0).lower()[:-1]: column for column in range(n)}
    found: list[Found | Fault] = []
    for index, grid in enumerate(text.removesuffix("\n\n").split("\n\n")):
        title, *rows = grid.split("\n")
        queens = [row * n + columns[cells] for row, cells in enumerate(rows) if cells in columns]
        if not len(queens) == len(rows) == n or title != f"{GRID_TITLE.lower()}{index + 1}":
            return []
        found.append(Found(index * (n + 2) + 2, Board.from_numbers(n, queens), form="grid"))
    return found


@lru_cache(4096)
def _may_be_row(text: str, in_digits: bool) -> bool:
    """Leave out lists, pairs, counts and squares, so that they may touch a grid."""
    words = words_of(text)
    if is_axis(words) or (set(words) == {"1"} and text.strip() != " ".join(words)):
        return True
    digits = text.strip() if text.strip().isdecimal() else ""
    if _FEW_NUMBERS.fullmatch(" ".join(words)) or (digits and not in_digits):
        return len(digits) > 1 and digits.startswith("0")  # No count has a leading zero.
    inner = words[1:-1] if len(words) > 4 and words[0] == words[-1] else words[1:]
    cells = words[0] if len(words) == 1 and words[0].isdecimal() else inner
    return len(set(filter(is_integer, cells))) < 3 and not are_squares(words)


def _grid_on_one_line(line: Line, height: int, context: Context) -> list[Line]:
    """Its rows, if the line is a whole grid. `height` lines like it stand together."""
    words = line.words
    if 1 in (height, context.size) and _is_one_square(line, context):
        return [replace(line, words=words[-1:])]
    cells = tuple(words[0]) if len(words) == 1 else words
    if len(cells) == height or line.kind is Kind.RULE or CONSTANTS & set(words):
        return []
    if len(words) > 2 and all(len(word) == len(words) for word in words):
        return [replace(line, words=tuple(word)) for word in words]
    n = isqrt(len(cells))
    is_full = cells.count("q") == n or (cells.count("1"), cells.count("0")) == (n, n * n - n)
    if n < 3 or n * n != len(cells) or len(set(cells)) != 2 or not is_full:
        return []
    return [replace(line, words=cells[start : start + n]) for start in range(0, n * n, n)]


def _is_one_square(line: Line, context: Context) -> bool:
    """A lone queen is a board. Any other mark is one only where nothing else can be meant."""
    if not (square := _ONE_SQUARE.fullmatch(" ".join(line.words))):
        return False
    is_in_a_row = context.size != 1 and sum(map(line.text.count, ",;\t")) > 1  # As in ,Q,,
    if square["queen"] and not is_in_a_row:
        return True
    is_mark = square[1] not in "01" or context.hints.form == "grid"
    return is_mark and (context.is_one_line or context.size == 1)


def _are_grids(rows: list[Line], context: Context) -> bool:
    used, width = {cell for row in rows for cell in row.words}, _width(rows)
    if all(row.kind is Kind.RULE for row in rows):  # Empty squares, or only dividers.
        has_spaced_cells = min(len(rows), width) > 1 and width == len(words_of(rows[0].text))
        return _are_square(rows) or has_spaced_cells
    if context.hints.form != "grid" and _may_be_lists(used):
        return _are_numbers_a_grid(rows, used, context)
    is_cut_to_one_row = width > 2 and not any(map(is_integer, used)) and bool(used - EMPTY_MARKS)
    return len(rows) > 1 or is_cut_to_one_row


def _are_square(rows: list[Line]) -> bool:
    width = _width(rows)
    return width > 1 and len(rows) % width == 0 and all(len(row.words) == width for row in rows)


def _may_be_lists(used: set[str]) -> bool:
    marks = used - EMPTY_MARKS
    if marks == {"1"} and "" in used:  # A spreadsheet with blank cells.
        return False
    return any(map(is_integer, used)) and all(x in HOLES or is_integer(x) for x in marks)


def _are_numbers_a_grid(rows: list[Line], used: set[str], context: Context) -> bool:
    """They need one mark for the empty squares. All the blocks of one width then vote."""
    marks, width = used - EMPTY_MARKS, _width(rows)
    is_only_labels = rows[0].key and not marks
    if width < 3 or len(used & EMPTY_MARKS) != 1 or is_only_labels:
        return False
    if _are_square(rows):
        vote = len(marks) < 2 or all(sum(x in marks for x in row.words) < 2 for row in rows)
    else:  # A faulty grid of 0s and 1s.
        vote = len(rows) > 1 and width > 3 and marks == {"1"}
    is_grid = bool(context.votes.choose(("grid", width), vote))
    if is_grid and context.hints.queen_mark is None:
        context.note(rows[0], "read numbers as a grid", override("form", "columns"))
    return is_grid


def _grids(rows: list[Line], context: Context) -> Iterator[list[Line]]:
    """A grid ends when it is square, or at a gap if the rows after that would overfill it."""
    start = stop = 0
    for length in map(len, paragraphs(rows)):
        if start < stop and stop + length - start > _width(rows[start : min(start + 3, stop)]):
            yield rows[start:stop]
            start = stop
        stop += length
        height = stop - start
        while (n := _width(rows[start : min(start + 3, stop)])) and start + n <= stop:
            n = stop - start if n == 1 or height == context.size else n
            yield rows[start : start + n]
            start += n
    if start < stop:
        yield rows[start:]


def _width(rows: list[Line]) -> int:
    """That of most of the first rows, so that one faulty row spoils only its own grid."""
    widths = sorted(len(row.words) for row in rows[:3])
    return widths[len(widths) // 2] if widths else 0


def _drawn(rows: list[Line], context: Context) -> Board:
    first, n = rows[0], _width(rows)
    if len(rows) > 1 and all(_has_seam(row) for row in rows):
        raise first.error("grids side by side cannot be read: put one below the other")
    if n < 2:
        raise first.error("cannot find the squares of this row: give the empty ones a mark")
    if odd := next((row for row in rows if len(row.words) != n), None):
        raise odd.error(f"this row has {len(odd.words)} squares, not {n}", "not square")
    if len(rows) != n:
        height = f"{len(rows)} rows" if len(rows) > 1 else "1 row"
        cause = f"this is not a square grid: it has {height} of {n} squares"
        kind: FaultKind = "cut short" if context.size in (None, n) else "not square"
        marks = {cell for row in rows for cell in row.words}  # A third may be a frame or a label.
        raise first.error(cause, kind, is_sure=len(marks) < 3 < n < 2 * len(rows))
    if not are_consecutive([row.key for row in rows if row.key]):
        raise first.error("the labels of this grid's rows are not consecutive")
    return _board(rows, context)


def _has_seam(row: Line) -> bool:
    parts = words_of(row.text)
    is_in_parts = 1 < len(parts) < len(row.words) and "".join(parts) == "".join(row.words)
    return (is_in_parts and "" not in row.words) or bool(_SEAM.search(row.text))


def _board(rows: list[Line], context: Context) -> Board:
    n, cells = len(rows), [row.words for row in rows]
    used, legends = set().union(*cells), context.memo.setdefault(("legends", n), [])
    # Grids of one size with the same marks mean the same by them.
    legend = next((known for known in legends[:9] if used <= known.keys()), None)
    if legend is None:
        legends.append(legend := legend_of(cells, rows[0], context))
    context.marks.update(used)
    context.checked_size(rows[0], n, len(used) < 3)
    marked = {i: legend[cell] for i, cell in enumerate(chain(*cells)) if legend[cell] != "."}
    queens = [i for i in marked if marked[i] != "#"]
    return Board.from_numbers(n, queens, [i for i in marked if marked[i] != "q"])
