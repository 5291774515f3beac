"""What the marks in one grid stand for. The order of its rows makes no difference."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Flag

from regine.reading.context import Context
from regine.reading.decoding import plain
from regine.reading.lines import Line
from regine.reading.words import CONSTANTS
from regine.support.text import quoted


class Meaning(Flag):
    EMPTY = 0
    QUEEN = 1
    BLOCKED = 2


Rows = Sequence[Sequence[str]]
Legend = dict[str, Meaning]
EMPTY_MARKS = {"", "0", "-1", *CONSTANTS - {"true"}, *".-_·•∙⋅□▢☐◻◽⬜⭘○◯░"}
_QUEEN_MARK = re.compile(r"q[0-9]*|true|[♛♕👑👸]")
_FIXED = dict.fromkeys(EMPTY_MARKS, Meaning.EMPTY) | {"#": Meaning.BLOCKED, "!": ~Meaning.EMPTY}
_OVERRIDE = "(--queen-mark overrides this)"


def legend_of(rows: Rows, line: Line, context: Context) -> Legend:
    """The meaning of every mark in a grid that starts on `line`."""
    counts, given = Counter(mark for row in rows for mark in row), context.hints.queen_mark
    queens = filter(_QUEEN_MARK.fullmatch, counts) if given is None else [plain(given)]
    legend = {mark: _FIXED[mark] for mark in counts if mark in _FIXED}
    legend |= dict.fromkeys(queens, Meaning.QUEEN)
    has_queens = Meaning.QUEEN in legend.values()
    if "*" in counts and "*" not in legend:
        is_background = len(counts) == 2 and set(legend.values()) <= {Meaning.QUEEN}
        is_background &= has_queens or 2 * counts["*"] > counts.total()
        legend["*"] = meaning_of_star(line, context, has_queens, is_background)
    if len(unknown := counts.keys() - legend.keys()) < 3:
        legend |= {mark: Meaning.EMPTY for mark in unknown if _is_shading(mark, rows, legend)}
    if others := Counter({mark: counts[mark] for mark in counts if mark not in legend}):
        legend |= _other_marks(others, legend, line, context)
    if legend.get("#") is Meaning.BLOCKED:
        may_be_queens = not has_queens and all(row.count("#") == 1 for row in rows)
        if may_be_queens or Meaning.EMPTY not in legend.values() or _is_shading("#", rows, legend):
            context.note(line, f"read # as a blocked square {_OVERRIDE}")
    if len(rows) > 2 and all(legend[row[0]] is legend[row[-1]] is Meaning.BLOCKED for row in rows):
        context.note(line, "took the border for blocked squares, not for a frame")
    return legend


def meaning_of_star(line: Line, context: Context, has_queens: bool, fills: bool = False) -> Meaning:
    """A queen, except in a puzzle or where the queens have a mark of their own."""
    if context.hints.star is not None:
        return Meaning[context.hints.star.upper()]
    if context.hints.is_puzzle or (has_queens and not fills):
        context.note(line, "read * as a blocked square (--star queen overrides this)")
        return Meaning.BLOCKED
    choice = "an empty square (--star" if fills else "a queen (--star blocked"
    context.note(line, f"read * as {choice} overrides this)")
    return Meaning.EMPTY if fills else Meaning.QUEEN


def _is_shading(mark: str, rows: Rows, legend: Legend) -> bool:
    """Whether a sign fills every other square of each row, but for a few with queens on them."""
    if mark.isalnum() or any(mark in row[::2] and mark in row[1::2] for row in rows):
        return False
    shaded = [cell for row in rows if mark in row for cell in row[row.index(mark) % 2 :: 2]]
    has_gaps = any(legend.get(cell) is Meaning.EMPTY for cell in shaded)
    return not has_gaps and 4 * shaded.count(mark) > len(rows) ** 2 > 4


def _other_marks(others: Counter[str], legend: Legend, line: Line, context: Context) -> Legend:
    """The commonest may be the background. The rest are the queens, unless those are known."""
    commonest, count = others.most_common(1)[0]
    is_usual = set(others) in ({"1"}, {"x"}) and Meaning.QUEEN not in legend.values()
    has_background = (
        is_usual or Meaning.EMPTY in legend.values() or 2 * count <= others.total() + (count == 1)
    )
    rest = [mark for mark in others if has_background or mark != commonest]
    are_names = rest and all(mark.isalnum() and others[mark] == 1 for mark in rest)
    if Meaning.QUEEN in legend.values():
        if strange := next((mark for mark in rest if mark != "x"), None):
            raise line.error(f"cannot tell what {quoted(strange)} stands for in this grid")
        meaning, choice = Meaning.BLOCKED, "X as a blocked square"
    elif len(rest) == 1:
        meaning, choice = Meaning.QUEEN, f"{quoted(rest[0].upper())} as a queen"
    elif are_names and (legend or len(rest) < len(others)):
        meaning, choice = Meaning.QUEEN, "every letter or number as a queen"
    else:
        listed = ", ".join(map(quoted, [*others][:4]))
        raise line.error(f"cannot tell which is a queen among {listed}: give it with --queen-mark")
    if rest and not (is_usual and (set(legend) <= {"-"} or commonest == "1")):
        context.note(line, f"read {choice} {_OVERRIDE}")
    return dict.fromkeys(others, Meaning.EMPTY) | dict.fromkeys(rest, meaning)
