"""Boards given as numbers: lists of columns, pairs and algebraic squares."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from regine.board import Board, Square
from regine.reading.context import Context, Line
from regine.reading.pieces import SQUARE
from regine.writing.formats import square_name

_NO_QUEEN = {"-1", "_", ".", "-", "?", "none", "null", "nil"}


def choose_base(numbers: Collection[int], n: int, line: Line, context: Context) -> int:
    """The number of the first row and column, from the smallest and the largest in use."""
    if context.hints.base is not None:
        return context.hints.base
    if not numbers or min(numbers) <= 0:
        return 0
    base = int(max(numbers) >= n)
    context.chose(line, f"counted from {base} (--input-base {1 - base} overrides this)")
    return base


def read_lists(lists: Sequence[tuple[Line, list[str]]], context: Context) -> Iterator[Board]:
    """A board for each list. A list that shows no base of its own takes that of the others."""
    one_based = not any("0" in words for _, words in lists) and any(
        str(len(words)) in words for _, words in lists
    )
    for line, words in lists:
        columns = _entries(line, words, context)
        n = list_size(len(words), line, context)
        shown = [*columns.values(), n] if one_based and context.size is None else columns.values()
        base = choose_base(shown, n, line, context)
        check_range(columns.values(), base, n, line)
        yield Board(n, (orient(row, column - base, n, context) for row, column in columns.items()))


def _entries(line: Line, words: list[str], context: Context) -> dict[int, int]:
    """The number that a list gives for each row that has a queen."""
    empty = _NO_QUEEN | {"0"} if context.hints.base == 1 else _NO_QUEEN
    return {row: line.integer(word) for row, word in enumerate(words) if word not in empty}


def list_size(length: int, line: Line, context: Context) -> int:
    """A list that is shorter than the given size fills the first rows."""
    if context.size is None or length >= context.size:
        return context.checked_size(line, length)
    context.chose(line, f"took a list shorter than {context.size} for the start of a board")
    return context.size


def check_range(numbers: Collection[int], base: int, n: int, line: Line) -> None:
    for number in (min(numbers, default=base), max(numbers, default=base)) if n else numbers:
        if not base <= number < base + n:
            raise line.error(
                f"{number} is off the {n}x{n} board, where numbers run"
                f" from {base} to {base + n - 1}"
            )


def orient(first: Any, second: Any, n: int, context: Context) -> tuple[Any, Any]:
    """The row and column of two coordinates, which may be arrays, in the order of --axes."""
    match context.hints.axes:
        case "column-row":
            return second, first
        case "x-y":
            return n - 1 - second, first
        case _:
            return first, second


def read_long_list(line: Line, context: Context) -> Board:
    """`read_lists` for one list of natural numbers, with NumPy."""
    import numpy as np

    spaced = line.text.translate(str.maketrans("[](),;", "      "))
    columns = np.fromstring(spaced, dtype=np.int64, sep=" ")
    del spaced
    n = list_size(len(columns), line, context)
    rows = np.arange(len(columns), dtype=np.int32)
    if context.hints.base == 1:
        rows, columns = rows[columns != 0], columns[columns != 0]
    extremes = [int(columns.min()), int(columns.max())] if len(columns) else []
    base = choose_base(extremes, n, line, context)
    check_range(extremes, base, n, line)
    columns -= base
    return Board(n, np.column_stack(orient(rows, columns, n, context)))


def read_pairs(line: Line, numbers: list[int], context: Context) -> Board:
    """The board whose queens' coordinates are `numbers`, taken two at a time."""
    if not numbers:
        return Board(context.size or 0)
    from_zero = min(numbers) <= 0 if context.hints.base is None else context.hints.base == 0
    n = _size(len(numbers) // 2, max(numbers) + from_zero, line, context)
    base = choose_base(numbers, n, line, context)
    check_range(numbers, base, n, line)
    pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    if repeated := _repeated(pairs):
        raise line.error(f"{repeated} is listed twice")
    if context.hints.axes is None:
        context.chose(line, "read pairs as row, column (--axes overrides this)")
    return Board(n, (orient(first - base, second - base, n, context) for first, second in pairs))


def squares_in(line: Line) -> list[Square]:
    """The file, from 1, and the rank of each algebraic square."""
    names = SQUARE.findall(line.text)
    if all(len(letters) > 1 and letters[0] == "q" for letters, _ in names):
        names = [(letters[1:], rank) for letters, rank in names]  # Moves such as Qb4.
    return [(_file_number(letters), line.integer(rank)) for letters, rank in names]


def _file_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("a") + 1
    return number


def read_squares(line: Line, squares: list[Square], context: Context) -> Board:
    if repeated := _repeated(squares):
        raise line.error(f"{_name(repeated)} is listed twice")
    n = _size(len(squares), max(map(max, squares)), line, context)
    for square in squares:
        if not 1 <= min(square) <= max(square) <= n:
            raise line.error(f"{_name(square)} is off the {n}x{n} board")
    return Board(n, ((n - rank, file - 1) for file, rank in squares))


def _name(square: Square) -> str:
    file, rank = square
    return square_name(0, file - 1, rank)


def _repeated(squares: list[Square]) -> Square | None:
    return None if len(set(squares)) == len(squares) else Counter(squares).most_common(1)[0][0]


def _size(queens: int, extent: int, line: Line, context: Context) -> int:
    """The size of a board that some squares lie on; they reach `extent` rows or columns."""
    if context.size is not None:
        return context.size
    if context.heading is not None and context.heading >= max(extent, 2):
        n, reason = context.heading, "the number above"
    elif extent <= queens <= extent + 1:
        n, reason = queens, "the number of queens"
    else:
        raise line.error("the size of the board is unknown: give it with --size")
    context.chose(line, f"took the size to be {n}, {reason} (--size overrides this)")
    return context.checked_size(line, n)


def boards_among(entries: Sequence[tuple[Line, Square]]) -> list[list[tuple[Line, Square]]]:
    """Share out squares that come one to a line. Blank lines count only between full boards."""
    paragraphs: list[list[tuple[Line, Square]]] = []
    for line, square in entries:
        if line.after_gap or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append((line, square))
    if all(_is_full([square for _, square in paragraph]) for paragraph in paragraphs):
        return paragraphs
    return [list(entries)]


def _is_full(squares: list[Square]) -> bool:
    return max(map(max, squares)) <= len(squares) > 3
