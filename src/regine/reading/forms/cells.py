"""Cutting the lines of a grid into cells: axes and labels off, then one way to split them all."""

import re
from collections.abc import Callable, Collection, Sequence, Set
from functools import lru_cache
from itertools import compress, groupby, pairwise
from typing import NamedTuple, TypeAlias

from regine.reading.context import Context
from regine.reading.forms.marks import EMPTY_MARKS
from regine.reading.lines import Kind, Line
from regine.reading.words import words_of
from regine.writing.formats import file_letters

Cells: TypeAlias = tuple[str, ...]
Splitter: TypeAlias = Callable[[str], Cells]

_CELL = re.compile(r"(.)\1{0,2}|q?[1-9][0-9]{0,8}|-1|true|false|none|null|nil|nan|")
_LEADING_LABEL = re.compile(r"[\s|,;]*([0-9]{1,9}|[a-z](?![a-z]))(?:[:)]|\.(?= ))?[,;\t]?")
_TRAILING_LABEL = re.compile(r"[,;\t]?([0-9]{1,9}|(?<![a-z])[a-p])[\s|,;]{0,9}$")
# Where two spaced grids would meet: a bar or a wide gap, between marks that are a space apart.
_SEAM = re.compile(r"[^\s|] [^\s|] (?:\s{2}|\s?\|)[\s|]*[^\s|] [^\s|]")


class Row(NamedTuple):
    line: Line
    cells: Cells
    label: int | None = None


@lru_cache(4096)
def is_axis(labels: Cells) -> bool:
    """Whether these could label the columns: 0 1 2, 1 2 3 or a b c, either way round."""
    if labels and not labels[0].isalnum():
        labels = labels[1:]  # The corner.
    elif len(labels) == 1 and len(labels[0]) > 3:
        labels = tuple(labels[0])
    if labels and labels[-1] in ("0", "1", "a"):
        labels = labels[::-1]
    if len(labels) < 2 or labels[0] not in ("0", "1", "a"):
        return False
    if labels[0] == "a":
        return all(label == file_letters(column) for column, label in enumerate(labels))
    return all(label == str(number) for number, label in enumerate(labels, int(labels[0])))


def rows_of(lines: list[Line], context: Context) -> list[Row]:
    """The lines that are rows of squares."""
    if any(len(line.words) != 2 for line in lines):
        lines = [line for line in lines if not is_axis(line.words)]
    texts, labels = _without_labels(lines)
    certain = frozenset(compress(texts, [line.kind is Kind.DATA for line in lines]))
    cells = _cells_by_text(frozenset(texts), certain, len(lines))
    rows = [
        Row(line, cells[text], label)
        for line, text, label in zip(lines, texts, labels, strict=True)
        if text in cells
    ]
    return _cropped(rows, context) if rows and "" in rows[0].cells else rows


def _without_labels(lines: Sequence[Line]) -> tuple[list[str], list[int | None]]:
    """The text of each line with its labels taken off, and its label as a number."""
    texts = [line.text for line in lines]
    labels: list[int | None] = [None] * len(lines)
    rows = [line for line in lines[:9] if line.kind is Kind.DATA][:3]
    if len(rows) < 2 or len(rows[0].words) == len(rows) == 2:
        return texts, labels
    words = rows[0].words
    may_trail = words[0] == words[-1] or not all(map(str.isdecimal, words))
    for find in (_trailing_label, _LEADING_LABEL.match)[not may_trail :]:
        if not find(rows[0].text):
            continue
        ranks = [_rank(label[1]) for row in rows if (label := find(row.text))]
        if len(ranks) == len(rows) and are_consecutive(ranks):
            for index, line in enumerate(lines):
                if line.kind is Kind.DATA and (label := find(text := texts[index])):
                    texts[index] = text[: label.start()] + text[label.end() :]
                    labels[index] = _rank(label[1])
    return texts, labels


def _trailing_label(text: str) -> re.Match[str] | None:
    return _TRAILING_LABEL.search(text, max(0, len(text) - 20))


def _rank(label: str) -> int:
    return int(label) if label.isdecimal() else ord(label) - ord("a") + 1


