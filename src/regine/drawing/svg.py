"""A picture as SVG. Squares keep their rows and columns as coordinates, which keeps it short."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

from regine.drawing.shapes import (
    PAPER,
    Dots,
    Grid,
    Lines,
    Picture,
    Pieces,
    Rings,
    Shape,
    Text,
    Tiles,
)
from regine.rules.attacks import Square

FONTS = "Helvetica, Arial, sans-serif"
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
# A browser crops what is larger than the paper. ":root" spares a page that holds the picture.
FIT_THE_PAPER = "@media print { svg:root { width: 100%; height: 100% !important } }"


def text(picture: Picture) -> str:
    return "\n".join(_lines(picture)) + "\n"


def _lines(picture: Picture) -> Iterator[str]:
    width, height = picture.width, picture.height
    yield (
        f'<svg {NAMESPACES} width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' preserveAspectRatio="xMidYMin" style="max-width: 100%; height: auto"'
        f' role="img" font-family="{FONTS}" stroke-linecap="round">'
    )
    yield f"<title>{escape(picture.title)}</title>"
    yield f"<desc>{escape(picture.description)}</desc>"
    yield f"<style>{FIT_THE_PAPER}</style>"
    yield from _definitions(picture)
    yield f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
    for panel in picture.panels:
        yield f'<g transform="translate({panel.left} {panel.top})">'
        yield from filter(None, map(_element, panel.shapes))
        yield "</g>"
    yield "</svg>"


def _definitions(picture: Picture) -> Iterator[str]:
    shapes = (shape for panel in picture.panels for shape in panel.shapes)
    pieces = {s.piece.name: s.piece for s in shapes if isinstance(s, Pieces) and s.squares}
    for name, piece in pieces.items():
        yield f'<defs><path id="regine-{name}" d="{piece.svg_path()}"/></defs>'


def _element(shape: Shape) -> str:
    match shape:
        case Tiles(grid, squares, colour) if squares:
            return f'<path {_on(grid)} fill="{colour}" d="{_tour(squares, "h1v1h-1z")}"/>'
        case Dots(grid, squares, colour, diameter) if squares:
            centres = Grid(*grid.centre((0, 0)), grid.pitch)
            stroke = f'stroke="{colour}" stroke-width="{diameter / grid.pitch:g}"'
            return f'<path {_on(centres)} {stroke} d="{_tour(squares, "h0")}"/>'
        case Rings(centres, colour, diameter, width) if centres:
            stroke = f'fill="none" stroke="{colour}" stroke-width="{width:g}"'
            ring = f'r="{(diameter - width) / 2:g}" {stroke}'
            return "".join(f'<circle cx="{x:g}" cy="{y:g}" {ring}/>' for x, y in centres)
        case Pieces(grid, squares, colour, piece) if squares:
            link = f'href="#regine-{piece.name}"'  # SVG 1.1 knows it only as xlink:href.
            uses = (f'<use {link} xlink:{link} x="{x}" y="{y}"/>' for y, x in squares)
            return f'<g {_on(grid)} fill="{colour}">{"".join(uses)}</g>'
        case Lines(ends, colour, width) if ends:
            path = "".join(f"M{x1:g} {y1:g}L{x2:g} {y2:g}" for (x1, y1), (x2, y2) in ends)
            return f'<path stroke="{colour}" stroke-width="{width:g}" d="{path}"/>'
        case Text(words, x, _, size, anchor, colour):
            style = f'font-size="{size:g}" text-anchor="{anchor}" fill="{colour}"'
            return f'<text x="{x:g}" y="{shape.baseline:g}" {style}>{escape(words)}</text>'
    return ""


def _on(grid: Grid) -> str:
    return f'transform="translate({grid.left:g} {grid.top:g}) scale({grid.pitch:g})"'


def _tour(squares: Sequence[Square], mark: str) -> str:
    """A path that moves from square to square and draws `mark` on each."""
    moves = pairwise([(0, 0), *squares])
    return "".join(f"m{x - from_x} {y - from_y}{mark}" for (from_y, from_x), (y, x) in moves)
