"""A puzzle's squares are queens only where the text says so, or where it says nothing at all.

Any other text may call them blocked, in any language, so it is never interpreted.
"""

import re
from collections.abc import Collection
from functools import cache
from typing import TypeGuard

from regine.hints import Hints
from regine.reading.context import Context, Item
from regine.reading.lines import Fault, Found, Role
from regine.reading.words import BLOCKED_KEYS, CONSTANTS, FIELD_KEYS, SIZE_KEYS, file_number
from regine.support.text import quoted

_FORMS_WORDS = "q r c row rows col column columns queen at in on is placed and letting let be array"
OWN_WORDS = {
    *_FORMS_WORDS.split(),
    *" ".join(SIZE_KEYS | FIELD_KEYS - BLOCKED_KEYS).split(),
    *CONSTANTS,
}
_TOKEN = re.compile(
    r"""[0-9]+(?:\.[0-9]*)?(?:e[-+][0-9]+|\ ?x\ ?[0-9]+)? | np\.int   # Numbers, and 8x8
      | (?P<word>[^\W\d_]+)(?P<rank>(?=[0-9]|,\ ?[0-9]+\)))?          # As in b4 or (b, 4)
      | (?P<sign>[^\w\s,;:.=|()\[\]{}"'`+>/?♛♕-])""",
    re.VERBOSE,
)


def with_doubts(items: list[Item], text: str, context: Context) -> list[Item]:
    if context.hints.doubted is None and not context.hints.is_puzzle:
        return items
    n = max(context.sizes, default=0)
    cause_for = cache(lambda is_grid: _cause(text, is_grid, n, context))
    for place, item in enumerate(items):
        if _may_be_blocked(item, context.hints) and (cause := cause_for(item.form == "grid")):
            items[place] = Fault(item.line, cause, may_be_blocked=True)
    return items


def _may_be_blocked(found: Item, hints: Hints) -> TypeGuard[Found]:
    if not isinstance(found, Found):
        return False
    n, queens = found.board.n, found.board.queen_numbers
    if found.role is Role.QUEENS or hints.pattern is not None or not queens:
        return False
    if len(queens) != n:
        return True
    if hints.doubted == "partial" and not hints.is_puzzle:
        return False
    # As many squares as rows are still only a list of squares, and 0s and 1s may be part of a grid.
    is_list = found.form == "columns" and (n < 3 or any(queen % n > 1 for queen in queens))
    return not (is_list or found.form == "grid") or len({queen // n for queen in queens}) < n


def _cause(text: str, is_grid: bool, n: int, context: Context) -> str | None:
    word = _first_text(text, n, context.marks, is_grid)
    if word is None:
        return None
    remedy = (
        "draw queens as Q and blocked squares as #" if is_grid else "write `queens:` or `blocked:`"
    )
    return (
        f"cannot tell whether these squares are blocked, as {quoted(word)} is beside them: {remedy}"
    )


def _first_text(text: str, n: int, marks: Collection[str], is_grid: bool) -> str | None:
    """The first word or sign that is no part of a board. `marks` are those of the grids' cells."""
    for line in dict.fromkeys(text.split("\n")):
        cells = {*line} - {*" \t,;|[]'\"0123456789"}
        if is_grid and cells <= {*"".join(marks)}:
            continue
        for token in _TOKEN.finditer(line):
            word, sign = token["word"], token["sign"]
            if sign and not (is_grid and sign in marks):
                return sign
            is_in_a_grid = (
                is_grid and word and (word in marks or file_number(word[:9]) in range(1, n + 1))
            )
            if word and not (word in OWN_WORDS or is_in_a_grid or _is_a_file(token, n)):
                return word
    return None


def _is_a_file(token: re.Match[str], n: int) -> bool:
    letters = token["word"]
    names = (letters, letters.removeprefix("q")) if token["rank"] is not None else ()
    return letters.isascii() and any(file_number(name) <= n for name in names)
