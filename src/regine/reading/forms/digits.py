"""Lists of columns that are written as numbers alone on their lines.

    upright = [size] entry entry entry entry {entry}, one to a line
    packed  = digit digit digit digit {digit}

Any other lone number is a size, a serial number or a total, and is left as text.
"""

from collections.abc import Iterator

from regine.reading.context import Context, Item
from regine.reading.forms.columns import read_lists
from regine.reading.lines import Line, paragraphs
from regine.reading.words import is_permutation


def takes(line: Line) -> bool:
    return line.is_number


def read(lines: list[Line], context: Context) -> Iterator[Item]:
    parts = paragraphs(lines)
    for part in parts if any(_is_upright(part, context) for part in parts) else [lines]:
        yield from (_read_upright if _is_upright(part, context) else _read_packed)(part, context)


def _is_upright(lines: list[Line], context: Context) -> bool:
    """Whether these are too many and too short to be packed lists between a size and a total."""
    lengths = {len(line.words[0].removeprefix("-")) for line in lines}
    if len(lines) < 4:
        return 1 < len(lines) == context.size and lengths == {1}
    return min(lengths) == 1 and max(lengths) <= min(len(str(len(lines))) + 1, len(lines) - 2)


def _read_upright(lines: list[Line], context: Context) -> Iterator[Item]:
    numbers = [line.words[0] for line in lines]
    n = len(numbers) - 1
    if numbers[0] == str(n) and context.size in (None, n):
        is_size = context.size == n or not is_permutation(numbers)
        choice = f"the size (--size {n + 1}" if is_size else f"a column (--size {n}"
        context.note(lines[0], f"took the first number for {choice} overrides this)")
        lines, numbers = lines[is_size:], numbers[is_size:]
    step = context.size if context.size and len(lines) % context.size == 0 else len(lines)
    starts = range(0, len(lines), step)
    return read_lists([(lines[start], numbers[start : start + step]) for start in starts], context)


def _read_packed(lines: list[Line], context: Context) -> Iterator[Item]:
    # A total has fewer than half as many digits as its boards have rows.
    n = context.size or max([*context.sizes, *(len(line.words[0]) for line in lines)])
    for line in lines:
        digits = line.words[0]
        if digits in ("0", "1") and n == 1:
            is_board = context.is_one_line or (context.size == 1 and not context.sizes)
        else:
            is_board = 1 < len(digits) == context.size or 3 < len(digits) > n / 2
        yield from read_lists([(line, digits)], context) if is_board else [line]
