"""The layout of a picture: a title, the boards in rows, and a key to their marks."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from regine.drawing import captions, description
from regine.drawing.arguments import Labels, as_labels
from regine.drawing.boards import Style, chequered, dot_plot
from regine.drawing.diagrams import Diagram
from regine.drawing.labels import GAP, around, margin
from regine.drawing.shapes import INK, Grid, Panel, Picture, Text

LARGEST_CHEQUERED = 64
SMALLEST_SQUARE = 12
WIDEST_ROW_OF_BOARDS = 4800  # Bounds the file and the memory, however many boards there are.
TITLE_WIDTH = 320
PADDING = 12
CAPTION_LINE = 18


class Scale(NamedTuple):
    """What the boards of one picture share. `side` is the room for each."""

    largest: int
    side: int
    label_size: int

    def style(self, n: int) -> tuple[Style, float]:
        """How to draw a board of size n, and the side of one of its squares."""
        if n <= LARGEST_CHEQUERED and n * SMALLEST_SQUARE <= self.side:
            return chequered, self.side // n if n else 1
        return dot_plot, self.side / n


def lay_out(diagrams: Sequence[Diagram], labels: Labels, title: str | None) -> Picture:
    labels, title = as_labels(labels), captions.as_title(title)
    across = len(diagrams) if len(diagrams) <= 4 else ceil(sqrt(len(diagrams)))
    largest = max(diagram.n for diagram in diagrams)
    scale = _single_scale(largest) if across == 1 else _sheet_scale(largest, across)
    numbers = [""] if across == 1 else [f"No. {i + 1}" for i in range(len(diagrams))]
    sheet = [_panel(*board, labels, scale) for board in zip(diagrams, numbers, strict=True)]
    key = captions.key((diagram, *scale.style(diagram.n)) for diagram in diagrams)
    width = max(across * sheet[0].width, TITLE_WIDTH if title else 0, *(p.width for p in key))
    panels = _flowed([captions.title_lines(title, width), sheet, key], width)
    height = panels[-1].top + panels[-1].height + PADDING // 2
    name = title or description.headline(diagrams)
    return Picture(width, height, name, description.in_full(diagrams, labels), panels)


def _single_scale(n: int) -> Scale:
    if n > LARGEST_CHEQUERED:
        return Scale(n, side=800, label_size=14)
    square = _clamped(720 // max(n, 1), 18, 56)
    return Scale(n, side=n * square, label_size=_clamped(square // 2, 10, 16))


def _sheet_scale(n: int, across: int) -> Scale:
    side = n * _clamped(240 // max(n, 1), 16, 32) if n <= LARGEST_CHEQUERED else 400
    side = min(side, WIDEST_ROW_OF_BOARDS // across)
    return Scale(n, side, label_size=_clamped(side // max(2 * n, 1), 9, 12))


def _clamped(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def _panel(diagram: Diagram, number: str, labels: Labels, scale: Scale) -> Panel:
    """A board with its labels, over its caption. The panels of a picture are equally wide."""
    style, pitch = scale.style(diagram.n)
    left = PADDING + ceil(margin(scale.largest, scale.label_size))
    label_height = GAP + scale.label_size
    grid = Grid(left, PADDING + (0 if labels == "chess" else label_height), pitch)
    shapes = [*around(grid, diagram.n, labels, scale.label_size), *style(diagram, grid)]
    height = PADDING + label_height + scale.side + PADDING
    caption = [line for line in (number, captions.remarks(diagram, style)) if line]
    for line in caption:
        shapes.append(Text(line, left + diagram.n * pitch / 2, height + 2, 14, colour=INK))
        height += CAPTION_LINE
    if caption:
        height += PADDING // 2
    return Panel(0, 0, left + scale.side + left, height, shapes)


def _flowed(paragraphs: Iterable[Sequence[Panel]], width: int) -> list[Panel]:
    """Set panels like words: in centred lines, with a new line for each paragraph."""
    placed, top = [], 0
    for line in (line for panels in paragraphs for line in _lines(panels, width)):
        left = (width - sum(panel.width for panel in line)) // 2
        for panel in line:
            placed.append(panel._replace(left=left, top=top))
            left += panel.width
        top += max(panel.height for panel in line)
    return placed


def _lines(panels: Sequence[Panel], width: int) -> list[list[Panel]]:
    lines: list[list[Panel]] = []
    for panel in panels:
        if not lines or sum(other.width for other in lines[-1]) + panel.width > width:
            lines.append([])
        lines[-1].append(panel)
    return lines
