"""Lists of columns.

    table   = [header] {[index] entry entry {entry}}, a board to a line
    header  = ["#"] "0" "1" ... | "row_0" "row_1" ...
    entry   = the queen's column | "-1" | "_" | "null" | ...
    upright = [size] entry entry entry entry {entry}, an entry to a line
    packed  = digit digit digit digit {digit}

Any other number that is alone on its line is a size, a serial number or a total.
"""

from collections.abc import Iterator, Sequence

from regine.advice import Advice, override
from regine.board import Board
from regine.reading import coordinates
from regine.reading.context import Context, Item, attempt
from regine.reading.lines import Kind, Line, paragraphs
from regine.reading.words import HOLES, NAME, NUMBER, form_resembled, is_axis, is_permutation

Lists = list[tuple[Line, Sequence[str]]]


def takes(line: Line) -> bool:
    """A line that is mostly entries is taken, so that its fault can be named."""
    entries = [word for word in line.words if word.isdecimal() or word in HOLES]
    is_list = 2 * len(entries) > len(line.words) and (line.is_bracketed or len(line.words) > 1)
    return is_list or line.kind is Kind.LONG_LIST


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    first, *below = lines
    if first.words[:1] == ("#",) and not context.hints.axes:
        cause = "cannot tell whether this heading names rows or columns"
        yield first.fault(cause, is_sure=True, advice=Advice("axes", ("row-column", "column-row")))
        return
    header = first if _is_header(first, below, context) else first.above
    rows: Lists = [(line, line.words) for line in (below if header is first else lines)]
    if header and (header is first or _is_worded(header)) and (order := _rows_named_by(header)):
        context.headings.add(header.number)
        rows = [(line, _in_order(line.cells_under(header, ".*[0-9].?"), order)) for line, _ in rows]
    elif len(rows) == 2 and is_axis(first.words) and "row" in first.label:
        context.note(first, "took this line for the rows of the next", override("pattern"))
        rows = rows[1:]
    yield from _read_lists(rows, context)


def _is_worded(header: Line) -> bool:
    """Whether it is like `row_0,row_1,row_2`, and neither a sentence nor a broken board."""
    has_few_words = len(set(NAME.findall(header.text))) < 3
    return header.kind is Kind.PROSE and has_few_words and not form_resembled(header.text)


def _rows_named_by(header: Line) -> Sequence[int]:
    """The row for each of a header's numbers, or none if they do not name the rows."""
    numbers, titles = tuple(NUMBER.findall(header.text)), NAME.findall(header.text)
    if header.is_bracketed or len(numbers) < 3:
        return ()
    if is_permutation(numbers) and titles and titles == titles[:1] * len(numbers):  # q2,q0,q1
        return [*map(int, numbers)]
    return range(len(numbers)) if is_axis(numbers) else ()


def _in_order(cells: Sequence[str], rows: Sequence[int]) -> Sequence[str]:
    """The cells without their index, by the rows that they stand for."""
    if len(cells) - len(rows) not in (0, 1):
        return cells
    return [cell for _, cell in sorted(zip(rows, cells[-len(rows) :], strict=True))]


def _is_header(line: Line, below: list[Line], context: Context) -> bool:
    if not below or line.is_bracketed or not is_axis(line.words) or len(line.words) < 3:
        return False
    if line.words[0] == "#" or all(len(row.words) == len(line.words) + 1 for row in below):
        return True
    # `0 1 2 3` is also a board, and the first that a faulty program prints.
    is_table = not (
        context.hints.form or line.above or line.label or " ".join(line.words) == line.text.strip()
    )
    if is_header := is_table and all(is_permutation(row.words) for row in below):
        context.note(line, "took this line for a header", override("form", "columns"))
    return is_header


def read_lone_numbers(lines: list[Line], context: Context) -> Iterator[Item]:
    sizes = set(context.sizes)
    has_upright = any(_is_upright(part, context) for part in paragraphs(lines))
    n = context.size or max(sizes or {len(line.words[0]) for line in lines})
    is_one = n == 1 and (context.is_one_line or (context.size == 1 and not sizes))
    for part in paragraphs(lines) if has_upright else [lines]:
        if _is_upright(part, context):
            yield from _read_upright(part, context)
            continue
        for line in part:
            digits = line.words[0]
            is_one_square = is_one and digits in "01" and not context.is_nested
            is_board = is_one_square or _is_packed(digits, n, bool(sizes), context)
            yield from _read_lists([(line, digits)], context) if is_board else [line]


