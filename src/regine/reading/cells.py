"""Cutting the lines of a grid into cells: labels and frames off, then one way to split."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from regine.reading.context import Line
from regine.reading.marks import EMPTY_MARKS
from regine.writing.formats import file_letters

Splitter: TypeAlias = Callable[[str], list[str]]

_AS_SPACES = str.maketrans(",;|", "   ")
_RULE = re.compile(r"[-=+_~:|\s,;]*+|\s*+([*#.])\1{2,}+[\s,;]*+")
_CELL = re.compile(r"(.)\1?|q?[1-9][0-9]{0,8}|-1|true|false|none|null|nil")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]{0,30})?(?:e\+[0-9]{1,2})?")
_LEADING_LABEL = re.compile(r"[\s|,;]*+([0-9]{1,9}|[a-z](?![a-z]))(?:[:)]|\.(?= ))?[,;\t]?")
_TRAILING_LABEL = re.compile(r"[,;\t]?([0-9]{1,9}|[a-z])[\s|,;]{0,9}$")


def words(text: str) -> list[str]:
    """What stands between spaces, commas, semicolons and bars; NumPy's `1.` becomes `1`."""
    found = text.translate(_AS_SPACES).split()
    has_floats = "." in text or "e+" in text
    if has_floats and len(found) > 1 and all(map(_is_whole_float, found)):
        return [str(int(float(word))) for word in found]
    return found


def _is_whole_float(word: str) -> bool:
    return bool(_FLOAT.fullmatch(word)) and not word.isdecimal() and float(word).is_integer()


def may_be_rule(line: Line) -> bool:
    """Whether a line could be part of a frame. It could also be a row with no queen."""
    return bool(_RULE.fullmatch(line.text))


def is_axis(line: Line) -> bool:
    """Whether a line could be the columns' labels: 0 1 2, 1 2 3 or a b c, either way round."""
    labels = words(line.text)
    if labels and not labels[0].isalnum():
        del labels[0]  # The corner.
    if labels and labels[-1] in ("0", "1", "a"):
        labels.reverse()
    if len(labels) < 2 or labels[0] not in ("0", "1", "a"):
        return False
    if labels[0] == "a":
        return all(label == file_letters(column) for column, label in enumerate(labels))
    return all(label == str(number) for number, label in enumerate(labels, int(labels[0])))


def without_row_labels(lines: Sequence[Line]) -> tuple[list[Line], list[int]]:
    """The lines with their labels taken off, and those labels as numbers if there were any."""
    rows = [line for line in lines if not may_be_rule(line)]
    unlabelled, labels = list(lines), []
    for find in (_trailing_label, _LEADING_LABEL.match):
        found = [find(row.text) for row in rows[:3]]
        if len(rows) == 1 and len(words(rows[0].text)) != 2:
            break
        if _count_off([_rank(label[1]) for label in found if label], len(found)):
            matches = [None if may_be_rule(line) else find(line.text) for line in unlabelled]
            labels = [_rank(label[1]) for label in matches if label]
            unlabelled = list(map(_cut, unlabelled, matches))
    return unlabelled, labels


def _trailing_label(text: str) -> re.Match[str] | None:
    label = _TRAILING_LABEL.search(text, max(0, len(text) - 20))
    return label if label and label[1] not in "qx" else None


def _cut(line: Line, label: re.Match[str] | None) -> Line:
    return line.saying(line.text[: label.start()] + line.text[label.end() :]) if label else line


def _rank(label: str) -> int:
    return int(label) if label.isdecimal() else ord(label) - ord("a") + 1


def _count_off(labels: list[int], expected: int) -> bool:
    if len(labels) != expected or not labels or (len(labels) == 1 and labels[0] > 1):
        return False
    return labels[0] <= 1 if len(labels) == 1 else are_consecutive(labels)


def are_consecutive(labels: Sequence[int]) -> bool:
    steps = {second - first for first, second in pairwise(labels)}
    return steps <= {1} or steps <= {-1}


def choose_splitter(rows: Sequence[Line]) -> Splitter:
    """How these rows, none of which is a rule, part into cells."""
    texts = [row.text for row in rows]
    distinct = set(texts)
    if any("|" in text.strip(" \t,;|") or text.count("|") > 2 for text in distinct):
        between_bars = _between_bars(distinct)
        if all(_is_cell(cell) for text in distinct for cell in between_bars(text)):
            return between_bars
    rows_of_words = [words(text) for text in distinct]
    if not all(map(_is_cell, set().union(*rows_of_words))):
        return _characters
    if delimiter := _delimiter_of_blank_cells(texts):
        return _between(delimiter)
    is_packed = all(len(row) == 1 for row in rows_of_words) and len(rows) > 1
    return _characters if is_packed else _cell_words


def _is_cell(word: str) -> bool:
    return not word or bool(_CELL.fullmatch(word))


def _characters(text: str) -> list[str]:
    return list("".join(text.translate(_AS_SPACES).split()))


def _cell_words(text: str) -> list[str]:
    """Doubled marks such as `..` only keep the columns in line."""
    return [
        word[0] if word == word[0] * 2 and word[0] not in "123456789" else word
        for word in words(text)
    ]


def _between_bars(texts: set[str]) -> Splitter:
    bare = [text.strip(" \t,;") for text in texts]
    first = int(all(text.startswith("|") for text in bare))
    last = -1 if all(text.endswith("|") for text in bare) else None

    def split(text: str) -> list[str]:
        return [cell.strip(" \t,;_") for cell in text.split("|")[first:last]]

    return split


def _delimiter_of_blank_cells(texts: list[str]) -> str | None:
    """The delimiter of a spreadsheet whose empty squares are empty fields."""
    delimiter = next((delimiter for delimiter in ",;\t" if delimiter in texts[0]), None)
    if delimiter is None:
        return None
    widths = {len(words(text)) for text in texts}
    marks = {word for text in texts for word in words(text)}
    if marks & EMPTY_MARKS or (len(widths) == 1 and min(widths) >= min(3, max(2, len(texts)))):
        return None
    return delimiter


def _between(delimiter: str) -> Splitter:
    return lambda text: [cell.strip() for cell in text.split(delimiter)]
