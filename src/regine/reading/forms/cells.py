"""The cells of a grid: cutting its lines into them, and telling what their marks stand for."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from regine.advice import Advice, override
from regine.reading.context import Context
from regine.reading.decoding import plain
from regine.reading.lines import Kind, Line
from regine.reading.words import CONSTANTS, is_axis, words_of
from regine.support.text import quoted

Cells = tuple[str, ...]
Legend = dict[str, str]  # For each mark in a grid, the one of these that it stands for:
EMPTY, QUEEN, BLOCKED, BOTH = ".", "q", "#", "!"

EMPTY_MARKS = {"", "0", "-1", *CONSTANTS - {"true"}, *".-_·•∙⋅□▢☐◻◽⬜⭘○◯░"}
QUEEN_MARK = re.compile(r"q[0-9]*|true|[♛♕👑👸]")
_FIXED = dict.fromkeys(EMPTY_MARKS, EMPTY) | {"#": BLOCKED, "!": BOTH}
_CELL = re.compile(r"(.)\1{0,2}|q?[1-9][0-9]{0,8}|-1|true|false|none|null|nil|nan|")
_LEADING_LABEL = re.compile(r"^[\s|,;]*(\d{1,9}|[a-z](?![a-z]))(?:[:)]|\.0\b|\. |e\+00)?[,;\t]?")
_TRAILING_LABEL = re.compile(r"[,;\t]?([0-9]{1,9}|(?<![a-z])[a-p])[\s|,;]{0,9}$")


def rows_of(lines: list[Line], context: Context) -> list[Line]:
    """The lines that are rows of squares, with their cells for words and their labels for keys."""
    if any(len(line.words) != 2 for line in lines) and any(is_axis(line.words) for line in lines):
        lines = [line for line in _with_blanks_marked(lines) if not is_axis(line.words)]
    lines = _without_labels(lines)
    texts = frozenset(line.text for line in lines)
    certain = frozenset(line.text for line in lines if line.kind is Kind.DATA)
    if "cells" not in context.memo:  # A listing's grids have the same rows.
        context.memo["cells"] = lru_cache(64)(_cells_by_text)
    cells = context.memo["cells"](texts, certain, len(lines))
    if not certain and not any(any(row) or len(row) == context.size for row in cells.values()):
        return []  # A spreadsheet's empty rows are a grid only if they have the given size.
    rows = [_with_cells(line, cells[line.text]) for line in lines if line.text in cells]
    return _cropped(rows, context) if rows and "" in rows[0].words else rows


def _with_blanks_marked(lines: list[Line]) -> list[Line]:
    """Empty squares may be spaces, if each row has one mark and that stands below a label."""
    axis, *rows = lines
    places = [label.start() for label in re.finditer(r"\S+", axis.text)]
    if len(places) < 4 or len(rows) != len(places) or not is_axis(axis.words):
        return lines
    marks = [row.text[places[0] :].strip() for row in rows]
    cells = [[row.text[place : place + 1].strip() or "." for place in places] for row in rows]
    if any(len(mark) != 1 or mark not in row for mark, row in zip(marks, cells, strict=True)):
        return lines
    return [replace(x, text=" ".join(y), words=(*y,)) for x, y in zip(rows, cells, strict=True)]


def _with_cells(row: Line, cells: Cells) -> Line:
    return row if cells == row.words else Line(row.number, row.kind, row.text, cells, key=row.key)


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
    if _have_bars_between_cells(texts):
        bare = [text.strip(" \t,;") for text in texts]
        first = int(all(text.startswith("|") for text in bare))
        last = -1 if all(text.endswith("|") for text in bare) else None
        return lambda text: tuple(map(_cell, text.split("|")[first:last]))
    rows = [words_of(text) for text in texts]
    if all(map(_CELL.fullmatch, set().union(*rows))):
        if delimiter := _delimiter_of_blank_cells(max(texts, default=""), rows, height):
            return lambda text: tuple(map(_cell, text.split(delimiter)))
        if set(map(len, rows)) != {1} or height == 1:
            return lambda text: tuple(map(_cell, words_of(text)))
    return lambda text: tuple(character for character in text if character not in " \t,;|")


def _have_bars_between_cells(texts: set[str]) -> bool:
    """As opposed to a frame."""
    bare = (text.strip(" \t,;") for text in texts)
    if not any("|" in text.strip("|") or text.count("|") > 2 for text in bare):
        return False
    return all(_CELL.fullmatch(_cell(cell)) for text in texts for cell in text.split("|"))


def _delimiter_of_blank_cells(sample: str, rows: list[Cells], height: int) -> str | None:
    """In a spreadsheet the empty squares have no mark, so only the delimiters place a queen."""
    delimiter = next((delimiter for delimiter in ",;\t" if delimiter in sample), None)
    widths = set(map(len, rows))
    is_even = len(widths) == 1 and min(widths) > 2 and len(sample.split(delimiter)) != height
    return None if is_even or set().union(*rows) & EMPTY_MARKS else delimiter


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
            context.note(used[0], "took off empty margins", override("size", width))
        return [replace(row, words=row.words[left : left + n]) for row in used]
    kept = rows[:width] if any(rows[0].words) else rows[-width:]
    is_clear = any(rows[0].words) != any(rows[-1].words) and set(used) <= set(kept)
    return kept if is_clear and len(rows) % width else rows


def legend_of(rows: list[Cells], line: Line, context: Context) -> Legend:
    """The meaning of every mark in a grid that starts on `line`, whatever the order of its rows."""
    counts, given = Counter(mark for row in rows for mark in row), context.hints.queen_mark
    queens = filter(QUEEN_MARK.fullmatch, counts) if given is None else [plain(given)]
    legend = {mark: _FIXED[mark] for mark in counts if mark in _FIXED}
    legend |= dict.fromkeys(queens, QUEEN)
    has_queens = QUEEN in legend.values()
    if "*" in counts and "*" not in legend:
        is_background = len(counts) == 2 and set(legend.values()) <= {QUEEN}
        is_background &= has_queens or 2 * counts["*"] > counts.total()
        legend["*"] = meaning_of_star(line, context, has_queens, is_background)
    if len(unknown := counts.keys() - legend.keys()) < 3:
        legend |= {mark: EMPTY for mark in unknown if _is_shading(mark, rows, legend)}
    if others := Counter({mark: counts[mark] for mark in counts if mark not in legend}):
        legend |= _other_marks(others, legend, line, context)
    _note_odd_blocked_squares(rows, legend, has_queens, line, context)
    return legend


def _note_odd_blocked_squares(
    rows: list[Cells], legend: Legend, has_queens: bool, line: Line, context: Context
) -> None:
    """They may have been meant as queens, as the background, as shading or as a frame."""
    if legend.get("#") == BLOCKED:
        may_be_queens = not has_queens and all(row.count("#") == 1 for row in rows)
        if may_be_queens or EMPTY not in legend.values() or _is_shading("#", rows, legend):
            context.note(line, "read # as a blocked square", override("queen_mark"))
    if len(rows) > 2 and all(legend[row[0]] == legend[row[-1]] == BLOCKED for row in rows):
        context.note(line, "took the border for blocked squares, not for a frame")


def meaning_of_star(line: Line, context: Context, has_queens: bool, fills: bool = False) -> str:
    """A queen, except in a puzzle or where the queens have a mark of their own."""
    if context.hints.star is not None:
        return QUEEN if context.hints.star == "queen" else BLOCKED
    if context.hints.is_puzzle or (has_queens and not fills):
        context.note(line, "read * as a blocked square", override("star", "queen"))
        return BLOCKED
    if fills:
        context.note(line, "read * as an empty square", override("star"))
        return EMPTY
    context.note(line, "read * as a queen", override("star", "blocked"))
    return QUEEN


def _is_shading(mark: str, rows: list[Cells], legend: Legend) -> bool:
    """Whether a sign fills every other square of each row, but for a few with queens on them."""
    if mark.isalnum() or any(mark in row[::2] and mark in row[1::2] for row in rows):
        return False
    shaded = [cell for row in rows if mark in row for cell in row[row.index(mark) % 2 :: 2]]
    has_gaps = any(legend.get(cell) == EMPTY for cell in shaded)
    return not has_gaps and 4 * shaded.count(mark) > len(rows) ** 2 > 4


def _other_marks(others: Counter[str], legend: Legend, line: Line, context: Context) -> Legend:
    """The commonest may be the background. The rest are the queens, unless those are known."""
    commonest, count = others.most_common(1)[0]
    is_usual = set(others) in ({"1"}, {"x"}) and QUEEN not in legend.values()
    has_background = is_usual or EMPTY in legend.values()
    has_background |= 2 * count <= others.total() + (count == 1)
    rest = [mark for mark in others if has_background or mark != commonest]
    if QUEEN in legend.values():
        meaning, choice = BLOCKED, _blocked_among(rest, line)
    else:
        meaning, choice = QUEEN, _queens_among(rest, others, bool(legend), line)
    if rest and not (is_usual and (set(legend) <= {"-"} or commonest == "1")):
        context.note(line, f"read {choice}", override("queen_mark"))
    return dict.fromkeys(others, EMPTY) | dict.fromkeys(rest, meaning)


def _blocked_among(marks: list[str], line: Line) -> str:
    if strange := next((mark for mark in marks if mark != "x"), None):
        raise line.error(f"cannot tell what {quoted(strange)} stands for in this grid")
    return "X as a blocked square"


def _queens_among(marks: list[str], counts: Counter[str], has_legend: bool, line: Line) -> str:
    """One mark, or a name for each queen on a background."""
    if len(marks) == 1:
        return f"{quoted(marks[0].upper())} as a queen"
    are_names = marks and all(mark.isalnum() and counts[mark] == 1 for mark in marks)
    if are_names and (has_legend or len(marks) < len(counts)):
        return "every letter or number as a queen"
    listed, advice = (
        ", ".join(map(quoted, [*counts][:4])),
        Advice("queen_mark", words=": give it with {}"),
    )
    raise line.error(f"cannot tell which is a queen among {listed}", advice=advice)
