"""Nested values, laid out as the pieces that the same boards would be without their brackets."""

import re
from collections.abc import Iterator, Sequence

from regine.reading.brackets import Group, Value
from regine.reading.context import Line, quoted
from regine.reading.pieces import Kind, Piece, field_name, has_words, holds_data, piece_of

_SIZE_KEYS = {"n", "size", "board_size", "boardsize", "dimension"}
_VERDICT_KEYS = {"conflicts"}
_BOARD_KEY = re.compile(r"^q$|queen|board|grid|solution|^col|fen|squares|position|placement|result")
_ROW_KEYS, _COLUMN_KEYS = {"r", "row"}, {"c", "col", "column"}
_QUEEN_CALL = re.compile(r"|q\w*|at|pos\w*|place\w*|point|square|cell|pair|tuple")
_BLANKS = {"", "none", "null", "nil"}


def is_remark(group: Group) -> bool:
    """Whether, in a line of prose, this is an aside such as `(0.3 s)` rather than data."""
    if any(isinstance(item, Group) for item in group.items):
        return False
    if group.fields:
        return bool(group.items)
    if holds_data(" ".join(group.words)):
        return False
    if not group.items:
        return group.line.text.endswith("(") and bool(group.name)
    asides = sum(_is_aside(word) for word in group.words)
    return len(group.items) == 1 or len(group.items) <= 3 * asides


def _is_aside(word: str) -> bool:
    if re.fullmatch(r"[0-9]+\.[0-9]*[1-9]0*[a-z]*|[0-9]+%|s", word):
        return True
    return has_words(word) and piece_of(Line(0, word)).kind is Kind.BREAK


def pieces_of(value: Value, line: Line) -> Iterator[Piece]:
    if isinstance(value, str):
        yield from (piece_of(line.saying(text)) for text in value.lower().splitlines())
    elif pair := _pair(value):
        yield Piece(Kind.ROW, value.line.saying(" ".join(pair)))
    elif _is_file_and_rank(value):
        yield Piece(Kind.SQUARES, value.line.saying("".join(value.words)))
    elif value.items in (["0"], ["1"]):
        yield Piece(Kind.FEN, value.line.saying("q"))  # In brackets, it cannot be a mere count.
    elif value.is_flat and value.items and not _is_list_of_lines(value.words):
        cells = ("_" if word.strip() in _BLANKS else word for word in value.words)
        yield _row(value.line.saying(" ".join(cells)))
    else:
        yield Piece(Kind.BREAK, value.line)
        yield from _contents(value)
        yield Piece(Kind.BREAK, value.line)


def _is_file_and_rank(group: Group) -> bool:
    return len(group.items) == 2 and bool(re.fullmatch("[a-p] [0-9]+", " ".join(group.words)))


def _row(line: Line) -> Piece:
    piece = piece_of(line)
    if piece.kind is Kind.BREAK:
        raise line.error(f"cannot read {quoted(line.text)} as a board")
    return piece


def _is_list_of_lines(words: list[str]) -> bool:
    """Whether each word is a whole row or board, as in `[".Q..", "...Q", ...]`."""
    return all(len(word) > 1 for word in words) and not all(
        word in _BLANKS or re.fullmatch(r"true|false|-?[0-9]{1,3}|-?[0-9]+[./-][0-9e+]*", word)
        for word in words
    )


def _contents(group: Group) -> Iterator[Piece]:
    pairs = [_pair(item) for item in group.items]
    if group.fields and not (len(group.items) == 1 and isinstance(group.items[0], Group)):
        yield from _fields(group)
    elif all(pairs):
        yield _pairs_piece(group.line, [pair for pair in pairs if pair])
    elif group.words and not group.is_flat:
        raise group.line.error(f"{quoted(group.words[0])} stands among lists")
    elif 2 * pairs.count(None) <= len(pairs):
        raise group.line.error(f"entry {pairs.index(None) + 1} is not a pair of numbers")
    else:
        for item in group.items:
            yield from pieces_of(item, group.line)


def _pairs_piece(line: Line, pairs: Sequence[Sequence[str]]) -> Piece:
    return Piece(Kind.PAIRS, line.saying(" ".join(number for pair in pairs for number in pair)))


def _pair(value: Value) -> list[str] | None:
    """The two numbers of `[4, 1]`, `queen(4, 1)` or `{"row": 4, "col": 1}`."""
    if isinstance(value, str):
        return None
    parts = value.items
    if value.line.text == "(" and len(parts) == 3 and parts[1] == ".":  # Lisp's (4 . 1).
        parts = parts[::2]
    if len(value.fields) == 2 and not parts:
        by_axis = (_ROW_KEYS, _COLUMN_KEYS)
        parts = [number for keys in by_axis for key, number in value.fields if key in keys]
    numbers = [part for part in parts if isinstance(part, str) and _is_integer(part)]
    if not len(parts) == len(numbers) == 2:
        return None
    if not _QUEEN_CALL.fullmatch(value.name):
        raise value.line.error(f"cannot tell whether {quoted(value.name)} places a queen")
    return numbers


def _is_integer(word: str) -> bool:
    return word.removeprefix("-").removesuffix(".0").isdecimal()


def _fields(group: Group) -> Iterator[Piece]:
    if group.items:
        raise group.line.error("some values in these brackets have a name, and some have none")
    if {"x", "y"} <= {key for key, _ in group.fields}:
        raise group.line.error("cannot tell which way x and y run: name them row and column")
    by_row = [
        (key.removeprefix("q"), value) for key, value in group.fields if isinstance(value, str)
    ]
    if len(by_row) == len(group.fields) and all(_is_integer(key) for key, _ in by_row):
        yield _pairs_piece(group.line, by_row)
    else:
        for key, value in group.fields:
            yield from _field(key, value, group.line)


def _field(key: str, value: Value, line: Line) -> Iterator[Piece]:
    """Other fields, such as a running time, may be skipped; one that may hold squares may not."""
    name = field_name(key) or ("queens" if _BOARD_KEY.search(key) else None)
    if key in _SIZE_KEYS and isinstance(value, str):
        yield size_field(value, line)
    elif name and not _is_figure(value):
        yield Piece(Kind.FIELD, line.saying(name), tuple(pieces_of(value, line)))
    elif (isinstance(value, Group) or _is_data(value)) and key not in _VERDICT_KEYS:
        raise line.error(f"cannot tell what the field {quoted(key)} says about the board")


def _is_data(text: str) -> bool:
    return holds_data(text) or bool(re.fullmatch(r"(?:[a-p][0-9]{1,2}[\s,;]*+){2,}+", text))


def size_field(digits: str, line: Line) -> Piece:
    return Piece(Kind.FIELD, line.saying("n"), (Piece(Kind.NUMBER, line.saying(digits)),))


def _is_figure(value: Value) -> bool:
    return isinstance(value, str) and (value in {"true", "false", *_BLANKS} or _is_integer(value))
