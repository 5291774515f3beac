"""The marks and the words for queens that attack each other or stand on blocked squares."""

from collections.abc import Iterator
from itertools import chain

from regine.drawing.arguments import Labels
from regine.drawing.diagrams import MOST_RINGED, Diagram
from regine.drawing.labels import square_label
from regine.drawing.outlines import CROSS
from regine.drawing.shapes import ATTACK, PAPER, Grid, Pieces, Rings, Shape

MOST_NAMED = 3
THINNEST_RING = 4.0
HALO = 1.5


def rings(diagram: Diagram, grid: Grid, least: float, halo: bool = False) -> Iterator[Shape]:
    """`least` is the diameter, unless a square needs more. A halo parts a ring from dense dots."""
    ringed = {*chain(*diagram.pairs), *diagram.on_blocked[:MOST_RINGED]}
    centres = list(map(grid.centre, sorted(ringed)))
    diameter, width = _diameter(grid, least), max(least / 7, THINNEST_RING)
    if halo:
        yield Rings(centres, PAPER, diameter + 2 * HALO, width + 2 * HALO)
    yield Rings(centres, ATTACK, diameter, width)


def crosses(diagram: Diagram, grid: Grid, least: float) -> Iterator[Shape]:
    """Painted last, over the queens that would hide their squares' own crosses."""
    side = _diameter(grid, least)
    for x, y in map(grid.centre, diagram.on_blocked[:MOST_RINGED]):
        yield Pieces(Grid(x - side / 2, y - side / 2, side), [(0, 0)], ATTACK, CROSS)


def in_words(diagram: Diagram, labels: Labels) -> Iterator[str]:
    """A line for each of the first faults, and a count of the rest."""
    for pair in diagram.pairs[:MOST_NAMED]:
        yield " attacks ".join(square_label(queen, diagram.n, labels) for queen in pair)
    yield from _rest(diagram.pair_count, "pair")
    for queen in diagram.on_blocked[:MOST_NAMED]:
        yield f"queen on blocked {square_label(queen, diagram.n, labels)}"
    yield from _rest(len(diagram.on_blocked), "such queen")


def _diameter(grid: Grid, least: float) -> float:
    return max(least, grid.pitch + 2 * THINNEST_RING)


def _rest(total: int, noun: str) -> Iterator[str]:
    if (rest := total - MOST_NAMED) > 0:
        yield f"and {rest:,} more {noun}{'' if rest == 1 else 's'}"
