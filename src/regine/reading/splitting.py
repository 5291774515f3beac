"""Text without brackets, cut into a label and data, or else taken for prose.

line = [words (":" | "=" | ">" | "?") | serial number] data | prose
"""

import re

from regine.reading import words
from regine.reading.lines import Kind, Line
from regine.reading.words import TIGHT_PAIR, shape_of, words_of

LONG_LIST = 100_000  # In characters.

_LIST_CHARACTERS = dict.fromkeys(map(ord, "0123456789 \t,;"))
_RULE = re.compile(r"[-=+_~:|^<>\s,;]*|([*#.])\1{2,}|[#%$&/\\@.]")
_SHORT_LABEL = re.compile(  # 1) or 1. or #1: or 0 -> or q1 =
    r"""[\s,;]*(?:\#?[0-9]{1,9}(?:[:)]|\.(?![^.]*\.)(?=[\s,;]))(?=[\s,;]{0,9}[^\s,;])
      | \w{1,9}[\s,;]{0,9}(?:->|=>?|:)(?=[\s,;]{0,9}\w))""",
    re.VERBOSE,
)
_LABEL_END = re.compile(r"[:=]>?|[>?]")
_DASHED_LIST = re.compile(r"[0-9]+(?:(?:-| ?-> ?)[0-9]+){3,}")


def is_long_list(text: str) -> bool:
    is_long = len(text) > LONG_LIST and len(words_of(text[:1000])) > 90
    return is_long and not text.translate(_LIST_CHARACTERS)


def line_of(number: int, text: str) -> Line:
    text = text.replace('"', "").replace("'", "").replace("`", "")
    if is_prose := words.is_prose(text):
        end = _LABEL_END.search(text)
        if not (end and words.are_squares(words_of(text[end.end() :]))):
            end = _LABEL_END.search(text, words.end_of_prose(text))
    elif (line := data_line(number, text)).items or not (end := _SHORT_LABEL.match(line.text)):
        return line
    if end and _is_data(label := text[: end.end()].strip(" \t,;"), text[end.end() :]):
        return data_line(number, text[end.end() :], label)
    is_named = is_prose or text.lstrip()[0].isalpha()
    return Line(number, Kind.PROSE, text) if is_named else data_line(number, text)


def _is_data(label: str, text: str) -> bool:
    """Whether what follows a label is part of a board, rather than a total, a time or a date."""
    shape = shape_of(text)
    if not shape or words.is_prose(text) or words.looks_like_board(label):
        return False
    if words.are_squares(words_of(text)):
        return shape != "W" or len(text) > 6 or words.names_queens(label)
    if shape[0] in "FR" or re.match("[NM]{3}|PP", shape) or _DASHED_LIST.fullmatch(text.strip()):
        return True
    is_packed = len(text.strip()) > 3 and words.is_permutation(text.strip())
    return (shape[0] in "NM" and words.names_queens(label)) or (is_packed and label[-2].isdecimal())


def data_line(number: int, text: str, label: str = "") -> Line:
    if is_long_list(text):
        return Line(number, Kind.LONG_LIST, text, label=label)
    bare = text.strip(" \t,;")
    if _DASHED_LIST.fullmatch(bare):
        text = bare.replace("-", " ").replace(">", " ")
    found = words_of(text)
    if items := [data_line(number, part) for part in _parts(bare, found)]:
        return Line(number, Kind.NESTED, text, label=label, items=items)
    return Line(number, Kind.RULE if _RULE.fullmatch(bare) else Kind.DATA, text, found, label)


def _parts(text: str, found: tuple[str, ...]) -> list[str]:
    """Lists or pairs that only their separators set apart: `0,1 1,3`, `0-1 1-3`, `1 0; 0 1`."""
    if len(found) > 1 and all(map(TIGHT_PAIR.fullmatch, found)):
        return [TIGHT_PAIR.sub(r"\1 \2", word) for word in found]
    if len(found) > 3 and ("," in text or ";" in text) and all(map(words.is_integer, found)):
        for parts in (text.split(";"), text.split(), text.split(",")):
            if len(parts) > 1 and all(len(words_of(part)) > 1 for part in parts):
                return parts if len({len(words_of(part)) for part in parts}) == 1 else []
    return []
