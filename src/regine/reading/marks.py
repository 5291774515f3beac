"""What the marks in one grid stand for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Flag
from itertools import chain
from typing import TypeAlias

from regine.reading.context import Context, Line, quoted
from regine.reading.decoding import plain_forms

Cells: TypeAlias = Sequence[Sequence[str]]


class Meaning(Flag):
    EMPTY = 0
    QUEEN = 1
    BLOCKED = 2


EMPTY_MARKS = {"", "0", "false", "none", "null", "nil", *".-_·•∙⋅□▢☐◻◽⬜⭘○◯░"}
_QUEEN_MARK = re.compile(r"q[0-9]*|true|[♛♕👑👸]")
_OWN_MARKS = {"#": Meaning.BLOCKED, "!": Meaning.QUEEN | Meaning.BLOCKED}
_OVERRIDE = "(--queen-mark overrides this)"


def meanings(cells: Cells, line: Line, context: Context) -> dict[str, Meaning]:
    """The meaning of every mark in a grid that starts on `line`."""
    counts = Counter(chain.from_iterable(cells))
    known = _evident_meanings(counts, context)
    if "*" in counts and "*" not in known:
        known["*"] = _star_in_grid(counts, known, line, context)
    unknown = [mark for mark in counts if mark not in known]
    if len(unknown) < 3:
        known |= {mark: Meaning.EMPTY for mark in unknown if _is_shading(mark, cells, known)}
    if unknown := [mark for mark in unknown if mark not in known]:
        has_queens = Meaning.QUEEN in known.values() or context.hints.queen_mark is not None
        guess = _beside_queens if has_queens else _without_queens
        known |= guess(Counter({mark: counts[mark] for mark in unknown}), known, line, context)
    for doubt in _doubts(cells, counts, known):
        context.chose(line, doubt)
    return known


def _evident_meanings(counts: Counter[str], context: Context) -> dict[str, Meaning]:
    known = {mark: Meaning.EMPTY for mark in counts if mark in EMPTY_MARKS}
    known |= {mark: meaning for mark, meaning in _OWN_MARKS.items() if mark in counts}
    if context.hints.queen_mark is None:
        return known | {mark: Meaning.QUEEN for mark in counts if _QUEEN_MARK.fullmatch(mark)}
    return known | {plain_forms(context.hints.queen_mark): Meaning.QUEEN}


def _star_in_grid(
    counts: Counter[str], known: dict[str, Meaning], line: Line, context: Context
) -> Meaning:
    has_queens = Meaning.QUEEN in known.values()
    is_background = has_queens and len(counts) == 2 and Meaning.EMPTY not in known.values()
    if is_background and not context.hints.is_puzzle and context.hints.star is None:
        context.chose(line, "read * as an empty square (--star overrides this)")
        return Meaning.EMPTY
    return meaning_of_star(line, context, has_queens)


def meaning_of_star(line: Line, context: Context, has_queens: bool) -> Meaning:
    """A queen, except in a puzzle or where the queens have a mark of their own."""
    if context.hints.star is not None:
        return Meaning[context.hints.star.upper()]
    if context.hints.is_puzzle or has_queens:
        context.chose(line, "read * as a blocked square (--star queen overrides this)")
        return Meaning.BLOCKED
    context.chose(line, "read * as a queen (--star blocked overrides this)")
    return Meaning.QUEEN


def _is_shading(mark: str, cells: Cells, known: dict[str, Meaning]) -> bool:
    """Whether a mark fills the squares of one colour, but for a few with queens on them."""
    colours: tuple[list[str], list[str]] = ([], [])
    for row, marks in enumerate(cells):
        colours[row % 2].extend(marks[::2])
        colours[1 - row % 2].extend(marks[1::2])
    own, other = colours if mark in colours[0] else colours[::-1]
    if mark in other or any(known.get(neighbour) is Meaning.EMPTY for neighbour in own):
        return False
    return len(cells) > 2 and 2 * own.count(mark) > len(own)


def _beside_queens(
    unknown: Counter[str], known: dict[str, Meaning], line: Line, context: Context
) -> dict[str, Meaning]:
    """Explain the other marks of a grid whose queens are evident."""
    meaning = {}
    if Meaning.EMPTY not in known.values():
        background, count = unknown.most_common(1)[0]
        if 2 * count > unknown.total():
            meaning[background] = Meaning.EMPTY
    for mark in unknown:
        if mark in meaning:
            continue
        if mark != "x":
            raise line.error(f"cannot tell what {quoted(mark)} stands for in this grid")
        context.chose(line, f"read X as a blocked square {_OVERRIDE}")
        meaning[mark] = Meaning.BLOCKED
    return meaning


def _without_queens(
    unknown: Counter[str], known: dict[str, Meaning], line: Line, context: Context
) -> dict[str, Meaning]:
    """Find the queens: the one mark that is not the background, or marks that name one each."""
    commonest, count = unknown.most_common(1)[0]
    is_background = Meaning.EMPTY not in known.values() and 2 * count > unknown.total() > 1
    queens = [mark for mark in unknown if not (is_background and mark == commonest)]
    are_names = len(queens) > 2 and all(mark.isalnum() and unknown[mark] == 1 for mark in queens)
    if len(queens) != 1 and not (are_names and (is_background or known)):
        listed = ", ".join(map(quoted, [*unknown][:4]))
        raise line.error(f"cannot tell which is a queen among {listed}: give it with --queen-mark")
    is_usual = queens == ["1"] or (queens == ["x"] and set(known) <= {"-"} and not is_background)
    if not is_usual:
        named = "every letter or number" if are_names else quoted(queens[0].upper())
        context.chose(line, f"read {named} as a queen {_OVERRIDE}")
    return dict.fromkeys(unknown, Meaning.EMPTY) | dict.fromkeys(queens, Meaning.QUEEN)


def _doubts(cells: Cells, counts: Counter[str], known: dict[str, Meaning]) -> Iterator[str]:
    """The usual readings that look unusual in this grid."""
    if known.get("#") is Meaning.BLOCKED and _may_not_be_blocked(cells, known):
        yield f"read # as a blocked square {_OVERRIDE}"
    if known.get("1") is Meaning.QUEEN and 2 * counts["1"] > counts.total() > 1:
        yield f"read 1 as a queen {_OVERRIDE}"
    border = {*cells[0], *cells[-1], *(mark for row in cells for mark in (row[0], row[-1]))}
    if len(cells) > 2 and all(known[mark] is Meaning.BLOCKED for mark in border):
        yield "took the border for blocked squares, not for a frame"


def _may_not_be_blocked(cells: Cells, known: dict[str, Meaning]) -> bool:
    """Whether # looks like someone else's mark for a queen, an empty square or a dark one."""
    if Meaning.QUEEN not in known.values() and all(marks.count("#") == 1 for marks in cells):
        return True
    return Meaning.EMPTY not in known.values() or _is_shading("#", cells, known)
