"""A puzzle's squares are queens only where the text says so, or where it says nothing at all.

Any other text may call them blocked, in any language, so it is never interpreted.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from regine.hints import Hints
from regine.reading.context import Context, Item
from regine.reading.lines import Fault, Found, Line, Role
from regine.reading.words import BLOCKED_KEYS, FIELD_KEYS, HOLES, SIZE_KEYS, file_number
from regine.support.text import quoted

_QUEEN_KEYS = FIELD_KEYS - BLOCKED_KEYS
_FORMS_WORDS = "q r c row col column queen id index at in on is placed and letting let be array"
_OWN_WORDS = {*" ".join([_FORMS_WORDS, *SIZE_KEYS, *_QUEEN_KEYS]).split(), *HOLES}
_TOKEN = re.compile(
    r"""[0-9]+(?:\.[0-9]*)?(?:e[-+][0-9]+|\ ?x\ ?[0-9]+)? | np\.int  # Numbers, and 8x8
      | \*\*(?=\w)|(?<=\w)\*\* | ```\w*                              # Markdown
      | (?P<word>[^\W\d_]+)(?P<rank>(?=[0-9]|,\ ?[0-9]+\)))?         # As in b4 or (b, 4)
      | (?P<sign>:-|-(?=queen)|[^\w\s,;:.=|()\[\]{}"'`+>/?♛♕-])""",
    re.VERBOSE,
)


def with_doubts(items: list[Item], text: str, context: Context) -> list[Item]:
    @cache
    def lines() -> list[str]:
        return text.split("\n")

    @cache
    def any_text(is_grid: bool) -> str | None:
        return _first_text(dict.fromkeys(lines()), is_grid, context)

    for place, item in enumerate(items if context.hints.doubted else ()):
        if isinstance(item, Found) and _may_be_blocked(item, context.hints):
            is_grid = item.form == "grid"
            if (word := any_text(is_grid)) and not _is_under_a_key(items, place, lines(), context):
                items[place] = Fault(item.line, _cause(word, is_grid), may_be_blocked=True)
    return items


def _may_be_blocked(found: Found, hints: Hints) -> bool:
    queens = found.board.queen_numbers
    if found.role is Role.QUEENS or hints.pattern is not None or not queens:
        return False
    return len(queens) != found.board.n if hints.doubted == "partial" else not _fills(found)


def _fills(found: Found) -> bool:
    """Whether it is a grid or a list of columns, with a queen in every row."""
    n, queens = found.board.n, found.board.queen_numbers
    may_be_a_grids_row = n > 2 and all(queen % n < 2 for queen in queens)
    is_list = found.form == "columns" and not may_be_a_grids_row
    return (is_list or found.form == "grid") and [x // n for x in queens] == [*range(n)]


def _is_under_a_key(items: list[Item], place: int, lines: Sequence[str], context: Context) -> bool:
    """Whether `queens:` heads the board, with no text from there to whatever comes next."""
    first, *after = (x.number if isinstance(x, Line) else x.line for x in items[place : place + 2])
    last = after[0] - 1 if after else len(lines)
    is_grid = isinstance(item := items[place], Found) and item.form == "grid"
    for start in range(first, max(first - 3, 0), -1):  # A table's header may come between.
        key, colon, rest = lines[start - 1].partition(":")
        if colon and key.strip(" \t-*") in _QUEEN_KEYS and (start == first or not rest.strip(" *")):
            return not _first_text(lines[start - 1 : max(last, first)], is_grid, context)
    return False


def _first_text(lines: Iterable[str], is_grid: bool, context: Context) -> str | None:
    """The first word or sign that is no part of a board."""
    n, marks = max(context.sizes, default=0), context.marks if is_grid else set()
    of_rows = {*"".join(marks), *" \t,;|[]'\"0123456789"}
    for line in (line for line in lines if not of_rows.issuperset(line)):
        for token in _TOKEN.finditer(line):
            word, sign = token["word"], token["sign"]
            if sign and sign not in marks:
                return sign
            may_be_a_column = is_grid or token["rank"] is not None
            is_column = word and may_be_a_column and _names_a_column(word, n)
            if word and not (is_column or word in _OWN_WORDS or word in marks):
                return word
    return None


def _names_a_column(letters: str, n: int) -> bool:
    names = (letters, letters.removeprefix("q")) if len(letters) < 9 and letters.isascii() else ()
    return any(file_number(name) <= n for name in names)


def _cause(word: str, is_grid: bool) -> str:
    remedy = (
        "draw queens as Q and blocked squares as #" if is_grid else "write `queens:` or `blocked:`"
    )
    return (
        "cannot tell whether these squares are blocked, "
        f"as there is text such as {quoted(word)}: {remedy}"
    )
