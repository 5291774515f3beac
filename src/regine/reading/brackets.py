"""Bracketed values, as JSON, Python, NumPy, Java, Lisp, Prolog and MiniZinc write them.

    value = word | string | [name] opening {[word (":" | "=" | "=>" | "->")] value} closing

Any kind of bracket will do, and commas are optional.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from regine.errors import NotationError
from regine.reading.lines import Kind, Line
from regine.reading.splitting import data_line, line_of
from regine.reading.words import SQUARE, are_squares, form_resembled, names_queens, shape_of
from regine.support.text import quoted

Tokens = Iterator[tuple[int, re.Match[str]]]
DEEPEST = 20
LONGEST_VALUE = 2**25
LONGEST_JSON = 100_000  # A longer line is read a token at a time, which takes less memory.
_Number = type("_Number", (str,), {})  # A number of JSON, as it was written.
_JSON = json.JSONDecoder(object_pairs_hook=tuple, parse_int=_Number, parse_float=_Number)
_TOO_DEEP = f"brackets are nested more than {DEEPEST} deep"

OPENING = re.compile(r"(?:(?<![\w.])[a-z_][\w.]{0,40}(?=\())?[\[({]")
_SQUARES_NAME = re.compile(r"queens|blocked|q? ?[0-9]+$|(?:r|row|c|col|column) [0-9]")
_TOKEN = re.compile(
    rf"""(?P<opening>{OPENING.pattern}) (?P<numbers>[0-9][-0-9\ \t,;.]*(?=[\])}}]))?
      | (?P<closing>[\])}}]) | (?P<naming>=>|->|[:=])
      | "[^"\\]*(?:\\.[^"\\]*)*"? | '[^']*' | [^\s,;\[\](){{}}:="'\\]+(?<!-(?=>))""",
    re.VERBOSE,
)


def parse_value(texts: list[str], first: int, start: int, last: int) -> tuple[Line, int, int]:
    """The value that opens at a position on line `first`, then the line and position after it."""
    if start < 100 and len(text := texts[first - 1]) < LONGEST_JSON:
        with suppress(json.JSONDecodeError, RecursionError):
            value, end = _JSON.raw_decode(text, start)
            return _from_json(first, "", value, depth=1), first, end

    def tokens() -> Tokens:
        length = -start
        for number in range(first, last + 1):
            if (length := length + len(texts[number - 1]) + 1) > LONGEST_VALUE:
                raise NotationError(f"a value in brackets is over {LONGEST_VALUE >> 20} MiB long")
            for token in _TOKEN.finditer(texts[number - 1], start if number == first else 0):
                yield number, token

    return _group(*next(rest := tokens()), rest, depth=1)


def length_of_whole_items(inside: str) -> int:
    """In a list that never closes, how far its own lists of more than two numbers are whole."""
    depth = length = 0
    for bracket in re.finditer(r"[\[\]]", inside):
        depth += 1 if bracket[0] == "[" else -1
        if not depth and inside.count(",", length + 1, bracket.end()) > 1:
            length = bracket.end()
    return length


def _from_json(number: int, key: str, value: Any, depth: int) -> Line:
    """Objects come as tuples of their fields."""
    line = Line(number, Kind.DATA, str(value).lower())
    if depth > DEEPEST + 1:
        raise line.error(_TOO_DEEP)
    if isinstance(value, list | tuple):
        fields = value if isinstance(value, tuple) else [("", item) for item in value]
        if value and all(isinstance(item, _Number) for item in value):
            line = data_line(number, " ".join(value))
        else:
            items = [_from_json(number, name, item, depth + 1) for name, item in fields]
            line = _value(Line(number, Kind.NESTED, "[{"[isinstance(value, tuple)]), items)
    line.key, line.is_bracketed = key.replace("_", " "), isinstance(value, list | tuple)
    return line


def _group(first: int, opening: re.Match[str], tokens: Tokens, depth: int) -> tuple[Line, int, int]:
    group, key = Line(first, Kind.NESTED, opening["opening"]), ""
    items: list[Line] = []
    if depth > DEEPEST:
        raise group.error(_TOO_DEEP)
    for number, token in tokens:
        if token["closing"]:
            if group.text[-1] + token[0] not in ("[]", "()", "{}"):
                raise group.error(f"{quoted(group.text)} is closed by {token[0]!r}")
            numbers = opening["numbers"]
            value = data_line(first, numbers) if numbers else _value(group, items)
            value.label = group.text if len(group.text) > 1 else value.label
            value.is_bracketed = not (value.is_number and value.label)  # np.int64(3) is a number.
            return value, number, token.end()
        if not token["naming"]:
            word = Line(number, Kind.DATA, _unquoted(token[0]))
            items.append(_group(number, token, tokens, depth + 1)[0] if token["opening"] else word)
            items[-1].key, key = key, ""
        elif items and not items[-1].key:
            key = items.pop().text.replace("_", " ")
    raise group.error(f"{quoted(group.text)} is never closed", "cut short")


def _unquoted(word: str) -> str:
    if "\\" in word:
        with suppress(ValueError):
            return str(json.loads(word)).lower()
    return word.strip("\"'")


def _value(group: Line, items: list[Line]) -> Line:
    """One row, if the items are its cells. Otherwise each is a line."""
    inner = [item for item in items if item.is_bracketed]
    keys = {item.key for item in items}
    cells = [item.text.strip() or "_" for item in items]
    if len(group.text) > 1 and len(inner) == 1 and not inner[0].key:
        return inner[0]  # As in array([...], dtype=int8).
    if keys in ({"row", "col"}, {"row", "column"}, {"r", "c"}) and not inner:
        return Line(group.number, Kind.PROSE, " ".join(f"{i.key} {i.text}" for i in items))
    is_barred = len(cells) == 1 and "|" in cells[0]
    if keys == {""} and not inner and (is_barred or any(map(_is_cell, cells))):
        is_square = len(cells) == 2 and cells[0] in [*"abcdefghijklmnop"] and cells[1].isdecimal()
        return line_of(group.number, ("" if is_square else " ").join(cells))  # As in (b, 4).
    group.items = tuple(item if item.is_bracketed else _text(item) for item in items)
    return group


def _is_cell(word: str) -> bool:
    """Whether a word is one entry of a row, and not a row or a board by itself."""
    shape = shape_of(f"{word} 0")[:-1]
    is_short_number = shape == "N" and (len(word) < 3 or "." in word)
    return is_short_number or shape in ("M", "S", "P") or bool(SQUARE.fullmatch(word))


def _text(string: Line) -> Line:
    lines = [line_of(string.number, text) for text in string.text.splitlines() if text.strip()]
    line = lines[0] if len(lines) == 1 else Line(string.number, Kind.NESTED, "", items=lines)
    line.key = string.key
    return line


def may_hold_board(value: Line) -> bool:
    """Whether a value is more than a remark such as `(0.3 s)`, `[INFO]` or `{"tries": 4}`."""
    if value.kind is Kind.NESTED:
        names = (item.key or item.text * item.is_bracketed for item in value.items)
        return any(map(_SQUARES_NAME.match, names)) or any(map(may_hold_board, value.items))
    shape = shape_of(text := value.text[:1000])
    is_row = "R" in shape or (value.kind is Kind.DATA and len(shape) > 1 and "W" not in shape)
    is_row &= names_queens(value.label) or "M" not in shape  # Not a call such as go(r + 1).
    is_row |= len(value.words) > 1 and are_squares(value.words)
    return is_row or bool(form_resembled(text, strictly=shape.count("W") < 2))
