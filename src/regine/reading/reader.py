"""Boards from text.

`decoding` makes the text plain and `scanning` cuts it into pieces. Here, pieces of one kind that
follow one another go to the reader of that kind.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Literal

from regine.board import Board, Square
from regine.errors import NotationError
from regine.reading import bare_numbers, coordinates
from regine.reading.context import Context, Hints, Line
from regine.reading.decoding import MOST_BYTES, plain_text
from regine.reading.fen import read_fen
from regine.reading.pieces import Kind, Piece
from regine.reading.scanning import scan
from regine.reading.tables import is_permutation, read_table
from regine.writing.formats import solution_text

__all__ = ["MOST_BYTES", "Hints", "parse_board", "read"]

_CSPLIB_BASES: dict[str, Literal[0, 1]] = {"init": 0, "blocks": 1}
_BLOCKED_FIELDS = ("blocked", "blocks")


def parse_board(text: str | bytes, hints: Hints) -> Board:
    boards, choices = read(text, hints)
    if len(boards) > 1:
        raise NotationError(f"the text holds {len(boards):,} boards, not one")
    for choice in choices:
        logging.getLogger("regine").info("%s", choice)
    return boards[0]


def read(
    data: str | bytes, hints: Hints, *, allow_none: bool = False
) -> tuple[list[Board], list[str]]:
    """Every board in a text, and a sentence for each choice that the reader made."""
    text = plain_text(data)
    short_answer = text.strip() if len(text) < 20 else ""
    if allow_none and (hints.size or 0) > 1 and short_answer in ("[]", "0"):
        return [], []
    if hints.is_puzzle and _is_size(short_answer):
        text = f"n = {short_answer}"
    context = Context(hints)
    boards = _read_pieces(scan(text), context) or _boards_without_squares(text, context)
    if not boards and not allow_none:
        raise NotationError("there is no board in the input")
    return boards, [f"line {number}: {choice}" for choice, number in context.choices.items()]


def _is_size(text: str) -> bool:
    """Whether a puzzle is a bare number, and not the packed digits of a full board."""
    return text.isdecimal() and not (len(text) > 3 and is_permutation(list(text)))


def _boards_without_squares(text: str, context: Context) -> list[Board]:
    """The board that a text means by its size alone, or by the one solution of size 0."""
    if context.size == 0 or text == solution_text((), "grid").lower():
        return [Board(0)]
    if context.stated_size is None or not context.hints.is_puzzle:
        return []
    context.chose(Line(1, text), "found a size, but no queens or blocked squares")
    return [Board(context.stated_size)]


def _read_pieces(pieces: Iterable[Piece], context: Context) -> list[Board]:
    found: list[Board | Line] = []  # What a bare number means depends on the boards around it.
    for kind, run in groupby(bare_numbers.with_rows_of_digits(pieces), attrgetter("kind")):
        if kind is not Kind.BREAK:
            found += _read_run(kind, list(run), context)
    return list(bare_numbers.without_counts(found, context))


def _read_run(kind: Kind, run: list[Piece], context: Context) -> Iterator[Board | Line]:
    lines = [piece.line for piece in run]
    match kind:
        case Kind.NUMBER:
            yield from lines
        case Kind.ROW:
            yield from read_table(lines, context)
        case Kind.PAIRS:
            for line in lines:
                numbers = [line.integer(word) for word in line.text.split()]
                yield coordinates.read_pairs(line, numbers, context)
        case Kind.SQUARES:
            yield from _read_squares(lines, context)
        case Kind.FEN:
            yield from (read_fen(line, context) for line in lines)
        case Kind.LONG_LIST:
            yield from (coordinates.read_long_list(line, context) for line in lines)
        case Kind.FIELD:
            for record in _records(run):
                yield from _read_record(record, context)
    context.first_axis = lines[-1].text if kind is Kind.AXES else None
    context.heading = bare_numbers.value_of(lines[-1]) if kind is Kind.NUMBER else None


def _read_squares(lines: list[Line], context: Context) -> Iterator[Board]:
    """A line with several squares is a board; lines with one square each make one together."""
    squares = [(line, coordinates.squares_in(line)) for line in lines]
    for is_single, group in groupby(squares, lambda entry: len(entry[1]) == 1):
        if is_single:
            boards = coordinates.boards_among([(line, square) for line, (square,) in group])
            whole = [(board[0][0], [square for _, square in board]) for board in boards]
        else:
            whole = list(group)
        yield from (coordinates.read_squares(line, found, context) for line, found in whole)


def _records(fields: list[Piece]) -> Iterator[dict[str, Piece]]:
    """Fields describe one board until a name comes again."""
    record: dict[str, Piece] = {}
    for field in fields:
        if field.line.text in record:
            yield record
            record = {}
        record[field.line.text] = field
    yield record


def _read_record(record: dict[str, Piece], context: Context) -> list[Board]:
    if record.keys() <= {*_BLOCKED_FIELDS} and context.size is not None:
        line = next(iter(record.values())).line
        context.chose(line, "took these blocked squares for a board of their own")
    if size := record.pop("n", None):
        context.state_size(size.line, size.line.integer(size.content[0].line.text))
    parts = {name: _read_field(field, record, context) for name, field in record.items()}
    if len(parts) == 1 and not parts.keys() & _BLOCKED_FIELDS:
        return parts.popitem()[1]
    return [_combined(parts, next(iter(record.values())).line, context)] if parts else []


def _combined(parts: dict[str, list[Board]], line: Line, context: Context) -> Board:
    """One board from the fields that give its queens and its blocked squares."""
    if any(len(boards) != 1 for boards in parts.values()):
        raise line.error("each of these fields must describe one board")
    if len(sizes := {board.n for (board,) in parts.values() if not board.is_plain}) > 1:
        raise line.error("the size of the board is unknown: give it with --size")
    queens: list[Square] = []
    blocked: list[Square] = []
    for name, (board,) in parts.items():
        blocked += board.blocked
        (blocked if name in _BLOCKED_FIELDS else queens).extend(board.queens)
    return Board(max(sizes, default=context.size or 0), queens, blocked)


def _read_field(field: Piece, record: dict[str, Piece], context: Context) -> list[Board]:
    """Read a field's value as if it were a whole input, but in the base of its record."""
    hints = context.hints
    if field.line.text in _CSPLIB_BASES:
        base = _CSPLIB_BASES[field.line.text] if hints.base is None else hints.base
        hints = replace(hints, base=base, axes=hints.axes or "row-column")
    elif context.size and len(record) > 1 and (numbers := _coordinates(record.values())):
        base = 1 if coordinates.choose_base(numbers, context.size, field.line, context) else 0
        hints = replace(hints, base=base)
    return _read_pieces(field.content, replace(context, hints=hints))


def _coordinates(fields: Iterable[Piece]) -> list[int]:
    lines = (piece.line for field in fields for piece in field.content if piece.kind is Kind.PAIRS)
    return [line.integer(word) for line in lines for word in line.text.split()]
