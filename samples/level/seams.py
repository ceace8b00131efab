"""Splits triangles where another's corner lies on their edge, since a GPU leaves cracks there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from shapes import Point
from vertices import dot

Triangle = tuple[Point, Point, Point]

NEAR = 0.0002
"""In metres: a few steps of the grid that corners are snapped to."""


def offset(start: Point, end: Point) -> Point:
    return (end[0] - start[0], end[1] - start[1], end[2] - start[2])


class Seams:
    def __init__(self, corners: Iterable[Point]) -> None:
        self._corners = sorted(set(corners))

    def split(self, triangle: Triangle) -> Iterator[Triangle]:
        a, b, c = triangle
        for start, end, apex in ((a, b, c), (b, c, a), (c, a, b)):
            corner = self._corner_between(start, end)
            if corner and corner != apex:
                yield from self.split((start, corner, apex))
                yield from self.split((corner, end, apex))
                return
        yield triangle

    def _corner_between(self, start: Point, end: Point) -> Point | None:
        first = bisect_left(self._corners, (min(start[0], end[0]) - NEAR,))
        last = bisect_right(self._corners, (max(start[0], end[0]) + NEAR,))
        north, south = min(start[2], end[2]) - NEAR, max(start[2], end[2]) + NEAR
        edge = offset(start, end)
        squared = dot(edge, edge)
        for corner in (each for each in self._corners[first:last] if north < each[2] < south):
            way = offset(start, corner)
            along = dot(way, edge)
            if 0 < along < squared and dot(way, way) - along * along / squared < NEAR * NEAR:
                return corner
        return None