def _is_packed(digits: str, n: int, has_other_boards: bool, context: Context) -> bool:
    """A total has fewer than half as many digits as its boards have rows."""
    is_long = 2 < len(digits) == context.size or max(3, n / 2) < len(digits) < 99
    fits = not has_other_boards or is_permutation(digits) or len(digits) == n >= int(max(digits))
    return is_long and fits


def _is_upright(lines: list[Line], context: Context) -> bool:
    """Whether these are too many and too short to be packed lists between a size and a total."""
    lengths = {len(line.words[0].removeprefix("-")) for line in lines}
    are_enough = len(lines) > 3 or 1 < len(lines) == context.size
    return are_enough and min(lengths) == 1 and max(lengths) <= len(str(len(lines))) + 1


def _read_upright(lines: list[Line], context: Context) -> Iterator[Item]:
    numbers, n = [line.words[0] for line in lines], len(lines) - 1
    if numbers[0] == str(n) and context.size in (None, n):
        is_size = context.size == n or not is_permutation(numbers)
        choice, other_size = ("the size", n + 1) if is_size else ("a column", n)
        context.note(lines[0], f"took the first number for {choice}", override("size", other_size))
        lines, numbers = lines[is_size:], numbers[is_size:]
    step = context.size if context.size and len(lines) % context.size == 0 else len(lines)
    starts = range(0, len(lines), step)
    return _read_lists([(lines[start], numbers[start : start + step]) for start in starts], context)


def _read_lists(rows: Lists, context: Context) -> Iterator[Item]:
    (line, words), used = rows[0], {word for _, words in rows for word in words}
    like_grid = 2 * sum(0 < len(set(words)) < 3 for _, words in rows) > len(rows) > 1
    if not context.hints.form and (len(words) == 2 or like_grid):
        other = "pairs" if len(words) == 2 else "grid"
        context.note(line, "read each line as a list", override("form", other))
    if rows[1:] and sum(len(words) for _, words in rows) == len(used) == context.size:
        context.note(line, "joined these lines into one list")
        rows = [(line, [word for _, words in rows for word in words])]
    for line, words in rows:
        if len(words) == 1 < (context.hints.size or 0) and not context.hints.form:
            yield Line(line.number, Kind.PROSE, line.text)  # A number in brackets is no list.
        elif line.kind is Kind.LONG_LIST:
            yield attempt(line, _long_board, line, context)
        else:
            yield attempt(line, _board, line, words, context)


def _board(line: Line, words: Sequence[str], context: Context) -> Board:
    if words[0] == str(len(words) - 1) and words.count("0") > 1 and context.size is None:
        advice = Advice("pattern", words=" ({} can leave it out)")
        context.note(line, "took the first number for a column", advice)
    holes = HOLES | {"0"} if context.hints.base == 1 else HOLES
    columns = {row: line.integer(word) for row, word in enumerate(words) if word not in holes}
    n, axes = _size(len(words), line, context), context.hints.axes
    base = coordinates.choose_base(columns.values(), n, line, context, "columns", len(columns) == n)
    if axes in (None, "row-column"):
        return Board.from_numbers(n, [row * n + column - base for row, column in columns.items()])
    return Board(n, (coordinates.orient(i, entry - base, n, axes) for i, entry in columns.items()))


def _size(length: int, line: Line, context: Context) -> int:
    """A list that is shorter than the given size fills the first rows."""
    text = line.text.strip(" \t,;")
    if any(0 < text.replace(" ", "").count(x * 2) < length - 1 for x in ",;" if x in text):
        raise line.error("the list has an empty field: write -1 for a row with no queen")
    if context.size is None or length >= context.size:
        return context.checked_size(line, length, is_sure=is_permutation(line.words))
    coordinates.require_queens([line], False, context)
    context.note(line, f"took a list shorter than {context.size} for the start of a board")
    return context.size


def _long_board(line: Line, context: Context) -> Board:
    """`_board` for a list of natural numbers, with NumPy."""
    import numpy as np

    columns = np.fromstring(line.text.translate(dict.fromkeys(b",;[]()", " ")), np.int64, sep=" ")
    n, rows = _size(len(columns), line, context), np.arange(len(columns), dtype=np.int32)
    if context.hints.base == 1:
        rows, columns = rows[columns != 0], columns[columns != 0]
    extremes = [int(columns.min()), int(columns.max())] if len(columns) else []
    columns -= coordinates.choose_base(extremes, n, line, context, "columns", len(rows) == n)
    return Board(n, np.array(coordinates.orient(rows, columns, n, context.hints.axes), np.int32).T)
