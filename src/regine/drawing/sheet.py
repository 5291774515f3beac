"""The layout of a picture: a title, the boards in rows, and a key to their marks."""

from collections.abc import Iterable, Sequence
from math import ceil, isqrt, sqrt
from typing import NamedTuple

from regine.drawing import captions, description
from regine.drawing.arguments import Labels, as_labels
from regine.drawing.boards import Style, chequered, dot_plot
from regine.drawing.diagrams import Diagram
from regine.drawing.faults import HALO
from regine.drawing.labels import GAP, around, margin
from regine.drawing.shapes import ATTACK, INK, Grid, Panel, Picture, Text, frame, text_width

LARGEST_CHEQUERED = 64
SMALLEST_SQUARE = 12
LARGEST_SHEET_SIDE = 4800  # Bounds the file and the memory, however many boards there are.
TITLE_WIDTH = 320
PADDING = 12
CAPTION_SIZE = 14
CAPTION_LINE = 18
PAGE_HEIGHT = 1.4  # In page widths: between upright A4 and Letter.
PANEL_HEIGHT = 1.1  # In panel widths. A rule of thumb, so that a sheet and its key are set alike.
RINGS_ACROSS = 24  # A ring is a fixed part of the picture, and so about 7 mm wide on paper.


class Scale(NamedTuple):
    """What the boards of one picture share. `side` is the room for each."""

    largest: int
    side: int
    label_size: int
    ring: float = 0  # The least diameter of the ring around a queen at fault, if there is any.

    @property
    def padding(self) -> int:
        """The room around a board, which takes in the ring of a queen on its edge."""
        return max(PADDING, ceil(self.ring / 2 + HALO))

    @property
    def clearance(self) -> int:
        """How far the labels stand back, so that such a ring hides none of them."""
        beyond_the_edge = self.ring / 2 + HALO - self.style(self.largest)[1] / 2
        return max(ceil(beyond_the_edge) + 1 - GAP, 0)

    def style(self, n: int) -> tuple[Style, float]:
        """How to draw a board of size n, and the side of one of its squares."""
        if n <= LARGEST_CHEQUERED and n * SMALLEST_SQUARE <= self.side:
            return chequered, self.side // n if n else 1
        return dot_plot, self.side / n


def lay_out(diagrams: Sequence[Diagram], labels: Labels, title: str | None) -> Picture:
    labels, title = as_labels(labels), captions.as_title(title)
    scale, across = _scale(diagrams), _boards_across(len(diagrams))
    boards = _panels(diagrams, labels, scale)
    rows = [boards[start : start + across] for start in range(0, len(boards), across)]
    key = captions.key((diagram, *scale.style(diagram.n)) for diagram in diagrams)
    width = max(across * boards[0].width, TITLE_WIDTH if title else 0, *(p.width for p in key))
    panels = _flowed([captions.title_lines(title, width), *rows, key], width)
    height = panels[-1].top + panels[-1].height + PADDING // 2
    name = title or description.headline(diagrams)
    return Picture(width, height, name, description.in_full(diagrams, labels), panels)


def _boards_across(count: int) -> int:
    """The length of row that makes the boards largest on one upright page."""

    def page_width(across: int) -> float:
        """In panel widths."""
        return max(across, ceil(count / across) * PANEL_HEIGHT / PAGE_HEIGHT)

    return min(range(1, count + 1), key=page_width)


def _scale(diagrams: Sequence[Diagram]) -> Scale:
    largest = max(diagram.n for diagram in diagrams)
    across = ceil(sqrt(len(diagrams)))  # As if the sheet were square, which bounds its area.
    scale = _single_scale(largest) if across == 1 else _sheet_scale(largest, across)
    if not any(diagram.has_faults for diagram in diagrams):
        return scale
    return scale._replace(ring=scale.side * min(across / RINGS_ACROSS, 1 / 5))


def _single_scale(n: int) -> Scale:
    if n > LARGEST_CHEQUERED:
        return Scale(n, side=800, label_size=14)
    square = _clamped(720 // max(n, 1), 18, 56)
    return Scale(n, side=n * square, label_size=_clamped(square // 2, 10, 16))


def _sheet_scale(n: int, across: int) -> Scale:
    side = n * _clamped(240 // max(n, 1), 16, 32) if n <= LARGEST_CHEQUERED else 400
    side = min(side, LARGEST_SHEET_SIDE // across)
    return Scale(n, side, label_size=_clamped(side // max(2 * n, 1), 9, 12))


def _clamped(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def _panels(diagrams: Sequence[Diagram], labels: Labels, scale: Scale) -> list[Panel]:
    """The boards' panels, all as wide as the widest board or caption."""
    texts = [captions.remarks(d, scale.style(d.n)[0], labels) for d in diagrams]
    is_sheet = len(diagrams) > 1
    if is_sheet:
        texts = [[f"No. {number}", *lines] for number, lines in enumerate(texts, 1)]
    letters = max((len(line) for lines in texts for line in lines), default=0)
    board_width = scale.side + 2 * ceil(margin(scale.largest, scale.label_size) + scale.clearance)
    width = max(board_width, 2 * ceil(text_width(letters, CAPTION_SIZE) / 2)) + 2 * scale.padding
    border = _clamped(isqrt(len(diagrams)), 3, scale.padding - 2)
    panels = []
    for diagram, caption in zip(diagrams, texts, strict=True):
        panel = _panel(diagram, caption, labels, scale, width)
        panels.append(_framed(panel, border) if is_sheet and diagram.has_faults else panel)
    return panels


def _panel(diagram: Diagram, caption: list[str], labels: Labels, scale: Scale, width: int) -> Panel:
    """A board with its labels, over its caption."""
    style, pitch = scale.style(diagram.n)
    label_height = GAP + scale.clearance + scale.label_size
    top = scale.padding + (0 if labels == "chess" else label_height)
    grid = Grid((width - round(diagram.n * pitch)) // 2, top, pitch)
    names = around(grid, diagram.n, labels, scale.label_size, scale.clearance)
    shapes = [*names, *style(diagram, grid, scale.ring)]
    height = label_height + scale.side + 2 * scale.padding + min(scale.clearance, GAP)
    for line in caption:
        shapes.append(Text(line, width / 2, height + 2, CAPTION_SIZE, colour=INK))
        height += CAPTION_LINE
    if caption:
        height += scale.padding // 2
    return Panel(0, 0, width, height, shapes)


def _framed(panel: Panel, width: int) -> Panel:
    """On a page of very many boards even a ring is small, and a frame shows where to look."""
    inset = width / 2 + 1
    border = frame((inset, inset), (panel.width - inset, panel.height - inset), ATTACK, width)
    return panel._replace(shapes=[border, *panel.shapes])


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
