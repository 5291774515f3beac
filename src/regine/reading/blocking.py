"""Squares that a form has read as queens, although the words round them may call them blocked."""

from itertools import pairwise

from regine.hints import Hints
from regine.reading.context import Context, Item
from regine.reading.coordinates import MAY_BE_BLOCKED
from regine.reading.lines import Fault, Found, Line
from regine.reading.words import speaks_of_blocking


def with_doubts(items: list[Item], text: str, context: Context) -> list[Item]:
    """Doubt a board whose own lines speak of blocking, or whose heading does if it has no key."""
    if not speaks_of_blocking(text):
        return items
    texts = text.split("\n")
    written = [number for number, line in enumerate(texts, 1) if any(map(str.isalnum, line))]
    warnings = {number for number in written if speaks_of_blocking(texts[number - 1])}
    headed = {below for above, below in pairwise(written) if above in warnings} - context.given
    # Comments and the strings of JSON say nothing about the squares beside them.
    warnings = {x for x in warnings.difference(context.skipped) if '"' not in texts[x - 1]}
    starts = [item.number if isinstance(item, Line) else item.line for item in items]
    for place, (start, stop) in enumerate(pairwise([*starts, len(texts) + 1])):
        if _is_in_doubt(items[place], context.hints):
            own_lines = {*range(start + 1, stop)} | ({start} - context.given)
            if start in headed or warnings & own_lines:
                items[place] = Fault(start, MAY_BE_BLOCKED, may_be_blocked=True)
    return items


def _is_in_doubt(item: Item, hints: Hints) -> bool:
    """In a puzzle any squares may be blocked ones. Elsewhere, a full board is taken for queens."""
    if not isinstance(item, Found) or item.form not in ("columns", "pairs", "squares"):
        return False
    missing = item.board.n - len(item.board.queen_numbers)
    are_few_squares = missing > 0 and item.form != "columns"
    return hints.is_puzzle or are_few_squares or (hints.may_be_counted and missing != 0)
