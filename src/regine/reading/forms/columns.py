"""Lists of columns, one board to a line.

table  = [header] {[index | size | bullet] entry entry {entry}}
header = ["#"] "0" "1" ... | "row_0" "row_1" ...
entry  = the queen's column | "-1" | "_" | "null" | ...
"""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from regine.board import Board
from regine.reading import coordinates
from regine.reading.context import Context, Item, attempt
from regine.reading.forms.cells import is_axis
from regine.reading.lines import Kind, Line
from regine.reading.words import HOLES, is_permutation

Lists: TypeAlias = list[tuple[Line, Sequence[str]]]


def takes(line: Line) -> bool:
    """A line that is mostly entries is taken, so that its fault can be named."""
    entries = [word for word in line.words if word.isdecimal() or word in HOLES]
    is_list = 2 * len(entries) > len(line.words) and (line.is_bracketed or len(line.words) > 1)
    return is_list or line.kind is Kind.LONG_LIST


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    first, *below = lines
    if first.words[:1] == ("#",) and not context.hints.axes:
        choices = "--axes row-column or --axes column-row"
        yield first.fault(f"cannot tell whether this heading names rows or columns: give {choices}")
        return
    header = first if _is_header(first, below, context) else first.above
    names = tuple(re.findall("[0-9]+", header.text)) if header and not header.is_bracketed else ()
    rows: Lists = [(line, line.words) for line in (below if header is first else lines)]
    if header and is_axis(names) and len(names) > 2 and (header is first or not takes(header)):
        context.headings.add(header.number)
        rows = [(line, words[len(words) == len(names) + 1 :]) for line, words in rows]
    elif is_axis(tuple(words[0] for _, words in rows if words)) and _have_serials(rows, context):
        context.note(first, "took the first number of each line for its serial number")
        rows = [(line, words[1:]) for line, words in rows]
    yield from read_lists(rows, context)


def _is_header(line: Line, below: list[Line], context: Context) -> bool:
    if not below or line.is_bracketed or not is_axis(line.words) or len(line.words) < 3:
        return False
    if line.words[0] == "#" or all(len(row.words) == len(line.words) + 1 for row in below):
        return True
    # `0 1 2 3` is also a board, and the first that a faulty program prints.
    if context.hints.form or " ".join(line.words) == line.text.strip():
        return False
    if is_header := all(map(_is_solution, below)):
        context.note(line, "took this line for a header (--input-format columns overrides this)")
    return is_header


def _is_solution(line: Line) -> bool:
    n = len(line.words) + 1  # Wide enough for either base.
    return is_permutation(line.words) and not Board(n, enumerate(map(int, line.words))).conflicts(1)


def _have_serials(rows: Lists, context: Context) -> bool:
    if context.size is not None:
        return all(len(words) == context.size + 1 for _, words in rows)
    return sum(is_permutation(words[1:]) - is_permutation(words) for _, words in rows) > 0


def read_lists(rows: Lists, context: Context) -> Iterator[Item]:
    """A board for each list. A list that shows no base of its own takes that of the others."""
    line, words = rows[0]
    used = {word for _, words in rows for word in words}
    if rows[1:] and not context.hints.form and (len(words) == 2 or 0 < len(used) < 3):
        other = "pairs" if len(words) == 2 else "grid"
        context.note(line, f"read each line as a list (--input-format {other} overrides this)")
    if rows[1:] and sum(len(words) for _, words in rows) == len(used) == context.size:
        context.note(line, "joined these lines into one list")
        rows = [(line, [word for _, words in rows for word in words])]
    one_based = "0" not in used and any(str(context.size or len(w)) in w for _, w in rows)
    for line, words in rows:
        read_board = _long_board if line.kind is Kind.LONG_LIST else _board
        yield attempt(line, read_board, line, _trimmed(line, words, context), one_based, context)


def _trimmed(line: Line, words: Sequence[str], context: Context) -> Sequence[str]:
    """The list without a bullet or the size before it."""
    n = len(words) - 1
    if n < 3 or context.size not in (None, n) or line.is_bracketed:
        return words
    is_bullet = words[0] in ("-", "*", "•") and is_permutation(words[1:])
    if is_bullet or (words[0] == str(n) and context.size):
        context.note(line, f"left out the {words[0]} before the list (--size {n + 1} keeps it)")
        return words[1:]
    if words[0] == str(n) and words.count("0") > 1:
        context.note(line, f"took the first number for a column (--size {n} makes it the size)")
    return words


def _board(line: Line, words: Sequence[str], one_based: bool, context: Context) -> Board:
    holes = HOLES | {"0"} if context.hints.base == 1 else HOLES
    columns = {row: line.integer(word) for row, word in enumerate(words) if word not in holes}
    n, axes = _size(len(words), line, context), context.hints.axes
    base = coordinates.choose_base([*columns.values(), *[n] * one_based], n, line, context)
    if axes in (None, "row-column"):
        return Board.from_numbers(n, [row * n + column - base for row, column in columns.items()])
    return Board(n, (coordinates.orient(i, entry - base, n, axes) for i, entry in columns.items()))


def _size(length: int, line: Line, context: Context) -> int:
    """A list that is shorter than the given size fills the first rows."""
    text = line.text.strip(" \t,;").replace(", ", ",")
    if any(0 < text.count(delimiter * 2) < length - 1 for delimiter in ",;"):
        raise line.error("the list has an empty field: write -1 for a row with no queen")
    if context.size is None or length >= context.size:
        return context.checked_size(line, length)
    coordinates.require_queens([line], False, context)
    context.note(line, f"took a list shorter than {context.size} for the start of a board")
    return context.size


def _long_board(line: Line, words: Sequence[str], one_based: bool, context: Context) -> Board:
    """`_board` for a list of natural numbers, with NumPy."""
    import numpy as np

    columns = np.fromstring(line.text.translate(str.maketrans(",;", "  ")), np.int64, sep=" ")
    n, rows = _size(len(columns), line, context), np.arange(len(columns), dtype=np.int32)
    if context.hints.base == 1:
        rows, columns = rows[columns != 0], columns[columns != 0]
    extremes = [int(columns.min()), int(columns.max())] if len(columns) else []
    columns -= coordinates.choose_base(extremes, n, line, context)
    return Board(n, np.column_stack(coordinates.orient(rows, columns, n, context.hints.axes)))
