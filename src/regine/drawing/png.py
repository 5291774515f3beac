"""A picture as pixels. Pillow draws hard edges, so each panel is drawn large and then reduced."""

from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from regine.drawing.outlines import Point
from regine.drawing.shapes import (
    PAPER,
    Dots,
    Lines,
    Panel,
    Picture,
    Pieces,
    Rings,
    Shape,
    Text,
    Tiles,
)

LARGEST_DOUBLED = 2000  # Up to this size, a picture gets twice the pixels, for print.
ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
FONTS_BEYOND_ASCII = ["Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf"]


def image(picture: Picture) -> Image.Image:
    scale = 2 if max(picture.width, picture.height) <= LARGEST_DOUBLED else 1
    result = Image.new("RGB", (scale * picture.width, scale * picture.height), PAPER)
    for panel in picture.panels:
        result.paste(_panel_image(panel, scale), (scale * panel.left, scale * panel.top))
    return result


def _panel_image(panel: Panel, scale: int) -> Image.Image:
    oversampling = 3 if scale * panel.width < LARGEST_DOUBLED / 2 else 2
    zoom = scale * oversampling
    large = Image.new("RGB", (zoom * panel.width, zoom * panel.height), PAPER)
    painter = _Painter(large, zoom)
    for shape in panel.shapes:
        painter.paint(shape)
    return large.reduce(oversampling)


class _Painter:
    def __init__(self, canvas: Image.Image, zoom: int) -> None:
        self._pen = ImageDraw.Draw(canvas)
        self._zoom = zoom

    def paint(self, shape: Shape) -> None:
        match shape:
            case Tiles(grid, squares, colour):
                for row, column in squares:
                    box = self._box(grid.point(row, column), grid.point(row + 1, column + 1))
                    self._pen.rectangle(box, colour)
            case Dots(grid, squares, colour, diameter):
                for square in squares:
                    self._dot(grid.centre(square), diameter, colour)
            case Rings(centres, colour, diameter, width):
                for centre in centres:
                    box = self._around(centre, diameter)
                    self._pen.ellipse(box, outline=colour, width=round(width * self._zoom))
            case Pieces(grid, squares, colour, piece):
                for row, column in squares:
                    for polygon in piece.polygons:
                        outline = (grid.point(row + y, column + x) for x, y in polygon)
                        self._pen.polygon(list(map(self._pixel, outline)), colour)
            case Lines(ends, colour, width):
                for line in ends:
                    self._pen.line(list(map(self._pixel, line)), colour, round(width * self._zoom))
                    for end in line:
                        self._dot(end, width, colour)
            case Text(words, x, _, size, anchor, colour):
                font = _font(size * self._zoom, words.isascii())
                start = self._pixel((x, shape.baseline))
                self._pen.text(start, words, colour, font, ANCHORS[anchor])

    def _dot(self, centre: Point, diameter: float, colour: str) -> None:
        self._pen.ellipse(self._around(centre, diameter), colour)

    def _around(self, centre: Point, diameter: float) -> tuple[int, int, int, int]:
        (x, y), radius = centre, diameter / 2
        return self._box((x - radius, y - radius), (x + radius, y + radius))

    def _box(self, top_left: Point, bottom_right: Point) -> tuple[int, int, int, int]:
        """Pillow's boxes include their last row and column."""
        (left, top), (right, bottom) = self._pixel(top_left), self._pixel(bottom_right)
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def _pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self._zoom), round(point[1] * self._zoom)


@lru_cache(maxsize=16)
def _font(size: float, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font needs nothing from the machine, but it has no accented letters."""
    for name in [] if is_ascii else FONTS_BEYOND_ASCII:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
