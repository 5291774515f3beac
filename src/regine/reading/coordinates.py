"""What lists, pairs and squares leave open: the first number, the size and the axes."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from regine.advice import GIVE_SIZE, Advice, Note, override
from regine.reading.context import Context
from regine.reading.lines import Line, paragraphs
from regine.reading.words import NAME, names_queens
from regine.rules.attacks import Square
from regine.support.text import quoted

_TWO_BASES = "these numbers may count from 0 or from 1"


def choose_base(
    numbers: Collection[int], n: int, line: Line, context: Context, form: str, is_full: bool
) -> int:
    """The number of the first row and column. The boards of one form and size share it."""
    hints = context.hints
    base: int | None = hints.base
    if base is None and numbers:
        has_zero, has_n = min(numbers) <= 0, max(numbers) >= n
        vote = None if has_zero == has_n else int(has_n)
        base = context.votes.choose((form, n), vote) if hints.has_one_base else vote
        base = context.usual_base if base is None else base
        if base is None and not (is_full or has_zero) and hints.doubted:
            raise line.error(_TWO_BASES, is_sure=form == "pairs", advice=Advice("base"))
        choice = f"counted from {base or 0}", override("base", int(not base))
        context.tacit_notes.add(Note(None, *choice))
        if base or not (has_zero or base == context.usual_base == 0):
            context.note(line, *choice)
    base = context.memo["base"] = base or 0
    for number in (max(numbers), min(numbers)) if numbers else ():
        if not base <= number < base + n:
            numbering = f"where numbers run from {base} to {base + n - 1}"
            cause = f"{number} is off the {n}x{n} board, {numbering}"
            raise line.error(cause, "off the board", advice=Advice("base", words=" ({} sets that)"))
    return base


def orient(first: Any, second: Any, n: int, axes: str | None) -> tuple[Any, Any]:
    """The row and column of two coordinates, which may be arrays."""
    row, column = (second, first) if axes in ("column-row", "x-y") else (first, second)
    return n - 1 - row if axes == "x-y" else row, column


def count_above(line: Line) -> int | None:
    """A bare number on the line before, which may be the size or the number of queens."""
    above = line.above
    is_count = above and above.is_number and not above.label and len(above.words[0]) < 19
    return int(above.words[0]) if above and is_count else None


def choose_size(lines: list[Line], pairs: list[Any], extent: int, context: Context) -> int:
    """The size of the board for some squares, which reach `extent` rows or columns."""
    line, n, count = lines[0], context.size, count_above(lines[0])
    require_queens(lines, len(pairs) >= (n or 4), context)
    if len(set(pairs)) < len(pairs):
        raise line.error(f"{Counter(pairs).most_common(1)[0][0]} is listed twice")
    if n is None:
        if count and count >= max(extent, 2) and not extent == len(pairs) > 3:
            n, reason = count, "the number above"
        elif extent <= len(pairs) <= extent + 1:
            n, reason = len(pairs), "the number of queens"
        else:
            raise line.error("the size of the board is unknown", advice=GIVE_SIZE)
        context.note(line, f"took the size to be {n}, {reason}", override("size"))
    if line.above and count in (n, len(pairs)):
        context.headings.add(line.above.number)
    return context.checked_size(line, n)


def require_queens(lines: list[Line], is_full: bool, context: Context) -> None:
    """Under an unknown label, only a full board is taken for queens: less may be blocked."""
    is_numbered = not context.hints.is_puzzle and any(map(str.isdecimal, lines[0].label))
    unknown = next((x for x in lines if not (is_numbered or names_queens(x.label))), None)
    names = {" ".join(NAME.findall(line.label)) for line in lines} if unknown else ()
    if unknown and (not is_full or len(names) > 1):
        name = quoted(unknown.label.strip(" :=("))
        cause = f"cannot tell whether {name} places a queen: write `queens:` or `blocked:`"
        raise unknown.error(cause, may_be_blocked=True)


def boards_among(lines: list[Line], square_of: Callable[[Line], Square]) -> list[list[Line]]:
    """Share out squares that come one to a line. Gaps count only between full boards."""
    are_full = [max(map(max, map(square_of, part))) <= len(part) > 3 for part in paragraphs(lines)]
    return [*paragraphs(lines)] if 2 * sum(are_full) > len(are_full) else [lines]
