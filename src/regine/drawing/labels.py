"""The names of rows and columns, and where they stand around a board."""

from collections.abc import Iterator
from itertools import count

from regine.drawing.arguments import Labels
from regine.drawing.shapes import SLATE, Grid, Lines, Shape, Text, text_width
from regine.rules.attacks import Square
from regine.writing.formats import file_letters, square_name

TICK = 4
GAP = 6


def row_name(row: int, n: int, labels: Labels) -> str:
    return str(n - row if labels == "chess" else row + labels)


def column_name(column: int, labels: Labels) -> str:
    return file_letters(column) if labels == "chess" else str(column + labels)


def square_label(square: Square, n: int, labels: Labels) -> str:
    if labels == "chess":
        return square_name(*square, n)
    return f"({row_name(square[0], n, labels)}, {column_name(square[1], labels)})"


def margin(n: int, size: float) -> float:
    """The room that the names of rows take up."""
    return text_width(len(str(n)), size) + GAP


def around(grid: Grid, n: int, labels: Labels, size: float, clearance: int = 0) -> Iterator[Shape]:
    """Rows are named on the left; columns on top or, as in chess, below.

    `clearance` moves the names further from the board.
    """
    gap, tick = GAP + clearance, TICK + clearance
    stride = _stride(text_width(len(str(n)), size) / grid.pitch)
    is_chess = labels == "chess"
    edge, outwards = (grid.top + n * grid.pitch, 1) if is_chess else (grid.top, -1)
    first = 0 if labels == 0 else 1
    ticks = []
    for index in (i - first for i in range(0, n + first, stride) if i >= first):
        row = n - 1 - index if is_chess else index
        x, y = grid.centre((row, index))
        yield Text(row_name(row, n, labels), grid.left - gap, y, size, "end")
        yield Text(column_name(index, labels), x, edge + outwards * (gap + 0.4 * size), size)
        ticks.append(((grid.left - tick, y), (grid.left, y)))
        ticks.append(((x, edge), (x, edge + outwards * tick)))
    if stride > 1:
        yield Lines(ticks, SLATE, 1)


def _stride(squares_per_label: float) -> int:
    """Name every square if there is room, or else every 5th, 10th, 20th, 50th and so on."""
    if squares_per_label <= 0.9:
        return 1
    strides: Iterator[int] = (step * 10**power for power in count() for step in (5, 10, 20))
    return next(stride for stride in strides if stride >= 2 * squares_per_label)
