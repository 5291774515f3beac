"""The words around the boards: the title above, and the remarks and the key below."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from math import ceil
from statistics import fmean

from regine.drawing import faults
from regine.drawing.arguments import Labels
from regine.drawing.boards import Style, block_side, dot_plot
from regine.drawing.diagrams import MOST_RINGED, Diagram
from regine.drawing.shapes import ATTACK, INK, Grid, Lines, Panel, Rings, Shape, Text, text_width
from regine.errors import PictureError

LONGEST_TITLE = 200
TITLE_SIZE = 20
KEY_SIZE = 13
LINE_HEIGHT = 30
SAMPLE = Grid(left=10, top=4, pitch=20)


def as_title(title: str | None) -> str:
    if not isinstance(title, str | None):
        raise TypeError(f"the title must be a string, not {type(title).__name__}")
    line = " ".join((title or "").split())
    if len(line) > LONGEST_TITLE:
        raise PictureError(f"the title is too long: the most is {LONGEST_TITLE} characters")
    for character in line:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise PictureError(f"the title holds {character!r}, which cannot be shown")
    return line


def title_lines(title: str, width: int) -> list[Panel]:
    if not title:
        return []
    letters = int(width / (TITLE_SIZE * fmean(map(_widest, title))))
    return [
        Panel(0, 0, width, LINE_HEIGHT, [Text(line, width / 2, 18, TITLE_SIZE, colour=INK)])
        for line in textwrap.wrap(title, letters)
    ]


def _widest(letter: str) -> float:
    """A bound on a letter's width, as a part of the font's size."""
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.8 if letter.isupper() else 0.6


def remarks(diagram: Diagram, style: Style, labels: Labels) -> list[str]:
    """The lines under one board. Nobody can count the squares of a dot plot."""
    size = f"n = {diagram.n:,}" if style is dot_plot else ""
    summary = ", ".join(filter(None, [size, diagram.remark]))
    return [*filter(None, [summary]), *faults.in_words(diagram, labels)]


def key(boards: Iterable[tuple[Diagram, Style, float]]) -> list[Panel]:
    """An entry for each kind of mark that needs one. Each board comes with its style and pitch."""
    entries = {words: sample for board in boards for words, sample in _entries(*board)}
    return [_entry_panel(words, sample) for words, sample in entries.items()]


def _entries(diagram: Diagram, style: Style, pitch: float) -> Iterator[tuple[str, list[Shape]]]:
    square = [(0, 0)]
    if diagram.given:
        yield "given", list(style(Diagram(1, square, given=square), SAMPLE, 0))
    if diagram.given and diagram.found:
        yield "found", list(style(Diagram(1, square), SAMPLE, 0))
    if diagram.blocked:
        yield "blocked", list(style(Diagram(1, blocked=square), SAMPLE, 0))
    if diagram.attacks:
        stroke = Lines([(SAMPLE.point(0.5, 0.5), SAMPLE.point(0.5, -0.4))], ATTACK, 2)
        yield "attack", [stroke, Rings([SAMPLE.centre((0, 0))], ATTACK, SAMPLE.pitch, 3)]
    if max(diagram.pair_count, len(diagram.on_blocked)) > MOST_RINGED:
        yield f"Only the first {MOST_RINGED} faults of a kind have rings.", []
    if diagram.attacks_left_out:
        yield f"Only the first {len(diagram.attacks)} lines of attack are drawn.", []
    if style is dot_plot:
        yield "Rows are on the vertical axis, and columns on the horizontal.", []
    if style is dot_plot and (block := block_side(diagram, pitch)) > 1:
        yield f"A dot stands for the queens in {block:,} by {block:,} squares.", []


def _entry_panel(words: str, sample: list[Shape]) -> Panel:
    start, middle = SAMPLE.point(0.5, 1.3 if sample else 0)
    width = ceil(start + text_width(len(words), KEY_SIZE))
    if not sample:
        return Panel(0, 0, width, LINE_HEIGHT, [Text(words, width / 2, middle, KEY_SIZE)])
    return Panel(0, 0, width, LINE_HEIGHT, [*sample, Text(words, start, middle, KEY_SIZE, "start")])
