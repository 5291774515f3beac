"""FEN, at any size: ranks between slashes, with a number for each run of empty squares."""

import re

from regine.board import Board, Square
from regine.reading.context import Context, Line, quoted
from regine.reading.marks import Meaning, meaning_of_star


def read_fen(line: Line, context: Context) -> Board:
    ranks = line.text.split("/")
    n = context.checked_size(line, len(ranks))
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
