"""The outlines of the queen and of the cross, as polygons in a square of side 1."""

from math import cos, sin, tau
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Polygon: TypeAlias = list[Point]


class Outline(NamedTuple):
    name: str
    polygons: list[Polygon]

    def svg_path(self) -> str:
        return "".join(
            "M" + " ".join(f"{x:.3f},{y:.3f}" for x, y in polygon) + "z"
            for polygon in self.polygons
        )


def _curve(start: Point, pull: Point, end: Point) -> Polygon:
    """Points along a quadratic Bezier curve."""

    def along(axis: int, t: float) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * pull[axis] + t**2 * end[axis]

    return [(along(0, i / 6), along(1, i / 6)) for i in range(7)]


def _pearl(x: float, y: float) -> Polygon:
    return [(x + 0.052 * cos(tau * i / 20), y + 0.052 * sin(tau * i / 20)) for i in range(20)]


def _symmetric(left_half: Polygon) -> Polygon:
    """Complete an outline that runs down its left side, clockwise like the pearls."""
    return [(1 - x, y) for x, y in left_half] + left_half[::-1]


_CROWN = [
    (0.49, 0.17),
    *_curve((0.455, 0.42), (0.435, 0.53), (0.405, 0.43)),
    (0.325, 0.205),
    (0.305, 0.21),
    *_curve((0.33, 0.46), (0.332, 0.56), (0.283, 0.48)),
    (0.16, 0.30),
    *_curve((0.142, 0.31), (0.26, 0.56), (0.295, 0.69)),
    *_curve((0.295, 0.69), (0.39, 0.665), (0.5, 0.665)),
]
_BAND = [
    *_curve((0.5, 0.69), (0.39, 0.69), (0.295, 0.715)),
    *_curve((0.295, 0.765), (0.39, 0.74), (0.5, 0.74)),
]
_FOOT = [
    *_curve((0.5, 0.765), (0.39, 0.765), (0.29, 0.79)),
    *_curve((0.29, 0.79), (0.23, 0.81), (0.23, 0.875)),
]
_PEARLS = [(0.15, 0.30), (0.312, 0.2), (0.5, 0.165), (0.688, 0.2), (0.85, 0.30)]

QUEEN = Outline(
    "queen",
    [*map(_symmetric, [_CROWN, _BAND, _FOOT]), *(_pearl(x, y) for x, y in _PEARLS)],
)

_CROSS = [(0.5, 0.445), (0.22, 0.165), (0.165, 0.22), (0.445, 0.5)]

CROSS = Outline("cross", [_symmetric(_CROSS + [(x, 1 - y) for x, y in reversed(_CROSS)])])
