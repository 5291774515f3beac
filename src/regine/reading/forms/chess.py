"""The notations of chess, at any size: FEN, and algebraic squares with a1 at the bottom left.

fen     = rank "/" rank {"/" rank} [the side to move and the other fields]
rank    = {"q" | "#" | "*" | "." | the number of empty squares}
squares = square square {square} on one line | {square on a line of its own}
square  = ["q" | "♛"] letters number
"""

import re
from collections.abc import Iterator
from itertools import groupby

from regine.board import Board
from regine.reading.context import Context, Item, attempt
from regine.reading.coordinates import boards_among, choose_size
from regine.reading.forms.cells import meaning_of_star
from regine.reading.lines import Kind, Line, Role
from regine.reading.words import SQUARE, are_squares, file_number, words_of
from regine.rules.attacks import Square
from regine.support.text import quoted
from regine.writing.formats import square_name


def takes_fen(line: Line) -> bool:
    has_ranks = "/" in "".join(line.words[:1])[1:-1] and line.words[1:2] in ((), ("w",), ("b",))
    return has_ranks or line.words == ("q",)


def read_fen(lines: list[Line], context: Context) -> Iterator[Item]:
    for line in lines:
        is_fen = "/" in line.text or context.hints.form == "fen"
        yield attempt(line, _fen_board, line, context, role=Role.QUEENS) if is_fen else line


def _fen_board(line: Line, context: Context) -> Board:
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
        marked[meaning_of_star(line, context, has_queens=bool(marked["q"]))] += marked["*"]
    return Board(n, marked["q"], marked["#"])


def takes_squares(line: Line) -> bool:
    return are_squares(line.words or words_of(line.text))


def read_squares(lines: list[Line], context: Context) -> Iterator[Item]:
    size = context.size or 0
    squares = {text: _squares_in(text, size) for text in {line.text for line in lines}}

    def first(line: Line) -> Square:
        return squares[line.text][0]

    def is_title(line: Line) -> bool:
        """A word such as `board1` is a square only on a board that has such a column."""
        return line.kind is Kind.PROSE and first(line)[0] > size

    runs = groupby(lines, lambda line: (is_title(line), len(squares[line.text]) == 1))
    for (are_titles, are_single), run in runs:
        if are_titles:
            yield from run
            continue
        for board in boards_among([*run], first) if are_single else ([line] for line in run):
            named = [square for line in board for square in squares[line.text]]
            are_drawn = all(_are_drawn(line.text, size) for line in board)
            role = Role.QUEENS if are_drawn else Role.UNSTATED
            yield attempt(board[0], _squares_board, board, named, context, role=role)


def _squares_in(text: str, size: int) -> list[Square]:
    """The file and the rank of each square, both from 1."""
    first = int(_are_moves(names := SQUARE.findall(text), size))
    return [(file_number(letters[first:]), int(rank)) for letters, rank in names]


def _are_moves(names: list[tuple[str, str]], size: int) -> bool:
    """`Qb4` is a queen on b4, unless the board has a column qb."""
    have_q = all(len(letters) > 1 and letters[0] == "q" for letters, _ in names)
    return have_q and any(file_number(letters) > size for letters, _ in names)


def _are_drawn(text: str, size: int) -> bool:
    """Whether each square comes with its queen."""
    if not {"q", "♛", "♕"}.intersection(text):
        return False
    names = SQUARE.findall(text)
    return _are_moves(names, size) or text.count("♛") + text.count("♕") == len(names)


def _squares_board(lines: list[Line], squares: list[Square], context: Context) -> Board:
    names = {square: square_name(0, square[0] - 1, square[1]) for square in squares}
    n = choose_size(lines, [*map(names.get, squares)], max(map(max, names)), context)
    for square, name in names.items():
        if not 1 <= min(square) <= max(square) <= n:
            raise lines[0].error(f"{name} is off the {n}x{n} board", "off the board")
    return Board.from_numbers(n, ((n - rank) * n + file - 1 for file, rank in squares))
