"""Two ways to draw one board: chequered with pieces, or as a plot with a dot for each queen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import ceil, sqrt
from typing import TypeAlias

from regine.drawing import faults
from regine.drawing.diagrams import Diagram
from regine.drawing.outlines import CROSS, QUEEN
from regine.drawing.shapes import (
    ATTACK,
    BLOCKED,
    DARK_SQUARE,
    GIVEN,
    INK,
    LIGHT_SQUARE,
    PAPER,
    SLATE,
    Dots,
    Grid,
    Lines,
    Pieces,
    Shape,
    Tiles,
    frame,
)
from regine.rules.attacks import Square

SMALLEST_DOT = 3.6
SMALLEST_GIVEN = 8.0
SMALLEST_TILE = 3.0
DOT_SPACING = 4.0  # Between the dots of a plot so crowded that each stands for a block of squares.
DOT_SIZES = 6

# The number is the least diameter of the ring around a queen at fault.
Style: TypeAlias = Callable[[Diagram, Grid, float], Iterator[Shape]]


def chequered(diagram: Diagram, grid: Grid, ring: float) -> Iterator[Shape]:
    n = diagram.n
    squares = product(range(n), repeat=2)
    dark = [(row, column) for row, column in squares if (n - row + column) % 2]  # As a1 is.
    yield Tiles(grid.coarser(n), [(0, 0)], LIGHT_SQUARE)
    yield Tiles(grid, dark, DARK_SQUARE)
    yield Tiles(grid, diagram.blocked, BLOCKED)
    yield Tiles(grid, diagram.given, GIVEN)
    yield Pieces(grid, diagram.blocked, SLATE, CROSS)
    yield _attack_lines(diagram, grid, max(1.5, 0.07 * grid.pitch))
    yield from faults.rings(diagram, grid, ring)
    yield Pieces(grid, diagram.found, INK, QUEEN)
    yield Pieces(grid, diagram.given, PAPER, QUEEN)
    yield _frame(grid, n)
    yield from faults.crosses(diagram, grid, ring)


def dot_plot(diagram: Diagram, grid: Grid, ring: float) -> Iterator[Shape]:
    block = block_side(diagram, grid.pitch)
    blocks = grid.coarser(block)
    diameter = max(SMALLEST_DOT, 0.9 * blocks.pitch)
    given_diameter = max(SMALLEST_GIVEN, diameter)
    tile = ceil(SMALLEST_TILE / grid.pitch)
    given = sorted(_per_block(diagram.given, block))
    yield _frame(grid, diagram.n)
    yield Tiles(grid.coarser(tile), sorted(_per_block(diagram.blocked, tile)), BLOCKED)
    yield from _halftone(blocks, _per_block(diagram.found, block), diameter)
    yield Dots(blocks, given, GIVEN, given_diameter)
    yield Dots(blocks, given, PAPER, given_diameter / 2)
    yield _attack_lines(diagram, grid, 1.5)
    yield from faults.rings(diagram, grid, ring, halo=True)
    yield from faults.crosses(diagram, grid, ring)


def block_side(diagram: Diagram, pitch: float) -> int:
    """How many rows and columns one dot stands for. Blocks keep a huge board's file small."""
    room = (diagram.n * pitch / DOT_SPACING) ** 2
    is_crowded = len(diagram.queens) > room / 8
    return ceil(DOT_SPACING / pitch) if is_crowded else 1


def _per_block(squares: Sequence[Square], block: int) -> Counter[Square]:
    return Counter((row // block, column // block) for row, column in squares)


def _halftone(grid: Grid, queens: Counter[Square], diameter: float) -> Iterator[Dots]:
    """Dots whose area grows with the number of queens that they stand for."""
    most = max(queens.values(), default=1)
    by_size = defaultdict(list)
    for square, count in sorted(queens.items()):
        by_size[ceil(DOT_SIZES * sqrt(count / most))].append(square)
    for size, squares in by_size.items():
        yield Dots(grid, squares, INK, diameter * size / DOT_SIZES)


def _attack_lines(diagram: Diagram, grid: Grid, width: float) -> Lines:
    ends = [(grid.centre(first), grid.centre(last)) for first, last in diagram.attacks]
    return Lines(ends, ATTACK, width)


def _frame(grid: Grid, n: int) -> Lines:
    return frame(grid.point(0, 0), grid.point(n, n), INK, 1)
