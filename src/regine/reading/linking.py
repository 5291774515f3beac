"""Tie lines together: a line to its heading, a key to its value, and a record to its size."""

from collections import Counter
from itertools import pairwise

from regine.hints import Hints
from regine.reading.context import Context
from regine.reading.lines import Fault, Kind, Line
from regine.reading.words import (
    BLOCKED_KEYS,
    FIELD_KEYS,
    SIZE_KEYS,
    are_coordinates,
    is_integer,
    words_of,
)


def linked(items: list[Line | Fault], context: Context) -> list[Line | Fault]:
    """Tell each line what is above it. A key that ends a line takes the nameless brackets below."""
    result: list[Line | Fault] = []
    above, squares = None, list[Line]()  # Those of the last key, if they come one to a line.
    table_width = 0
    for line in items:
        if not isinstance(line, Line):
            result.append(line)
            continue
        is_value = line.is_bracketed and not (line.key or line.label.endswith((":", "=")))
        is_square = is_value and (len(line.words) == 2 or are_coordinates(line.text))
        if is_square and squares and _continues(squares[-1], line, context):
            squares.append(line)
            continue
        squares = []
        is_keyed = is_value and above and above.key and above.kind is Kind.RULE
        if is_keyed and above and _has_no_comment_between(above, line, context):
            if is_square:
                squares = [line]
                line = Line(line.number, Kind.NESTED, "", is_bracketed=True, items=squares)
            line.key, above.key = above.key, ""
            if result[-1] is above:
                result.pop()
        if line.kind is Kind.PROSE or (table_width and line.kind is Kind.DATA):
            table_width = _join_a_table(line, table_width)
        line.above = above
        above = above if line.kind is Kind.RULE and not line.key else line
        result.append(line)
    return _with_size_first(result, context.hints)


def _join_a_table(line: Line, width: int) -> int:
    """Under a header with `row` and `col`, a line with words is a row too. Returns the width."""
    if not width and "row" not in line.text:
        return 0
    cells = words_of(line.text[:1000])
    numbers = sum(map(is_integer, cells))
    if width and len(cells) >= width and numbers >= 2:
        if not all(map(is_integer, cells)):
            line.kind, line.words = Kind.PROSE, cells
        return width
    is_header = "row" in cells and {"col", "column"}.intersection(cells) and not numbers
    return len(cells) if is_header and len(cells) > 2 else 0


def _continues(last: Line, line: Line, context: Context) -> bool:
    """Only a list with bullets goes on after a gap. A remark may say that it has ended."""
    is_bulleted = line.label == "-" and _has_no_comment_between(last, line, context)
    is_next = is_bulleted or line.number == last.number + 1
    return is_next and line.label == last.label and line.number not in context.remarked


def _has_no_comment_between(first: Line, second: Line, context: Context) -> bool:
    """A comment may head what follows, as `#blocked:` does."""
    return context.comments.isdisjoint(range(first.number + 1, second.number))


def _with_size_first(items: list[Line | Fault], hints: Hints) -> list[Line | Fault]:
    """A size holds for the lines below it, but a record may state it after its other fields."""
    keyed = [x for x in items if isinstance(x, Line) and (x.key in SIZE_KEYS or _has_squares(x))]
    sizes = [line for line in keyed if line.key in SIZE_KEYS]
    fields = Counter(line.key in BLOCKED_KEYS for line in keyed if line.key in FIELD_KEYS)
    if not fields or len(sizes) < max(fields.values()):
        return items
    is_late = keyed[0].key in FIELD_KEYS
    for first, second in pairwise(sizes):
        if first.words != second.words and (is_late or second.number == first.number + 1):
            cause = "cannot tell which size is meant: give each board one size, before its squares"
            return [second.fault(cause, is_sure=True)] if hints.size is None else items
    late = set(sizes)
    return [sizes[0], *(item for item in items if item not in late)] if is_late else items


def _has_squares(line: Line) -> bool:
    """`Queens:` may also be a title, and `queens: 8` a count."""
    return line.key in FIELD_KEYS and line.kind is not Kind.RULE and not line.is_number
