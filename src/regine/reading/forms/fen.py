"""FEN, at any size. The side to move and the other fields may follow.

board = rank "/" rank {"/" rank}
rank  = {"q" | "#" | "*" | "." | the number of empty squares}
"""

import re
from collections.abc import Iterator

from regine.board import Board, Square
from regine.reading.context import Context, Item, attempt
from regine.reading.forms.marks import Meaning, meaning_of_star
from regine.reading.lines import Line
from regine.support.text import quoted


def takes(line: Line) -> bool:
    has_ranks = "/" in "".join(line.words[:1])[1:-1] and line.words[1:2] in ((), ("w",), ("b",))
    return has_ranks or line.words == ("q",)


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    for line in lines:
        is_fen = "/" in line.text or context.hints.form == "fen"
        yield attempt(line, _board, line, context) if is_fen else line


def _board(line: Line, context: Context) -> Board:
    ranks = line.words[0].removesuffix("/").split("/")
    n = context.checked_size(line, len(ranks), is_sure=True)
    marked: dict[str, list[Square]] = {mark: [] for mark in "q#*._-"}
    for row, rank in enumerate(ranks):
        column = 0
        for digits, mark in re.findall("([0-9]+)|(.)", rank):
            if mark in marked:
                marked[mark].append((row, column))
            elif mark:
                raise line.error(f"the FEN holds {quoted(mark)}, which is not a queen")
            column += line.integer(digits) if digits else 1
        if column != n:
            raise line.error(f"the FEN has {n} ranks, but {quoted(rank)} is {column} wide")
    if marked["*"]:
        star = meaning_of_star(line, context, has_queens=bool(marked["q"]))
        marked["q" if star is Meaning.QUEEN else "#"] += marked["*"]
    return Board(n, marked["q"], marked["#"])
