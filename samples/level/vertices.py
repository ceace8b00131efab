"""Gives the corners of a face their normals and texture coordinates."""

import math
from collections.abc import Iterable

from shapes import Face, Point

Vertex = tuple[Point, Point, tuple[float, float]]
"""A position, a normal and texture coordinates."""


def snapped(point: Point) -> Point:
    """On a grid that floats hold exactly, so that no platform's sine shows in the file."""
    x, y, z = (round(coordinate * 16384) / 16384 for coordinate in point)
    return (x, y, z)


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(vector: Point) -> Point:
    length = math.sqrt(dot(vector, vector))
    return (vector[0] / length, vector[1] / length, vector[2] / length)


def normal_of(corners: Face) -> Point:
    """By Newell's method, which corners in a line do not upset."""
    sweeps = (cross(corners[i - 1], corners[i]) for i in range(len(corners)))
    x, y, z = map(math.fsum, zip(*sweeps))
    return unit((x, y, z))


def corners_of(face: Face) -> Face:
    return list(dict.fromkeys(map(snapped, face)))


def vertices_on(face: Face, points: Iterable[Point], tile: float) -> list[Vertex]:
    """The texture repeats every `tile` metres, with level rows, and joins up within a plane."""
    normal = normal_of(face)
    right = (1.0, 0.0, 0.0) if abs(normal[1]) > 0.999 else unit(cross((0, 1, 0), normal))
    down = cross(right, normal)
    return [(at, normal, (dot(at, right) / tile, dot(at, down) / tile)) for at in points]
