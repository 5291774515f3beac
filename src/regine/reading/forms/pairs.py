"""Pairs of coordinates, one to a line or to a bracket.

board  = [count] [header] {pair}
header = a table's names, among them "row" and "column", or "x" and "y"
pair   = a line of that table | number number | ["q"] number (":" | "=" | "->") number
       | ["queen" number "at"] "row" number "column" number
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from regine.advice import Advice, override
from regine.board import Board
from regine.hints import Axes
from regine.reading import coordinates
from regine.reading.context import Context, Item, attempt
from regine.reading.lines import Kind, Line
from regine.reading.words import is_integer, words_of
from regine.rules.attacks import Square

ROW_NAME = re.compile(r"(?:q|queen|row|x)?[\s_#]?([0-9]{1,9})[\s,;.:)=>-]*")
_AXES = {"r": "row", "c": "column", "col": "column"}
_AXIS = "r|row|c|col|column|x|y"
_FILLERS = {"queen", "q", "is", "placed", "at", "in", "on", "and", "index", "id"}


def takes(line: Line) -> bool:
    return any(map(str.isdecimal, line.words)) or _pair(line, None) is not None


def _pair(line: Line, header: Line | None) -> Square | None:
    words = line.cells_under(header, _AXIS) if header else line.words
    if _is_spelled(line):
        words = _spelled_pair(line.text)
    elif len(words) == 1 and (row := ROW_NAME.fullmatch(line.key or line.label)):
        words = (row[1], *words) if line.key or len(words[0]) < 4 else ()
    is_pair = len(words) == 2 and all(is_integer(word) and len(word) < 19 for word in words)
    return (int(words[0]), int(words[1])) if is_pair else None


def _is_spelled(line: Line) -> bool:
    """Prose has words of its own only as the row of a table."""
    return line.kind is Kind.PROSE and not line.words and "c" in line.text


def _spelled_pair(text: str) -> tuple[str, ...]:
    """The row and the column in `queen 2 is at column 3, row 1`."""
    found = re.findall(r"[^\W\d_]+|-?[0-9]+", text[:200])
    parts = [_AXES.get(part, part) for part in found if part not in _FILLERS]
    named = dict(zip(parts[-4::2], parts[-3::2], strict=False)) if len(parts) < 7 else {}
    is_whole = named.keys() == {"row", "column"} and all(map(str.isdecimal, parts[:-4]))
    return (named["row"], named["column"]) if is_whole else ()


def _axes_named_by(line: Line | None) -> str:
    """Their order, if the line is a table's header. Otherwise nothing."""
    names = words_of(text := line.text[:200] if line else "")
    is_sentence = len(names) >= 4 + sum(map(text.count, ",;\t|"))
    axes = "-".join(_AXES.get(name, name) for name in names if name in _AXIS.split("|"))
    is_header = axes in get_args(Axes) and not (is_sentence or any(map(str.isdecimal, names)))
    return axes if is_header else ""


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    axes = _axes_named_by(lines[0].above)
    if header := lines[0].above if axes else None:
        context.headings.add(header.number)
        if gap := next((line for line in lines if "" in line.cells_under(header, _AXIS)), None):
            yield gap.fault("a cell is empty")
            return
    pairs = {line: pair for line in lines if (pair := _pair(line, header))}
    has_serials = header and "solution" in words_of(header.text[:200])
    serial = {x: x.cells_under(header, "solution") for x in pairs} if header and has_serials else {}
    for (are_pairs, _), run in groupby(lines, lambda line: (line in pairs, serial.get(line))):
        alike = list(run)
        if not are_pairs or (not header and _are_lists(alike, context)):
            yield from alike
        else:
            for board in coordinates.boards_among(alike, pairs.__getitem__):
                squares = [pairs[line] for line in board]
                yield attempt(board[0], _board, board, squares, axes, context)


def _are_lists(lines: list[Line], context: Context) -> bool:
    """On a 2x2 board a list is two numbers too."""
    if context.is_nested or context.hints.form == "pairs" or len(lines[0].words) != 2:
        return False
    is_small = len(lines) == 1 and set(lines[0].words) <= {"0", "1", "2"}
    return (is_small if context.size is None else context.size == 2) and "(" not in lines[0].label


def _board(lines: list[Line], pairs: list[Square], header: str, context: Context) -> Board:
    line, hints = lines[0], context.hints
    numbers = {number for pair in pairs for number in pair}
    from_zero = min(numbers) <= 0 if hints.base is None else hints.base == 0
    n = coordinates.choose_size(lines, pairs, max(numbers) + from_zero, context)
    base = coordinates.choose_base(numbers, n, line, context, "pairs", len(pairs) == n)
    axes = "row-column" if _is_spelled(line) else hints.axes or header
    # Judges write the size and then bare pairs, and some of them count y from the bottom.
    is_judges = coordinates.count_above(line) == len(pairs) == n and not line.is_bracketed
    if (is_judges and not axes) or (axes == "x-y" and not hints.axes):
        cause = "cannot tell whether these pairs are row, column or x, y"
        raise line.error(cause, is_sure=True, advice=Advice("axes", get_args(Axes)))
    if not axes:
        context.note(line, "read pairs as row, column", override("axes"))
    return Board(n, (coordinates.orient(a - base, b - base, n, axes) for a, b in pairs))
