"""Splits triangles where another's corner lies on their edge, since a GPU leaves cracks there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from shapes import Point
from vertices import dot

Triangle = tuple[Point, Point, Point]

NEAR = 0.0002
"""In metres: a few steps of the grid that corners are snapped to."""


def offset(start: Point, end: Point) -> Point:
    return (end[0] - start[0], end[1] - start[1], end[2] - start[2])


def lies_between(corner: Point, start: Point, end: Point) -> bool:
    edge, way = offset(start, end), offset(start, corner)
    along, squared = dot(way, edge), dot(edge, edge)
    return 0 < along < squared and dot(way, way) - along * along / squared < NEAR * NEAR


def split_at(corners: Sequence[Point], triangle: Triangle) -> Iterator[Triangle]:
    a, b, c = triangle
    for corner in corners:
        for start, end, apex in ((a, b, c), (b, c, a), (c, a, b)):
            if corner not in triangle and lies_between(corner, start, end):
                yield from split_at(corners, (start, corner, apex))
                yield from split_at(corners, (corner, end, apex))
                return
    yield triangle


class Seams:
    def __init__(self, corners: Iterable[Point]) -> None:
        self._corners = sorted(set(corners))

    def split(self, triangle: Triangle) -> Iterator[Triangle]:
        xs, ys, zs = zip(*triangle)
        first = bisect_left(self._corners, (min(xs) - NEAR,))
        last = bisect_right(self._corners, (max(xs) + NEAR,))
        low, high, north, south = min(ys) - NEAR, max(ys) + NEAR, min(zs) - NEAR, max(zs) + NEAR
        slab = self._corners[first:last]
        return split_at([p for p in slab if low < p[1] < high and north < p[2] < south], triangle)