def are_consecutive(labels: Sequence[int]) -> bool:
    steps = {second - first for first, second in pairwise(labels)}
    return steps <= {1} or steps <= {-1}


@lru_cache(4)
def _cells_by_text(texts: Set[str], certain: Set[str], height: int) -> dict[str, Cells]:
    """The cells of each text that is a row. One that may be a rule must look like the others."""
    if not certain:
        certain = {text for text in texts if text and not set(text) & set("+=~:^<>")}
        certain = {text for text in certain if "|" in text} or certain
    split = _choose_splitter(certain, height)
    cells = {text: split(text) for text in certain}
    widths, in_use = set(map(len, cells.values())), set(" .#*").union(*cells)
    for text in texts - certain:
        row = split(text)
        is_short_row = row == words_of(text) and 1 < len(row) < max(widths, default=0)
        if set(text) <= in_use and (len(row) in widths or is_short_row):
            cells[text] = row
    return cells


def _choose_splitter(texts: Collection[str], height: int) -> Splitter:
    """Cells part at bars, at a spreadsheet's delimiter, at spaces, or at every character."""
    if any("|" in text.strip(" \t,;|") or text.count("|") > 2 for text in texts):
        between_bars = _between_bars(texts)
        if all(_CELL.fullmatch(cell) for text in texts for cell in between_bars(text)):
            return between_bars
    rows = [words_of(text) for text in texts]
    marks, widths = set().union(*rows), set(map(len, rows))
    if not all(map(_CELL.fullmatch, marks)):
        return _characters
    sample = max(texts, default="")
    delimiter = next((delimiter for delimiter in ",;\t" if delimiter in sample), None)
    is_even = len(widths) == 1 and min(widths) > 2 and sample.count(delimiter or "") + 1 != height
    if delimiter and not is_even and not marks & EMPTY_MARKS:
        return lambda text: tuple(map(_cell, text.split(delimiter)))
    if widths == {1} and height > 1:
        return _characters
    return lambda text: tuple(map(_cell, words_of(text)))


def _characters(text: str) -> Cells:
    return tuple(character for character in text if character not in " \t,;|")


def _cell(text: str) -> str:
    """Repeated marks such as `..` only keep the columns in line."""
    word = " ".join(words_of(text))
    return word[0] if len(set(word)) == 1 and word[0] not in "123456789" else word


def _between_bars(texts: Collection[str]) -> Splitter:
    bare = [text.strip(" \t,;") for text in texts]
    first = int(all(text.startswith("|") for text in bare))
    last = -1 if all(text.endswith("|") for text in bare) else None
    return lambda text: tuple(_cell(cell.strip(" _")) for cell in text.split("|")[first:last])


def _cropped(rows: list[Row], context: Context) -> list[Row]:
    """Take off a spreadsheet's empty rows and margins, where it is clear which they are."""
    width = len(rows[0].cells)
    runs = [list(run) for is_used, run in groupby(rows, lambda row: any(row.cells)) if is_used]
    if not runs or "|" in rows[0].line.text or context.size == width == len(rows):
        return rows
    used = [row for run in runs for row in run]
    columns = [column for row in used for column, cell in enumerate(row.cells) if cell]
    left, n = min(columns), max(columns) + 1 - min(columns)
    if n > 3 and context.size in (None, n) and all(len(run) % n == 0 for run in runs):
        if n < width:
            context.note(used[0].line, f"took off empty margins (--size {width} overrides this)")
            return [row._replace(cells=row.cells[left : left + n]) for row in used]
        return used
    if len(rows) % width and any(rows[0].cells) != any(rows[-1].cells):
        kept = rows[:width] if any(rows[0].cells) else rows[-width:]
        return kept if sum(any(row.cells) for row in kept) == len(used) else rows
    return rows


def has_seam(row: Row) -> bool:
    """Whether a row may be those of two grids that stand side by side."""
    words = row.line.words
    is_in_parts = 1 < len(words) < len(row.cells) and "".join(words) == "".join(row.cells)
    return (is_in_parts and "" not in row.cells) or bool(_SEAM.search(row.line.text))
