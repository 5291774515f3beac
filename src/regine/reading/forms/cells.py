"""Cutting the lines of a grid into cells: axes and labels off, then one way to split them all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from regine.reading.context import Context
from regine.reading.forms.marks import EMPTY_MARKS
from regine.reading.lines import Kind, Line
from regine.reading.words import is_axis, words_of

Cells = tuple[str, ...]

_CELL = re.compile(r"(.)\1{0,2}|q?[1-9][0-9]{0,8}|-1|true|false|none|null|nil|nan|")
_LEADING_LABEL = re.compile(r"^[\s|,;]*(\d{1,9}|[a-z](?![a-z]))(?:[:)]|\.0\b|\. |e\+00)?[,;\t]?")
_TRAILING_LABEL = re.compile(r"[,;\t]?([0-9]{1,9}|(?<![a-z])[a-p])[\s|,;]{0,9}$")


def rows_of(lines: list[Line], context: Context) -> list[Line]:
    """The lines that are rows of squares, with their cells for words and their labels for keys."""
    if any(len(line.words) != 2 for line in lines):
        lines = [line for line in lines if not is_axis(line.words)]
    lines = _without_labels(lines)
    texts = frozenset(line.text for line in lines)
    certain = frozenset(line.text for line in lines if line.kind is Kind.DATA)
    if (cells := context.memo.get(key := (texts, certain, len(lines)))) is None:
        cells = context.memo[key] = _cells_by_text(*key)
    kept = (line for line in lines if line.text in cells)
    rows = [Line(row.number, row.kind, row.text, cells[row.text], key=row.key) for row in kept]
    return _cropped(rows, context) if rows and "" in rows[0].words else rows


def _without_labels(lines: list[Line]) -> list[Line]:
    rows = [line for line in lines[:9] if line.kind is Kind.DATA]
    if len(rows) < 2 or len(words := rows[0].words) == len(rows) == 2:
        return lines
    rows = rows[: 2 if len(words) == 3 and not {"0", "1"} & {*words[1:]} else 3]
    may_trail = words[0] == words[-1] or not all(map(str.isdecimal, words))
    for pattern in [_TRAILING_LABEL] * may_trail + [_LEADING_LABEL]:
        labels = [label[1] for row in rows if (label := pattern.search(row.text))]
        if len(labels) == len(rows) and are_consecutive(labels):
            cuts = ((line, [*pattern.split(line.text, maxsplit=1), "", ""]) for line in lines)
            lines = [replace(line, text=a + b, key=label) for line, (a, label, b, *_) in cuts]
    return lines


def are_consecutive(labels: Sequence[str]) -> bool:
    ranks = (int(label) if label.isdecimal() else ord(label[0]) for label in labels)
    return {second - first for first, second in pairwise(ranks)} in (set(), {1}, {-1})


def _cells_by_text(texts: frozenset[str], certain: frozenset[str], height: int) -> dict[str, Cells]:
    """The cells of each text that is a row. One that may be a rule must look like the others."""
    unruled = {text for text in texts if text and not set(text) & set("+=~:^<>")}
    rows = set(certain) or {text for text in unruled if "|" in text} or unruled
    split = _choose_splitter(rows, height)
    cells = {text: split(text) for text in rows}
    widths, in_use = set(map(len, cells.values())), set(" .#*").union(*rows)
    for text in texts - rows:
        is_short_row = (row := split(text)) == words_of(text) and 1 < len(row) < max(widths | {0})
        if set(text) <= in_use and (len(row) in widths or is_short_row):
            cells[text] = row
    return cells


def _choose_splitter(texts: set[str], height: int) -> Callable[[str], Cells]:
    """Cells part at bars, at a spreadsheet's delimiter, at spaces, or at every character."""
    bare = [text.strip(" \t,;") for text in texts]
    if any("|" in text.strip("|") or text.count("|") > 2 for text in bare):
        first = int(all(text.startswith("|") for text in bare))
        last = -1 if all(text.endswith("|") for text in bare) else None
        if all(_CELL.fullmatch(_cell(cell)) for text in texts for cell in text.split("|")):
            return lambda text: tuple(map(_cell, text.split("|")[first:last]))
    rows, sample = [words_of(text) for text in texts], max(texts, default="")
    marks, widths = set().union(*rows), set(map(len, rows))
    delimiter = next((delimiter for delimiter in ",;\t" if delimiter in sample), None)
    is_even = len(widths) == 1 and min(widths) > 2 and len(sample.split(delimiter)) != height
    are_cells = all(map(_CELL.fullmatch, marks))
    if are_cells and delimiter and not is_even and not marks & EMPTY_MARKS:
        return lambda text: tuple(map(_cell, text.split(delimiter)))
    if are_cells and (widths != {1} or height == 1):
        return lambda text: tuple(map(_cell, words_of(text)))
    return lambda text: tuple(character for character in text if character not in " \t,;|")


def _cell(text: str) -> str:
    """Repeated marks such as `..`, and the underscores in `_q_`, only keep the columns in line."""
    word = " ".join(words_of(text))
    is_repeated = len(set(word)) == 1 and word[0] not in "123456789"
    return word[0] if is_repeated else word.strip("_")


def _cropped(rows: list[Line], context: Context) -> list[Line]:
    """Take off a spreadsheet's empty rows and margins, where it is clear which they are."""
    width = len(rows[0].words)
    runs = [list(run) for is_used, run in groupby(rows, lambda row: any(row.words)) if is_used]
    if not runs or "|" in rows[0].text or context.size == width == len(rows):
        return rows
    used = [row for run in runs for row in run]
    columns = [column for row in used for column, cell in enumerate(row.words) if cell]
    left, n = min(columns), max(columns) + 1 - min(columns)
    if n > 3 and context.size in (None, n) and all(len(run) % n == 0 for run in runs):
        if n < width:
            context.note(used[0], f"took off empty margins (--size {width} overrides this)")
        return [replace(row, words=row.words[left : left + n]) for row in used]
    kept = rows[:width] if any(rows[0].words) else rows[-width:]
    is_clear = any(rows[0].words) != any(rows[-1].words) and set(used) <= set(kept)
    return kept if is_clear and len(rows) % width else rows
