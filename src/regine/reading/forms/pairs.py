"""Pairs of coordinates, one to a line or to a bracket.

board  = [count] [header] {pair}
header = "row" "column" | "column" "row" | "x" "y"
pair   = [index] number number | ["q"] number (":" | "=" | "->") number
       | ["queen" number "at"] "row" number "column" number
"""

import re
from collections.abc import Iterator
from itertools import groupby

from regine.board import Board, Square
from regine.reading import coordinates
from regine.reading.context import Context, Item, attempt
from regine.reading.lines import Kind, Line
from regine.reading.words import is_integer

ROW_NAME = re.compile(r"(?:q|queen|row|x)?[\s_#]?([0-9]{1,9})[\s,;.:)=>-]*")
_AXES = {"r": "row", "row": "row", "c": "column", "col": "column", "column": "column"}
_FILLERS = {"queen", "q", "is", "placed", "at", "in", "on", "and", "index", "id"}


def takes(line: Line) -> bool:
    return len(line.words) == 3 or _pair(line) is not None


def _pair(line: Line, first: int | None = None) -> Square | None:
    words = line.words[first:][:2] if first is not None and len(line.words) == 3 else line.words
    if line.kind is Kind.PROSE and "c" in line.text and len(parts := _parts(line)) in (4, 5, 6):
        named = dict(zip(parts[-4::2], parts[-3::2], strict=True))
        is_spelled = named.keys() == {"row", "column"} and all(map(str.isdecimal, parts[:-4]))
        words = (named["row"], named["column"]) if is_spelled else ()
    elif len(words) == 1 and (row := ROW_NAME.fullmatch(line.key or line.label)):
        words = (row[1], *words) if line.key or len(words[0]) < 4 else ()
    elif words[1:2] == (".",) and line.is_bracketed:  # Lisp's (4 . 1).
        words = words[:1] + words[2:]
    is_pair = len(words) == 2 and all(is_integer(word) and len(word) < 19 for word in words)
    return (int(words[0]), int(words[1])) if is_pair else None


def _parts(line: Line) -> list[str]:
    parts = re.findall(r"[^\W\d_]+|-?[0-9]+", line.text[:200])
    return [_AXES.get(part, part) for part in parts if part not in _FILLERS]


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    above = lines[0].above
    header = "-".join(_parts(above)) if above else ""
    header = header if header in ("row-column", "column-row", "x-y") else ""
    index_is_last = above and re.match(r"[ |]*[rcxy]\w*\W+\w+(?:[,;\t]|[ |]+\w)", above.text)
    first = int(not index_is_last) if header else None  # Of three numbers, the first in the pair.
    pairs = {line: pair for line in lines if (pair := _pair(line, first))}
    for are_pairs, run in groupby(lines, pairs.__contains__):
        alike = list(run)
        if not are_pairs or (not header and _are_lists(alike, context)):
            yield from alike
        else:
            context.headings.update([above.number] if above and header else [])
            for board in coordinates.boards_among(alike, pairs):
                squares = [pairs[line] for line in board]
                yield attempt(board[0], _board, board, squares, header, context)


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
    n = coordinates.choose_size(lines, pairs, max(numbers) + from_zero, str, context)
    base = coordinates.choose_base(numbers, n, line, context)
    axes = "row-column" if line.kind is Kind.PROSE else hints.axes or header
    # Judges write the size and then bare pairs, and some of them count y from the bottom.
    is_judges = coordinates.count_above(line) == len(pairs) == n and not line.is_bracketed
    if (is_judges and not axes) or (axes == "x-y" and not hints.axes):
        choices = "--axes row-column, column-row or x-y"
        raise line.error(f"cannot tell whether these pairs are row, column or x, y: give {choices}")
    if not axes:
        context.note(line, "read pairs as row, column (--axes overrides this)")
    return Board(n, (coordinates.orient(a - base, b - base, n, axes) for a, b in pairs))
