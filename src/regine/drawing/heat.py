"""A heat map of a number for each square. Darker is more, so it reads in grey too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from regine.board import Board
from regine.drawing.labels import around, margin
from regine.drawing.outlines import CROSS, QUEEN
from regine.drawing.shapes import (
    ATTACK,
    BLOCKED,
    GIVEN,
    INK,
    PAPER,
    SLATE,
    Grid,
    Lines,
    Panel,
    Picture,
    Pieces,
    Shape,
    Text,
    Tiles,
    text_width,
)
from regine.rules.attacks import Square

LIGHTEST, DARKEST = (0xF7, 0xF4, 0xE4), (0x08, 0x30, 0x6B)
SHADES = 32
SIDE = 640
LARGEST_SQUARE = 56
SMALLEST_VALUE, LARGEST_VALUE = 9, 15  # Font sizes.
TOP = 64
SCALE = 10  # The side of each shade's tile in the scale.


def heat_map(board: Board, table: Sequence[Sequence[int]]) -> Picture:
    """A given queen is in every solution, so she is drawn as a piece, and left off the scale."""
    n, marked = board.n, {*board.queens, *board.blocked}
    values = {(r, c): table[r][c] for r in range(n) for c in range(n) if (r, c) not in marked}
    least, most = min(values.values(), default=0), max(values.values(), default=0)
    pitch, edge = min(SIDE // max(n, 1), LARGEST_SQUARE), 16 + ceil(margin(n, 12))
    width = 2 * edge + max(n * pitch, SHADES * SCALE + ceil(text_width(len(f"{most:,}"), 12)))
    grid = Grid((width - n * pitch) // 2, TOP, pitch)
    title = f"Solutions with a queen on each square, n = {n}"
    shapes = [
        Text(title, width / 2, 22, 14, colour=INK),
        *around(grid, n, 0, 12),
        *_shaded(grid, values, least, most),
        Tiles(grid, board.blocked, BLOCKED),
        Pieces(grid, board.blocked, SLATE, CROSS),
        Tiles(grid, sorted({*board.queens} - {*board.blocked}), GIVEN),
        Pieces(grid, board.queens, PAPER, QUEEN),
        _grid_lines(grid, n),
        Pieces(grid, sorted({*board.queens} & {*board.blocked}), ATTACK, CROSS),
        *_scale(Grid(width // 2 - SHADES * SCALE // 2, TOP + n * pitch + 16, SCALE), least, most),
    ]
    height = TOP + n * pitch + 64
    description = f"A heat map. The squares have from {least:,} to {most:,} solutions."
    return Picture(width, height, title, description, [Panel(0, 0, width, height, shapes)])


def _shaded(grid: Grid, values: dict[Square, int], least: int, most: int) -> Iterator[Shape]:
    by_shade = defaultdict(list)
    for square, value in values.items():
        by_shade[round((SHADES - 1) * (value - least) / max(most - least, 1))].append(square)
    size = min(0.92 * grid.pitch / text_width(len(str(most)), 1), 0.5 * grid.pitch, LARGEST_VALUE)
    for shade, squares in by_shade.items():
        yield Tiles(grid, squares, _colour(shade))
    if size >= SMALLEST_VALUE:
        for shade, squares in by_shade.items():
            ink = PAPER if shade >= 0.6 * SHADES else "#000000"
            yield from (Text(str(values[x]), *grid.centre(x), size, colour=ink) for x in squares)


def _grid_lines(grid: Grid, n: int) -> Lines:
    rows = [(grid.point(line, 0), grid.point(line, n)) for line in range(n + 1)]
    columns = [(grid.point(0, line), grid.point(n, line)) for line in range(n + 1)]
    return Lines([*rows, *columns], BLOCKED, 1)


def _scale(grid: Grid, least: int, most: int) -> Iterator[Shape]:
    for shade in range(SHADES):
        yield Tiles(grid, [(0, shade), (1, shade)], _colour(shade if most > least else 0))
    spread = most - least
    steps = min(4 if text_width(len(f"{most:,}"), 12) < SHADES * SCALE / 4 else 2, max(spread, 1))
    for value in sorted({least + round(spread * step / steps) for step in range(steps + 1)}):
        place = 0.5 + (SHADES - 1) * (value - least) / max(spread, 1)
        yield Lines([(grid.point(2, place), grid.point(2.5, place))], SLATE, 1)
        yield Text(f"{value:,}", *grid.point(3.5, place), 12)


def _colour(shade: int) -> str:
    mixed = (a + (b - a) * shade // (SHADES - 1) for a, b in zip(LIGHTEST, DARKEST, strict=True))
    return f"#{bytes(mixed).hex()}"
