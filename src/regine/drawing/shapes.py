"""A picture as a list of plain shapes, which is all that the SVG and PNG writers know.

Lengths are in SVG pixels, from the top left of the shape's panel.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from regine.drawing.outlines import Outline, Point
from regine.rules.attacks import Square

# Marks differ in shape and in lightness, so that no reader depends on hue.
PAPER = "#ffffff"
INK = "#1d2330"
SLATE = "#4d5563"
LIGHT_SQUARE = "#f6efdd"
DARK_SQUARE = "#d5c19a"
GIVEN = "#0b5fa5"
BLOCKED = "#9aa1ad"
ATTACK = "#d9480f"


class Grid(NamedTuple):
    """Where a board's squares lie: the corner of the first, and the side of each."""

    left: float
    top: float
    pitch: float

    def point(self, row: float, column: float) -> Point:
        return self.left + column * self.pitch, self.top + row * self.pitch

    def centre(self, square: Square) -> Point:
        return self.point(square[0] + 0.5, square[1] + 0.5)

    def coarser(self, times: int) -> "Grid":
        return self._replace(pitch=times * self.pitch)


class Tiles(NamedTuple):
    grid: Grid
    squares: Sequence[Square]
    colour: str


class Dots(NamedTuple):
    grid: Grid
    squares: Sequence[Square]
    colour: str
    diameter: float


class Rings(NamedTuple):
    """The diameter is that of the outer edge."""

    centres: Sequence[Point]
    colour: str
    diameter: float
    width: float


class Pieces(NamedTuple):
    grid: Grid
    squares: Sequence[Square]
    colour: str
    piece: Outline


class Lines(NamedTuple):
    ends: Sequence[tuple[Point, Point]]
    colour: str
    width: float


def frame(top_left: Point, bottom_right: Point, colour: str, width: float) -> Lines:
    (left, top), (right, bottom) = top_left, bottom_right
    corners = [top_left, (right, top), bottom_right, (left, bottom), top_left]
    return Lines(list(pairwise(corners)), colour, width)


class Text(NamedTuple):
    """One line of text, centred vertically on y."""

    text: str
    x: float
    y: float
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = SLATE

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape: TypeAlias = Tiles | Dots | Rings | Pieces | Lines | Text


class Panel(NamedTuple):
    """A part of a picture. Its shapes stay inside it, and are painted in order."""

    left: int
    top: int
    width: int
    height: int
    shapes: Sequence[Shape]


class Picture(NamedTuple):
    width: int
    height: int
    title: str
    description: str
    panels: Sequence[Panel]


def text_width(characters: int, size: float) -> float:
    """Room enough for digits and ordinary words, in whichever font the viewer picks."""
    return 0.64 * size * characters
