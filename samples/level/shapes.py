"""Rooms, passages and solids, as convex faces. Lengths are metres, and Y is up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[float, float, float]
Face = list[Point]
"""Counter-clockwise from its front."""
Outline = Sequence[tuple[float, float]]
"""The x and z of a convex shape's corners, counter-clockwise from above."""
Profile = Sequence[tuple[float, float]]
"""The top of an opening from left to right: offsets from its middle, and heights."""


def rectangle(west: float, north: float, east: float, south: float) -> Outline:
    return [(west, north), (west, south), (east, south), (east, north)]


def circle(x: float, z: float, radius: float, sides: int) -> Outline:
    """`radius` reaches the middle of each side, and one side faces east."""
    reach = radius / math.cos(math.pi / sides)
    angles = [(2 * side + 1) * math.pi / sides for side in range(sides)]
    return [(x + reach * math.cos(angle), z - reach * math.sin(angle)) for angle in angles]


def at_height(outline: Outline, y: float) -> Face:
    return [(x, y, z) for x, z in outline]


def band(lower: Face, upper: Face) -> list[Face]:
    """The faces that join two rings of corners."""
    return [[lower[i - 1], lower[i], upper[i], upper[i - 1]] for i in range(len(lower))]


def solid(*rings: Face) -> list[Face]:
    """A closed shape through rings that rise from its base to its top."""
    sides = [face for lower, upper in pairwise(rings) for face in band(lower, upper)]
    return [rings[0][::-1], *sides, rings[-1]]


def block(outline: Outline, bottom: float, top: float) -> list[Face]:
    return solid(at_height(outline, bottom), at_height(outline, top))


def turned(x: float, z: float, sides: int, radii: Sequence[tuple[float, float]]) -> list[Face]:
    """A column with a radius at each of several heights."""
    return solid(*(at_height(circle(x, z, radius, sides), y) for radius, y in radii))


def arch(width: float, height: float) -> Profile:
    angles = [math.pi * step / 8 for step in range(9)]
    radius = width / 2
    return [(-radius * math.cos(a), height - radius + radius * math.sin(a)) for a in angles]


def lintel(width: float, height: float) -> Profile:
    return [(-width / 2, height), (width / 2, height)]


@dataclass(frozen=True)
class Opening:
    """A cross-section of a passage."""

    sill: Point
    heading: float
    """In degrees, from east towards north."""
    profile: Profile

    def top(self) -> list[Point]:
        x, y, z = self.sill
        angle = math.radians(self.heading)
        return [(x + s * math.sin(angle), y + h, z + s * math.cos(angle)) for s, h in self.profile]

    def face(self) -> Face:
        """It fills the opening, and faces along the heading."""
        top = self.top()
        left, right = ((x, self.sill[1], z) for x, _, z in (top[0], top[-1]))
        return [right, left, *top]

    def advanced(self, distance: float, turn: float = 0) -> "Opening":
        x, y, z = self.sill
        angle = math.radians(self.heading + turn / 2)
        sill = (x + distance * math.cos(angle), y, z - distance * math.sin(angle))
        return Opening(sill, self.heading + turn, self.profile)


def passage(sections: Sequence[Opening]) -> tuple[list[Face], list[Face]]:
    """The floor and the lining of a passage through `sections`, facing inward."""
    bands = [band(far.face(), near.face()) for near, far in pairwise(sections)]
    return [faces[1] for faces in bands], [f for faces in bands for f in (faces[0], *faces[2:])]


def wall(start: Point, end: Point, top: float, openings: Sequence[Opening]) -> Iterator[Face]:
    """A wall above a line, facing to its left, in upright strips around the openings in it."""
    length = math.dist(start, end)
    dx, dz = (end[0] - start[0]) / length, (end[2] - start[2]) / length

    def along(point: Point) -> float:
        return round((point[0] - start[0]) * dx + (point[2] - start[2]) * dz, 6)

    def at(distance: float, y: float) -> Point:
        return (start[0] + distance * dx, y, start[2] + distance * dz)

    def strip(left: float, right: float, low: tuple[float, float], high: float) -> Face:
        return [at(right, low[1]), at(left, low[0]), at(left, high), at(right, high)]

    holes = [
        (opening.sill[1], sorted((along(point), point[1]) for point in opening.top()))
        for opening in openings
        if math.dist(opening.sill, at(along(opening.sill), opening.sill[1])) < 1e-6
        and 0 < along(opening.sill) < length
        and start[1] <= opening.sill[1] < top
    ]
    cuts = sorted({0, round(length, 6), *(s for _, curve in holes for s, _ in curve)})
    for left, right in pairwise(cuts):
        low = (start[1], start[1])
        for sill, curve in sorted(holes):
            for (s0, y0), (s1, y1) in pairwise(curve):
                if s0 <= left and right <= s1:
                    if sill > start[1]:
                        yield strip(left, right, low, sill)
                    slope = (y1 - y0) / (s1 - s0)
                    low = (y0 + slope * (left - s0), y0 + slope * (right - s0))
        yield strip(left, right, low, top)
