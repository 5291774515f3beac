"""Text without brackets, cut into a label and data, or else taken for prose.

line = [words (":" | "=" | ">" | "?") | serial number] data | prose
"""

import re

from regine.reading import words
from regine.reading.lines import Kind, Line
from regine.reading.words import TIGHT_PAIR, shape_of, words_of

_NO_QUOTES = str.maketrans("", "", "\"'`")
_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
_RULE = re.compile(r"[-=+_~:|^<>\s,;]*|([*#.])\1{2,}|[^\w!♛♕👑👸]")
_SHORT_LABEL = re.compile(  # Such as 1) or #1: or 0 -> or q1 = or n?
    r"""[\s,;]*(?:\#?[0-9]{1,9}(?:[:)]|\.(?![^.]*\.)(?=[\s,;]))(?=[\s,;]{0,9}[^\s,;])
      | [0-9]{1,9}(?=(?:[\s,;]+[a-p][0-9]{1,2}){4}) | n\ ?[:=?](?=\ )
      | (?:[^\W\d]\ ?\#?)?\w{1,9}[\s,;]{0,9}(?:->|=>?|:)(?=[\s,;]{0,9}-?\w))""",
    re.VERBOSE,
)
_LABEL_END = re.compile(r"[:=]>?|[>?]")
_TOUCHING_ROW = re.compile(  # Marks with a queen among them, or a list before a prompt.
    r"""(?![\s_\#-]{0,9}[0-9]+(?:\.[0-9]|$)) (?=(?:\ {0,9}[-._*\#qx01♛♕|]){4})
        (?=[-._*\#|\s01]{0,200}(?:[qx♛♕]|0\ ?0)) (?:[-._*\#q01♛♕|\s]|x(?![a-z]{2}))+
      | (?=.*[:?>$]\s*$) (?:[0-9]+[\s,]+){3,}[0-9]+""",
    re.VERBOSE,
)


def line_of(number: int, text: str) -> Line:
    if len(strings := _STRING.findall(text)) > 1 and all(len(words_of(x)) > 3 for x in strings):
        return Line(number, Kind.NESTED, text, items=[line_of(number, x) for x in strings])
    if (bare := text.translate(_NO_QUOTES)) != text and set(shape_of(text)) != {"M"}:
        text = bare
    return _from_prose(number, text) if words.is_prose(text) else _from_data(number, text)


def _from_prose(number: int, text: str) -> Line:
    """Data may follow the words. Squares such as `ab4` look like words themselves."""
    end = _LABEL_END.search(text) or _SHORT_LABEL.match(text)
    if not (end and words.are_squares(words_of(text[end.end() :]))):
        start = words.end_of_prose(text)
        if start and _TOUCHING_ROW.fullmatch(text, start):
            return data_line(number, text[start:], text[:start])
        end = _LABEL_END.search(text, start)
    return (end and _after_label(number, text, end.end())) or Line(number, Kind.PROSE, text)


def _from_data(number: int, text: str) -> Line:
    line = data_line(number, text)
    if line.items or not (end := _SHORT_LABEL.match(text)):
        return line
    is_named = text.lstrip()[0].isalpha()
    return _after_label(number, text, end.end()) or (
        Line(number, Kind.PROSE, text) if is_named else line
    )


def _after_label(number: int, text: str, end: int) -> Line | None:
    label = text[:end].strip(" \t,;")
    return data_line(number, text[end:], label) if _is_data(label, text[end:]) else None


def row_and_prose(line: Line) -> list[Line]:
    """Part a last row from a prompt that touches it."""
    if not words.end_of_prose(line.text) or not (row := _TOUCHING_ROW.match(line.text)):
        return [line]
    return [data_line(line.number, row[0]), Line(line.number, Kind.PROSE, line.text[row.end() :])]


def _is_data(label: str, text: str) -> bool:
    """Whether what follows a label is part of a board, rather than a total, a time or a date."""
    shape, is_named = shape_of(text), words.names_queens(label)
    if not shape or words.is_total(text, None) or words.form_resembled(label):
        return False
    if re.fullmatch(r"\s*n ?= ?[0-9]+\s*", text):  # A heading, as in `Case 1: n = 4`.
        return False
    if words.are_squares(words_of(text)) and (len(shape) > 1 or not words.is_prose(text)):
        return shape != "W" or len(text) > 6 or is_named
    is_packed = len(text.strip()) > 3 and words.is_permutation(text.strip())
    is_row = shape[0] in "FR" or shape[:2] == "PP" or shape.replace("M", "N")[:3] == "NNN"
    is_row |= (shape[0] in "NM" and is_named) or (is_packed and any(map(str.isdecimal, label)))
    return is_row and not words.is_prose(text)


def data_line(number: int, text: str, label: str = "") -> Line:
    bare = text.strip(" \t,;")
    found = words_of(text)
    if items := [data_line(number, part) for part in _parts(bare, found)]:
        return Line(number, Kind.NESTED, text, label=label, items=items)
    is_rule = _RULE.fullmatch(bare) and (bare != "*" or text.strip() == bare)
    return Line(number, Kind.RULE if is_rule else Kind.DATA, text, found, label)


def _parts(text: str, found: tuple[str, ...]) -> list[str]:
    """Lists or pairs that only their separators set apart: `0,1 1,3`, `0-1 1-3`, `1 0; 0 1`."""
    if len(found) > 1 and all(map(TIGHT_PAIR.fullmatch, found)):
        return [TIGHT_PAIR.sub(r"\1 \2", word) for word in found]
    if len(found) > 3 and any(x in text for x in ",;|") and all(map(words.is_integer, found)):
        for parts in (text.strip("|").split("|"), text.split(";"), text.split(), text.split(",")):
            if len(parts) > 1 and all(len(words_of(part)) > 1 for part in parts):
                return parts if len({len(words_of(part)) for part in parts}) == 1 else []
    return []
