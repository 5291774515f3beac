"""What the marks in one grid stand for. The order of its rows makes no difference."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Flag
from itertools import chain
from typing import TypeAlias

from regine.reading.context import Context
from regine.reading.decoding import plain
from regine.reading.lines import Line
from regine.reading.words import quoted


class Meaning(Flag):
    EMPTY = 0
    QUEEN = 1
    BLOCKED = 2


Rows: TypeAlias = Sequence[Sequence[str]]
Legend: TypeAlias = dict[str, Meaning]

EMPTY_MARKS = {"", "0", "-1", "false", "none", "null", "nil", "nan", *".-_·•∙⋅□▢☐◻◽⬜⭘○◯░"}
QUEEN_MARK = re.compile(r"q[0-9]*|true|[♛♕👑👸]")
_OWN_MARKS = {"#": Meaning.BLOCKED, "!": Meaning.QUEEN | Meaning.BLOCKED}
_OVERRIDE = "(--queen-mark overrides this)"


def legend_of(rows: Rows, line: Line, context: Context) -> Legend:
    """The meaning of every mark in a grid that starts on `line`."""
    counts = Counter(chain.from_iterable(rows))
    legend = _evident_meanings(counts, context.hints.queen_mark)
    if "*" in counts and "*" not in legend:
        legend["*"] = _star_in_grid(legend, len(counts), line, context)
    if len(unknown := counts.keys() - legend.keys()) < 3:
        legend |= {mark: Meaning.EMPTY for mark in unknown if _is_shading(mark, rows, legend)}
    if others := Counter({mark: counts[mark] for mark in counts if mark not in legend}):
        guess = _beside_queens if Meaning.QUEEN in legend.values() else _without_queens
        legend |= guess(others, legend, line, context)
    for doubt in _doubts(rows, counts, legend):
        context.note(line, doubt)
    return legend


def _evident_meanings(counts: Counter[str], queen_mark: str | None) -> Legend:
    legend = {mark: Meaning.EMPTY for mark in counts if mark in EMPTY_MARKS}
    legend |= {mark: meaning for mark, meaning in _OWN_MARKS.items() if mark in counts}
    queens = filter(QUEEN_MARK.fullmatch, counts) if queen_mark is None else [plain(queen_mark)]
    return legend | dict.fromkeys(queens, Meaning.QUEEN)


def _star_in_grid(legend: Legend, marks: int, line: Line, context: Context) -> Meaning:
    has_queens = Meaning.QUEEN in legend.values()
    is_background = has_queens and marks == 2 and Meaning.EMPTY not in legend.values()
    if is_background and not context.hints.is_puzzle and context.hints.star is None:
        context.note(line, "read * as an empty square (--star overrides this)")
        return Meaning.EMPTY
    return meaning_of_star(line, context, has_queens)


def meaning_of_star(line: Line, context: Context, has_queens: bool) -> Meaning:
    """A queen, except in a puzzle or where the queens have a mark of their own."""
    if context.hints.star is not None:
        return Meaning[context.hints.star.upper()]
    if context.hints.is_puzzle or has_queens:
        context.note(line, "read * as a blocked square (--star queen overrides this)")
        return Meaning.BLOCKED
    context.note(line, "read * as a queen (--star blocked overrides this)")
    return Meaning.QUEEN


def _is_shading(mark: str, rows: Rows, legend: Legend) -> bool:
    """Whether a mark fills every other square of each row, but for a few with queens on them."""
    shaded: list[str] = []
    for row in rows:
        if mark in row[::2] and mark in row[1::2]:
            return False
        shaded += row[::2] if mark in row[::2] else row[1::2] if mark in row else ()
    if any(legend.get(neighbour) is Meaning.EMPTY for neighbour in shaded):
        return False
    return len(rows) > 2 and 4 * shaded.count(mark) > len(rows) ** 2 + len(rows) % 2 * 4


def _beside_queens(others: Counter[str], legend: Legend, line: Line, context: Context) -> Legend:
    """Explain the other marks of a grid whose queens are evident."""
    commonest, count = others.most_common(1)[0]
    is_background = Meaning.EMPTY not in legend.values() and 2 * count > others.total()
    meanings = {commonest: Meaning.EMPTY} if is_background else {}
    for mark in others:
        if mark not in (*meanings, "x"):
            raise line.error(f"cannot tell what {quoted(mark)} stands for in this grid")
        if mark not in meanings:
            context.note(line, f"read X as a blocked square {_OVERRIDE}")
            meanings[mark] = Meaning.BLOCKED
    return meanings


def _without_queens(others: Counter[str], legend: Legend, line: Line, context: Context) -> Legend:
    """Find the queens: the one mark that is not the background, or marks that name one each."""
    commonest, count = others.most_common(1)[0]
    is_background = Meaning.EMPTY not in legend.values() and 2 * count > others.total() > 1
    queens = [mark for mark in others if not (is_background and mark == commonest)]
    are_names = len(queens) > 1 and all(mark.isalnum() and others[mark] == 1 for mark in queens)
    if len(queens) != 1 and not (are_names and (is_background or legend)):
        listed = ", ".join(map(quoted, [*others][:4]))
        raise line.error(f"cannot tell which is a queen among {listed}: give it with --queen-mark")
    is_usual = queens == ["1"] or (queens == ["x"] and set(legend) <= {"-"})
    if is_background or not is_usual:
        named = "every letter or number" if are_names else quoted(queens[0].upper())
        context.note(line, f"read {named} as a queen {_OVERRIDE}")
    return dict.fromkeys(others, Meaning.EMPTY) | dict.fromkeys(queens, Meaning.QUEEN)


def _doubts(rows: Rows, counts: Counter[str], legend: Legend) -> Iterator[str]:
    """The usual readings that look unusual in this grid."""
    if legend.get("#") is Meaning.BLOCKED:
        may_be_queens = Meaning.QUEEN not in legend.values() and counts["#"] <= len(rows)
        may_be_empty = Meaning.EMPTY not in legend.values() or _is_shading("#", rows, legend)
        if (may_be_queens and all("#" in row for row in rows)) or may_be_empty:
            yield f"read # as a blocked square {_OVERRIDE}"
    if legend.get("1") is Meaning.QUEEN and 2 * counts["1"] > counts.total() > 1:
        yield f"read 1 as a queen {_OVERRIDE}"
    sides = {mark for row in rows for mark in (row[0], row[-1])}
    if len(rows) > 2 and all(legend[mark] is Meaning.BLOCKED for mark in sides):
        yield "took the border for blocked squares, not for a frame"
